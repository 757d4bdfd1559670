// Package recycle makes the slices that the compat packages return. It reuses those that callers of ffjson.Pool hand back.
package recycle

import (
	"math/bits"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// classes holds slices by the bit length of their capacity, so that a small result
// never pins a large slice.
var classes [bits.UintSize + 1]sync.Pool

// Put keeps b for a later [Clone]. The caller must not use it again.
func Put(b []byte) {
	if cap(b) > 0 && pool.Keeps(cap(b)) {
		classes[bits.Len(uint(cap(b)))].Put(&b)
	}
}

// Clone copies b, into a kept slice if one fits.
func Clone(b []byte) []byte {
	if kept, ok := classes[bits.Len(uint(len(b)))].Get().(*[]byte); ok && cap(*kept) >= len(b) {
		return append((*kept)[:0], b...)
	}
	return Copy(b)
}

// Copy returns b in a new slice of just its size. For this pair of statements the compiler
// does not clear the memory that it is about to fill.
func Copy(b []byte) []byte {
	result := make([]byte, len(b))
	copy(result, b)
	return result
}
