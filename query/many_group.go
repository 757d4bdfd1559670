package query

import (
	"math/bits"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// GetMany has two ways. A group tries each pointer on each key, so it is linear only for a bounded number of them. It
// is kept beside the trie because it allocates nothing, as GetMany promises for up to 64 pointers. The trie also takes
// about 10% more instructions in BenchmarkGetMany/4 and /16.

// groupSize is how many pointers a group can follow, with a bit for each.
const groupSize = 64

// A group follows some pointers through valid text. A set of them is a mask, with bit n for pointers[n].
type group struct {
	scan.Walker
	pointers []string
	found    [groupSize]span
}

// visit finds the values for a set of pointers, whose first done bytes lead to the value at i. It returns that value's
// end. A key has only one spelling in a pointer, so those bytes are the same in all of them.
func (g *group) visit(i int, set uint64, done int) (end int) {
	if n := bits.TrailingZeros64(set); set == 1<<n {
		g.found[n], end = follow(&g.Walker, i, g.pointers[n][done:])
		return end
	}
	var here uint64
	for n := range setBits(set) {
		g.found[n] = span{} // forget what an earlier member with the same key held
		if len(g.pointers[n]) == done {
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
	for n := range setBits(here) {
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
		i = g.visit(value, g.withToken(token, set, done), done+1+len(token))
	}
}

// match looks in the set for a pointer whose next token names the member that starts at key. It returns that token and
// the start of the member's value, or a value of 0.
func (g *group) match(key int, set uint64, done int) (token string, value int) {
	c := g.Text[key+1]
	// A first byte that is plain ASCII is spelt the same in a pointer, and rules out most pointers at once.
	isPlain := c < utf8.RuneSelf && c != '\\' && c != '"' && c != '/'
	for n := range setBits(set) {
		if p := g.pointers[n][done+1:]; isPlain && (p == "" || p[0] != c) {
			continue
		}
		token = g.token(n, done)
		wanted := token
		if pointer.IsEscaped(token) {
			var buf keyBuffer
			wanted = pointer.Key(token, buf[:])
		}
		if value = g.ValueOf(key, wanted); value != 0 {
			break
		}
	}
	return token, value
}

// visitElements visits the elements that the set names, in the order of their indexes.
func (g *group) visitElements(i int, set uint64, done int) (end int) {
	for passed := 0; ; {
		nearest, token := -1, ""
		for n := range setBits(set) {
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
		i, passed = g.visit(at, g.withToken(token, set, done), done+1+len(token)), nearest+1
	}
}

func (g *group) token(n, done int) string {
	token, _ := pointer.Cut(g.pointers[n][done:])
	return token
}

// withToken returns the pointers in the set whose next token is the given one.
func (g *group) withToken(token string, set uint64, done int) (those uint64) {
	for n := range setBits(set) {
		if g.token(n, done) == token {
			those |= 1 << n
		}
	}
	return those
}

func setBits(set uint64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for rest := set; rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}
