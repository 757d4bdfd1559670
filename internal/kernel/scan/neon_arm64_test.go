//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import (
	"math/rand/v2"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

func classifyBytes(block *[64]byte) (c classes) {
	for i, b := range block {
		for mask, in := range map[*uint64]bool{
			&c.quote: b == '"', &c.backslash: b == '\\', &c.control: b < ' ', &c.space: IsSpace(b),
			&c.open: b == '[' || b == '{', &c.close: b == ']' || b == '}', &c.comma: b == ',', &c.colon: b == ':',
			&c.digit: IsDigit(b), &c.zero: b == '0', &c.minus: b == '-', &c.point: b == '.',
		} {
			if in {
				*mask |= 1 << i
			}
		}
	}
	return c
}

func TestClassifyMatchesItsTwin(t *testing.T) {
	r, page := rand.New(rand.NewPCG(1, 2)), guardedPage(t)
	for gap := range 256 {
		block := (*[64]byte)(page[len(page)-64-gap:])
		for i := range block {
			block[i] = byte(r.Uint32())
		}
		var got classes
		if classifyNEON(block, &got); got != classifyBytes(block) {
			t.Fatalf("wrong classes for %q", block)
		}
		var vector, words seekClasses
		seekClassesWords(block, &words)
		if seekClassesOf(block, &vector); vector != words {
			t.Fatalf("wrong classes to seek by for %q", block)
		}
	}
}

func TestIsUTF8MatchesItsTwin(t *testing.T) {
	everyPlacement(t, randomText, func(text []byte) {
		if isUTF8(mem.String(text)) != utf8.Valid(text) {
			t.Fatalf("wrong verdict on %q", text)
		}
	})
}
