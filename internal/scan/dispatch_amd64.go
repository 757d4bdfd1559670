//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import "github.com/briskjson/briskjson/internal/mem"

// Vectorised reports whether this processor runs the vector routines.
var Vectorised = detectAVX2()

func detectAVX2() bool

//go:noescape
func indexAVX2(dst, stops, solid *byte, src []byte) uint8

//go:noescape
func escapeAVX2(dst *byte, s string, marks *[16]byte) int

//go:noescape
func skipAVX2(src []byte, stack uint64) (end int, open uint64)

func index(t *Text, src []byte) Encoding {
	if Vectorised {
		return indexAVX2(t.Bytes.Ptr(0), t.Stops.Ptr(0), t.Solid.Ptr(0), src)
	}
	return indexWords(t, src)
}

// EscapeQuickly is [Escape] by the vector routine, and returns the length written.
// A negative result, as for invalid UTF-8, leaves the work to Escape. The string
// must not be empty, and Vectorised must be true.
func EscapeQuickly(out mem.Bytes, i int, s string, marks *Marks) int {
	return escapeAVX2(out.Ptr(i), s, (*[16]byte)(marks))
}

func skipVector(src []byte, stack uint64) (end int, open uint64) { return skipAVX2(src, stack) }
