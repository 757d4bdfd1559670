// Package query reads and changes parts of a JSON document without decoding the rest.
//
// A part is named by a JSON Pointer (RFC 6901), such as "/users/0/name". The empty pointer is the whole
// document, and within a key "~" is written "~0" and "/" is written "~1". For wildcards, slices and
// filters there is JSONPath (RFC 9535): see [Compile]. To make many changes at once, use [Patch] or [MergePatch].
//
// All functions but [Peek] check the whole document, and see what encoding/json sees when it decodes into an any: keys
// are unescaped and match exactly, and of two equal keys the last counts. No function changes its input.
package query

import (
	"fmt"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Get returns the value at the pointer. It fails with a [*encoding/json.SyntaxError] if any
// part of data is malformed, and with an error that wraps [ErrNotFound] if there is no such value.
// Finding a value allocates nothing, unless data nests more than 64 deep or the pointer has a key of over 256 bytes.
func Get(data []byte, pointer string) (Value, error) {
	if err := checkPointer(pointer); err != nil {
		return Value{}, err
	}
	found, ok := validateAndFind(data, pointer)
	if found.end == 0 {
		return Value{}, lookupError(data, pointer, ok)
	}
	return found.in(data), nil
}

// Peek is like [Get], but stops at the first match and does not check the rest. It is for input that is known to be
// valid and to repeat no key. On other input its answer may be wrong, but it never panics or hangs.
func Peek(data []byte, pointer string) (Value, error) {
	if err := checkPointer(pointer); err != nil {
		return Value{}, err
	}
	w, start := scan.Walker{Text: data}, scan.SkipSpace(data, 0)
	if start == len(data) || scan.KindOf(data[start]) == scan.NoKind {
		return Value{}, syntaxError(data)
	}
	at, found := findFirst(&w, start, pointer)
	if !found {
		return Value{}, lookupError(data, pointer, at != 0 && scan.WideEncoding(data) == "")
	}
	end := w.End(at)
	if end == 0 {
		return Value{}, syntaxError(data)
	}
	return Value{raw: data[at:end]}, nil
}

// GetMany is [Get] for several pointers in one pass. It stores the value for each at the same
// index of values, which must be as long. Where there is none it stores the zero Value.
func GetMany(data []byte, pointers []string, values []Value) error {
	if len(values) != len(pointers) {
		return fmt.Errorf("query: GetMany has %d pointers and room for %d values", len(pointers), len(values))
	}
	clear(values)
	if err := check(data, pointers...); err != nil {
		return err
	}
	switch {
	case len(pointers) > groupSize || slices.ContainsFunc(pointers, hasLongKey):
		findByTrie(data, pointers, values)
	case len(pointers) > 0:
		g := group{Walker: scan.Walker{Text: data}, pointers: pointers}
		g.visit(scan.SkipSpace(data, 0), 1<<len(pointers)-1, 0)
		for n := range values {
			values[n] = g.found[n].in(data)
		}
	}
	return nil
}

// Pointer returns the pointer with the given keys or indexes, whatever characters they have.
func Pointer(keys ...string) string { return pointer.Join(keys) }

func check(data []byte, pointers ...string) error {
	for _, p := range pointers {
		if err := checkPointer(p); err != nil {
			return err
		}
	}
	if !scan.Valid(data) {
		return syntaxError(data)
	}
	return nil
}

func checkPointer(p string) error { return pointer.Check(p, "query") }
