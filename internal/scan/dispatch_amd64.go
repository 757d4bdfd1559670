//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import "github.com/briskjson/briskjson/internal/mem"

// Vectorised reports whether this processor runs the vector routines.
var Vectorised = detectAVX2()

func detectAVX2() bool

//go:noescape
func indexAVX2(dst, stops, solid *byte, src []byte) uint8

//go:noescape
func quoteAVX2(dst *byte, s string, marks *[16]byte) int

//go:noescape
func skipAVX2(src []byte, stack uint64) (end int, open uint64)

func index(t *Text, src []byte) Encoding {
	if Vectorised {
		return indexAVX2(t.Bytes.Ptr(0), t.Stops.Ptr(0), t.Solid.Ptr(0), src)
	}
	return indexWords(t, src)
}

// QuoteQuickly writes s at i as a JSON string, in [EscapeRoom], and returns the length
// written. It returns -1 for invalid UTF-8. Vectorised must be true.
func QuoteQuickly(out mem.Bytes, i int, s string, marks *Marks) int {
	return quoteAVX2(out.Ptr(i), s, (*[16]byte)(marks))
}

func skipVector(src []byte, stack uint64) (end int, open uint64) { return skipAVX2(src, stack) }
