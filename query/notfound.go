package query

import (
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// ErrNotFound says that the document has no value at the pointer. A null is a value.
// Functions return an error that wraps it and names the pointer, so test for it with [errors.Is].
var ErrNotFound = pointer.ErrNotFound

type notFoundError struct{ pointer string }

func (e *notFoundError) Error() string { return fmt.Sprintf("%v %q", ErrNotFound, e.pointer) }

func (e *notFoundError) Unwrap() error { return ErrNotFound }

// recentMisses is a cache of errors by pointer. A program asks document after document for the same
// optional values, and those misses then allocate nothing. With four in a bucket, pointers seldom push each other out.
var recentMisses [64][4]atomic.Pointer[notFoundError]

var missSeed = maphash.MakeSeed()

// maxCachedPointer keeps the cache to about 64 KB.
const maxCachedPointer = 256

// notFound returns the error for a pointer. It holds a copy, so that the caller's can stay on the stack.
func notFound(p string) error {
	if len(p) > maxCachedPointer {
		return &notFoundError{strings.Clone(p)}
	}
	bucket, free := &recentMisses[maphash.String(missSeed, p)%uint64(len(recentMisses))], -1
	for n := range bucket {
		if e := bucket[n].Load(); e == nil {
			free = n
		} else if e.pointer == p {
			return e
		}
	}
	if free < 0 {
		free = rand.IntN(len(bucket))
	}
	e := &notFoundError{strings.Clone(p)}
	bucket[free].Store(e)
	return e
}
