package query

import (
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file follows one pointer. A token is one step of it as written, such as a~1b, and its key is a/b. As with a
// scan.Walker, an offset of 0 means that the text is malformed.

// maxShortKey is the longest token that [follow] and a group take. They parse a token again each time the document
// repeats a key above it, so a token of any length would make the work quadratic.
const maxShortKey = 256

// keyBuffer holds the key of a token that has escapes. It is declared only where there is one, since it must be
// zeroed.
type keyBuffer [maxShortKey]byte

// hasLongKey reports whether a token of p is longer than [maxShortKey].
func hasLongKey(p string) bool {
	for len(p) > maxShortKey+1 {
		slash := strings.LastIndexByte(p[1:maxShortKey+2], '/')
		if slash < 0 {
			return true
		}
		p = p[1+slash:]
	}
	return false
}

// findMember is [scan.Walker.Find] for a token.
func findMember(w *scan.Walker, i int, token string) (at int, found bool) {
	if pointer.IsEscaped(token) {
		var buf keyBuffer
		return w.Find(i, pointer.Key(token, buf[:]))
	}
	return w.Find(i, token)
}

// findChild returns the start of the first child of the value at i that the token names. If there is none, it returns
// the end of that value.
func findChild(w *scan.Walker, i int, token string) (at int, found bool) {
	if w.Text[i] == '{' {
		return findMember(w, i+1, token)
	}
	if n := pointer.Index(token); n >= 0 && w.Text[i] == '[' {
		return w.Advance(i+1, n)
	}
	return w.End(i), false
}

// findFirst follows p from the value at i, taking the first of equal keys.
func findFirst(w *scan.Walker, i int, p string) (at int, found bool) {
	for found = true; found && p != ""; {
		var token string
		token, p = pointer.Cut(p)
		i, found = findChild(w, i, token)
	}
	return i, found
}

// findLast finds p within the value at i, taking the last of equal keys. It reports false if it meets malformed text.
func findLast(w *scan.Walker, i int, p string) (found span, ok bool) {
	if hasLongKey(p) {
		return findLastByLevels(w, i, p)
	}
	// Until the first object, no repeated key can replace what is found, so the ends of these arrays are not needed.
	for p != "" && w.Text[i] == '[' {
		var token string
		token, p = pointer.Cut(p)
		if i, ok = findChild(w, i, token); !ok {
			return span{}, i != 0
		}
	}
	found, i = follow(w, i, p)
	return found, i != 0
}

// findLastByLevels is findLast for a pointer with a long key. It finds the last matching member before it enters one,
// and so parses each token once. It passes over the text again at each level, for which BenchmarkPointer/ValueGet
// would take 27% more instructions than with [follow].
func findLastByLevels(w *scan.Walker, i int, p string) (found span, ok bool) {
	for p != "" {
		var token string
		token, p = pointer.Cut(p)
		isObject := w.Text[i] == '{'
		at, more := findChild(w, i, token)
		if !more {
			return span{}, at != 0
		}
		if pointer.IsEscaped(token) {
			token = pointer.Key(token, nil)
		}
		for i = at; isObject && more; {
			i = at
			if at, more = w.End(at), false; at != 0 {
				at, more = w.Find(at, token)
			}
		}
		if at == 0 {
			return span{}, false
		}
	}
	end := w.End(i)
	return span{i, end}, end != 0
}

// validateAndFind is findLast for a whole document that has yet to be validated. Where it can, it finds the root's
// member while validating, which saves 8% of the instructions of BenchmarkPointer/GetLastMember.
func validateAndFind(text []byte, p string) (found span, ok bool) {
	w := scan.Walker{Text: text}
	if p != "" {
		token, rest := pointer.Cut(p)
		if pointer.IsEscaped(token) {
			var buf keyBuffer
			token = pointer.Key(token, buf[:])
		}
		switch at, ok := scan.ValidMember(text, token); {
		case ok && at == 0:
			return span{}, true
		case ok:
			return findLast(&w, at, rest)
		}
	}
	if !scan.Valid(text) {
		return span{}, false
	}
	return findLast(&w, scan.SkipSpace(text, 0), p)
}

// A span is the start and end of a value. The zero span means that there is none.
type span struct{ start, end int }

func (s span) in(text []byte) Value {
	if s.end == 0 {
		return Value{}
	}
	return Value{raw: text[s.start:s.end]}
}

// follow finds p within the value at i, and also returns the end of that value. It enters each matching member at
// once, and lets a later one replace the result, so that it reads no byte twice.
func follow(w *scan.Walker, i int, p string) (found span, end int) {
	if p == "" {
		end = w.End(i)
		return span{i, end}, end
	}
	token, rest := pointer.Cut(p)
	at, more := findChild(w, i, token)
	for more {
		switch found, at = follow(w, at, rest); {
		case at == 0:
			return span{}, 0
		case w.Text[i] == '[':
			return found, w.Leave(at)
		}
		at, more = findMember(w, at, token)
	}
	return found, at
}
