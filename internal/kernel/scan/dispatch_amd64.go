//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import (
	"os"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Vectorised reports whether the vector routines run: the processor has all that they use, and GODEBUG allows it.
var Vectorised = detectAVX2() && !turnsOffExtension(os.Getenv("GODEBUG"))

// extensions are those that detectAVX2 asks for, by their names in GODEBUG.
var extensions = [...]string{"avx", "avx2", "bmi1", "bmi2", "pclmulqdq", "popcnt"}

// turnsOffExtension reports whether a value of GODEBUG turns off any of the extensions. As in the
// runtime, the last setting for an extension counts, and values other than on and off are ignored.
func turnsOffExtension(godebug string) bool {
	for _, name := range extensions {
		off := false
		for setting := range strings.SplitSeq(godebug, ",") {
			key, value, _ := strings.Cut(setting, "=")
			if (key == "cpu.all" || key == "cpu."+name) && (value == "on" || value == "off") {
				off = value == "off"
			}
		}
		if off {
			return true
		}
	}
	return false
}

func detectAVX2() bool

//go:noescape
func indexAVX2(dst, special, nonSpace *byte, src []byte) uint8

//go:noescape
func quoteAVX2(dst *byte, s string, set *byte) int

//go:noescape
func skipAVX2(src []byte, stack uint64, pause *[7]uint64) (end int, open uint64, valid int)

//go:noescape
func findKeysAVX2(src []byte, stack uint64, pause *[7]uint64, candidates *int) (end int, open uint64, valid int)

//go:noescape
func layOutAVX2(text *byte, blocks *[3]uint64, carried *[2]uint64, src []byte)

//go:noescape
func seekAVX2(state *int, src []byte) (mask uint64)

//go:noescape
func encodeBase64AVX2(dst *byte, src []byte) int

//go:noescape
func decodeBase64AVX2(dst *byte, src []byte) int

func layOut(l *Layout, src []byte) {
	if Vectorised {
		layOutAVX2(&l.text[0], (*[3]uint64)(&l.blocks[0]), &l.carried, src)
		return
	}
	layOutWords(l, src)
}

func seek(s *seeker, src []byte) uint64 {
	if Vectorised {
		return seekAVX2(&s.next, src)
	}
	return seekByBlocks(s, src)
}

func seekClassesOf(block *[64]byte, c *seekClasses) { seekClassesWords(block, c) }

func encodeBase64Vector(dst, src []byte) int { return encodeBase64AVX2(&dst[0], src) }
func decodeBase64Vector(dst, src []byte) int { return decodeBase64AVX2(&dst[0], src) }

func index(t *Text, at int, src []byte) Encoding {
	if Vectorised {
		return indexAVX2(t.Bytes.Ptr(at), t.StringSpecial.Ptr(at>>3), t.NonSpace.Ptr(at>>3), src)
	}
	return indexWords(t, at, src)
}

// QuoteVector writes s at i as a JSON string, in [MaxEscapedLen], and returns the length
// written. It returns -1 for invalid UTF-8. Vectorised must be true.
func QuoteVector(out mem.Bytes, i int, s string, set *EscapeSet) int {
	return quoteAVX2(out.Ptr(i), s, &set.ascii[0])
}

func skipVector(src []byte, stack uint64) (end int, open uint64, valid int) {
	if len(src) > MaxPiece {
		return skipInPieces(src, stack, MaxPiece)
	}
	return skipAVX2(src, stack, nil)
}

// A pause is the state with which skipAVX2 stops after a budget of bytes and resumes. These are its
// first words. The others hold the carries from one block into the next.
const (
	pauseBudget = iota // how many bytes to take
	pauseNext          // where to go on, or 0 if skipAVX2 has finished
)

func skipInPieces(src []byte, stack, piece uint64) (end int, open uint64, valid int) {
	pause := [7]uint64{pauseBudget: piece}
	for open = stack; ; preemptionPoint() {
		end, open, valid = skipAVX2(src, open, &pause)
		if pause[pauseNext] == 0 {
			return end, open, valid
		}
	}
}

func findKeysVector(src []byte, s *keyCandidates) (end int) {
	return findKeysInPieces(src, s, MaxPiece)
}

func findKeysInPieces(src []byte, s *keyCandidates, piece uint64) (end int) {
	pause, open := [7]uint64{pauseBudget: piece}, uint64(1)
	for ; Vectorised && len(src) >= 16; preemptionPoint() {
		end, open, _ = findKeysAVX2(src, open, &pause, &s.count)
		if pause[pauseNext] == 0 {
			break
		}
	}
	if open != 1 {
		return 0
	}
	return end
}
