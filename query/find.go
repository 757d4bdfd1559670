package query

import (
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file follows pointers. As with a scan.Walker, an end of 0 means that the text is malformed.

// longKey is the most bytes of a token that may be read afresh each time it is needed. The document decides
// how often that is, since it can repeat the keys on the way, so a longer token is read only once.
const longKey = 256

// keyRoom holds a key that has escapes in its pointer. A longer one is allocated.
type keyRoom [longKey]byte

func hasLongKey(p string) bool {
	for len(p) > longKey+1 {
		slash := strings.LastIndexByte(p[1:longKey+2], '/')
		if slash < 0 {
			return true
		}
		p = p[1+slash:]
	}
	return false
}

// member is [scan.Walker.Find] for a token.
func member(w *scan.Walker, i int, token string) (at int, found bool) {
	if pointer.IsEscaped(token) {
		var room keyRoom
		return w.Find(i, pointer.Key(token, room[:]))
	}
	return w.Find(i, token)
}

// child returns the start of the first value for the token within the value at i, or else the end of that.
func child(w *scan.Walker, i int, token string) (at int, found bool) {
	if w.Text[i] == '{' {
		return member(w, i+1, token)
	}
	if n := pointer.Index(token); n >= 0 && w.Text[i] == '[' {
		return w.Advance(i+1, n)
	}
	return w.End(i), false
}

// first follows p from the value at i, taking the first of equal keys.
func first(w *scan.Walker, i int, p string) (at int, found bool) {
	for found = true; found && p != ""; {
		var token string
		token, p = pointer.Cut(p)
		i, found = child(w, i, token)
	}
	return i, found
}

// last finds p within the value at i, taking the last of equal keys. It reports false if it meets malformed text.
func last(w *scan.Walker, i int, p string) (found span, ok bool) {
	if hasLongKey(p) {
		return lastByLevels(w, i, p)
	}
	// Nothing later can hide an array that is in no object, so its end is not needed.
	for p != "" && w.Text[i] == '[' {
		var token string
		token, p = pointer.Cut(p)
		if i, ok = child(w, i, token); !ok {
			return span{}, i != 0
		}
	}
	found, i = follow(w, i, p)
	return found, i != 0
}

// lastByLevels is last for a pointer with a long key. It settles on a member before it enters that, and so reads each token once.
func lastByLevels(w *scan.Walker, i int, p string) (found span, ok bool) {
	for p != "" {
		var token string
		token, p = pointer.Cut(p)
		isObject := w.Text[i] == '{'
		at, more := child(w, i, token)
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

// checkedLast is last from the top of text that has yet to be validated.
func checkedLast(text []byte, p string) (found span, ok bool) {
	w := scan.Walker{Text: text}
	if p != "" {
		token, rest := pointer.Cut(p)
		if pointer.IsEscaped(token) {
			var room keyRoom
			token = pointer.Key(token, room[:])
		}
		switch at, ok := scan.ValidMember(text, token); {
		case ok && at == 0:
			return span{}, true
		case ok:
			return last(&w, at, rest)
		}
	}
	if !scan.Valid(text) {
		return span{}, false
	}
	return last(&w, scan.SkipSpace(text, 0), p)
}

// A span is the place of a value. The zero span is none.
type span struct{ start, end int }

func (s span) in(text []byte) Value {
	if s.end == 0 {
		return Value{}
	}
	return Value{raw: text[s.start:s.end]}
}

// follow finds p within the value at i, and the end of that. It enters each
// match at once, not knowing if it is the last, so that it passes no byte twice.
func follow(w *scan.Walker, i int, p string) (found span, end int) {
	if p == "" {
		end = w.End(i)
		return span{i, end}, end
	}
	token, rest := pointer.Cut(p)
	at, more := child(w, i, token)
	for more {
		switch found, at = follow(w, at, rest); {
		case at == 0:
			return span{}, 0
		case w.Text[i] == '[':
			return found, w.Leave(at)
		}
		at, more = member(w, at, token)
	}
	return found, at
}
