package query

import (
	"math/bits"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file follows a few pointers at once, with no allocation. It tries each of them on each key, so more need a [trie].

// groupSize is how many pointers a group can follow, with a bit for each.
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
