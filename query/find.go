package query

import (
	"math/bits"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/pointer"
	"github.com/briskjson/briskjson/internal/scan"
)

// This file follows pointers. As with a scan.Walker, an end of 0 means that the text is malformed.

// keyRoom holds a key that has escapes in its pointer. A longer one is allocated.
type keyRoom [256]byte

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

// last returns the value at p within that at i, taking the last of equal keys.
func last(text []byte, i int, p string) (Value, error) {
	w, found := scan.Walker{Text: text}, true
	// Nothing later can hide an array that is in no object, so its end is not needed.
	for found && p != "" && text[i] == '[' {
		var token string
		token, p = pointer.Cut(p)
		i, found = child(&w, i, token)
	}
	var place span
	if found {
		place, i = follow(&w, i, p)
	}
	switch {
	case i == 0:
		return Value{}, syntaxError(text)
	case place.end == 0:
		return Value{}, ErrNotFound
	}
	return place.in(text), nil
}

// checkedLast is last from the top of text that has yet to be validated.
func checkedLast(text []byte, p string) (Value, error) {
	if p != "" {
		token, rest := pointer.Cut(p)
		if pointer.IsEscaped(token) {
			var room keyRoom
			token = pointer.Key(token, room[:])
		}
		switch at, ok := scan.ValidMember(text, token); {
		case ok && at == 0:
			return Value{}, ErrNotFound
		case ok:
			return last(text, at, rest)
		}
	}
	if !scan.Valid(text) {
		return Value{}, syntaxError(text)
	}
	return last(text, scan.SkipSpace(text, 0), p)
}

// A span is the place of a value. The zero span is none.
type span struct{ start, end int }

func (s span) in(text []byte) Value {
	if s.end == 0 {
		return Value{}
	}
	return Value{text[s.start:s.end:s.end]}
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

// groupSize is how many pointers one pass follows, with a bit for each.
const groupSize = 64

// A group is some pointers into valid text, and where they lead.
type group struct {
	scan.Walker
	pointers []string
	found    [groupSize]span
}

// visit finds the values for a set of pointers, whose first done bytes lead to the value at i. It returns that value's end.
// There is only one way to write a key in a pointer, so they share those bytes.
func (g *group) visit(i int, set uint64, done int) (end int) {
	if n := bits.TrailingZeros64(set); set == 1<<n {
		g.found[n], end = follow(&g.Walker, i, g.pointers[n][done:])
		return end
	}
	var here uint64
	for n := range each(set) {
		if g.found[n] = (span{}); len(g.pointers[n]) == done {
			here |= 1 << n
		}
	}
	switch deeper := set &^ here; {
	case deeper != 0 && g.Text[i] == '{':
		end = g.visitMembers(i+1, deeper, done)
	case deeper != 0 && g.Text[i] == '[':
		end = g.visitElements(i+1, deeper, done)
	default:
		end = g.End(i)
	}
	for n := range each(here) {
		g.found[n] = span{i, end}
	}
	return end
}

func (g *group) visitMembers(i int, set uint64, done int) (end int) {
	for {
		var token string
		var value int
		end, more := g.NextWanted(i, func(key int) bool {
			token, value = g.match(key, set, done)
			return value != 0
		})
		if !more {
			return end
		}
		i = g.visit(value, g.with(token, set, done), done+1+len(token))
	}
}

// match returns the token in the set that the member at key has, and the start of its value, or 0.
func (g *group) match(key int, set uint64, done int) (token string, value int) {
	c := g.Text[key+1]
	isPlain := c < utf8.RuneSelf && c != '\\' && c != '"' && c != '/'
	for n := range each(set) {
		if p := g.pointers[n][done+1:]; isPlain && (p == "" || p[0] != c) {
			continue
		}
		token = g.token(n, done)
		wanted := token
		if pointer.IsEscaped(token) {
			var room keyRoom
			wanted = pointer.Key(token, room[:])
		}
		if value = g.ValueOf(key, wanted); value != 0 {
			break
		}
	}
	return token, value
}

func (g *group) visitElements(i int, set uint64, done int) (end int) {
	for passed := 0; ; {
		nearest, token := -1, ""
		for n := range each(set) {
			if index := pointer.Index(g.token(n, done)); index >= passed && (nearest < 0 || index < nearest) {
				nearest, token = index, g.token(n, done)
			}
		}
		if nearest < 0 {
			return g.Leave(i)
		}
		at, found := g.Advance(i, nearest-passed)
		if !found {
			return at
		}
		i, passed = g.visit(at, g.with(token, set, done), done+1+len(token)), nearest+1
	}
}

func (g *group) token(n, done int) string {
	token, _ := pointer.Cut(g.pointers[n][done:])
	return token
}

// with returns those of the set whose next token is the given one.
func (g *group) with(token string, set uint64, done int) (those uint64) {
	for n := range each(set) {
		if g.token(n, done) == token {
			those |= 1 << n
		}
	}
	return those
}

func each(set uint64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for rest := set; rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}
