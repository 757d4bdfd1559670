package query

import (
	"errors"
	"fmt"
)

// These and [ErrNotFound] are the causes for which a patch fails. Test for them with [errors.Is].
var (
	// ErrBadPatch says that the patch is malformed, and could be applied to no document.
	ErrBadPatch = errors.New("bad patch")
	// ErrTestFailed says that a "test" operation has found another value.
	ErrTestFailed = errors.New("the value differs")
	// ErrPatchLimit says that the patch needs too much memory or time, or nests the result too deeply. See [Patch].
	ErrPatchLimit = errors.New("the patch exceeds a limit")
)

// A PatchError says which operation of a JSON Patch has failed, and why.
type PatchError struct {
	// Index counts the operations from 0.
	Index int
	// Op and Path are those members of the operation. They are empty if it has no such string.
	Op, Path string
	// Err is the cause.
	Err error
}

// Error names the operation and the cause.
func (e *PatchError) Error() string {
	return fmt.Sprintf("query: operation %d (op %.20q, path %.80q): %v", e.Index, e.Op, e.Path, e.Err)
}

// Unwrap returns the cause.
func (e *PatchError) Unwrap() error { return e.Err }

func badPatch(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrBadPatch, fmt.Errorf(format, args...))
}
