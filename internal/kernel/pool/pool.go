// Package pool helps to keep memory between calls. It has the limit on the size of what is kept.
package pool

import "sync/atomic"

// DefaultLimit is the size above which a buffer is dropped, until [SetLimit] is called.
const DefaultLimit = 4 << 20

// excess is the limit less its default, so that the zero value needs no initialising.
var excess atomic.Int64

// SetLimit sets the limit, in bytes, and returns the old one.
func SetLimit(n int) int { return int(excess.Swap(int64(n)-DefaultLimit) + DefaultLimit) }

// Keeps reports whether a buffer of the given size may be kept.
func Keeps(size int) bool { return int64(size)-DefaultLimit <= excess.Load() }
