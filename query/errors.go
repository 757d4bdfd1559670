package query

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// ErrNotFound says that the document has no value at the pointer. A null is a value.
// Functions return an error that wraps it and names the pointer, so test for it with [errors.Is].
var ErrNotFound = pointer.ErrNotFound

// These are the causes for which an edit of a valid document can fail, besides [ErrNotFound].
var (
	errDeletesAll = errors.New("the whole document cannot be deleted")
	errOnlyHidden = errors.New("the document has a value there, but under a key that is repeated later without it")
)

type notFoundError struct{ pointer string }

func (e *notFoundError) Error() string { return fmt.Sprintf("%v %q", ErrNotFound, e.pointer) }

func (e *notFoundError) Unwrap() error { return ErrNotFound }

// recentMisses is a cache of errors by pointer. A program asks document after document for the same
// optional values, and those misses then allocate nothing. With four in a bucket, pointers seldom push each other out.
var recentMisses [64][4]atomic.Pointer[notFoundError]

var missSeed = maphash.MakeSeed()

// maxCachedPointer keeps the cache to about 64 KB.
const maxCachedPointer = 256

// notFound returns the error for a missing value. That holds a copy of p, so that the caller's string does not escape
// to the heap.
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

// lookupError returns the error of a search for p that has found nothing.
func lookupError(text []byte, p string, isValid bool) error {
	if !isValid {
		return syntaxError(text)
	}
	return notFound(p)
}

// syntaxError returns encoding/json's error for data, with any hidden cause.
func syntaxError(data []byte) error {
	err := dialect.SyntaxError(data)
	if cause := hiddenCause(data); cause != "" {
		return fmt.Errorf("query: the input %s: %w", cause, err)
	}
	return err
}

// hiddenCause says why a text is no JSON if an editor would not show that, as with UTF-16. Otherwise it returns "".
func hiddenCause(text []byte) string {
	if name := scan.WideEncoding(text); name != "" {
		return "is " + name + "; convert it to UTF-8"
	}
	if bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) {
		return "starts with a byte-order mark, which JSON does not allow"
	}
	return ""
}
