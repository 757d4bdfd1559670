// Package pointer reads and writes JSON Pointers (RFC 6901).
// A token is one step of a pointer as it is written, such as a~1b, and its key is what it stands for, a/b.
package pointer

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// ErrNotFound says that a document has no value at a pointer.
var ErrNotFound = errors.New("json: no value at the pointer")

// MaxSteps is the most steps that a pointer may have, which is the deepest that JSON may nest.
const MaxSteps = 10000

// Check returns an error unless p is a valid pointer. Its message starts with the package name pkg.
// The other functions assume a valid pointer.
func Check(p, pkg string) error {
	// Most pointers are ASCII with no escapes, and this one comparison rules out both exceptions.
	for i := range len(p) {
		if p[i] >= '~' {
			return checkSlow(p, pkg)
		}
	}
	if len(p) > MaxSteps || p != "" && p[0] != '/' {
		return checkSlow(p, pkg)
	}
	return nil
}

func checkSlow(p, pkg string) error {
	var reason string
	switch {
	case p[0] != '/':
		reason = `it must be empty or start with "/", as in "/items/0/id"`
	case strings.Count(p, "~") != strings.Count(p, "~0")+strings.Count(p, "~1"):
		reason = `write "~" as "~0", and a "/" within a key as "~1"`
	case !utf8.ValidString(p):
		reason = "it is not UTF-8"
	case strings.Count(p, "/") > MaxSteps:
		reason = fmt.Sprintf("it has more than %d steps", MaxSteps)
	default:
		return nil
	}
	return fmt.Errorf("%s: bad JSON Pointer %.80q: %s", pkg, strings.Clone(p), reason) // the copy keeps p off the heap
}

// Cut returns the first token of a pointer that has one, and the pointer after it.
func Cut(p string) (token, rest string) {
	i := 1
	for i < len(p) && p[i] != '/' {
		i++
	}
	return p[1:i], p[i:]
}

// IsEscaped reports whether a token differs from its key.
func IsEscaped(token string) bool {
	for i := range len(token) {
		if token[i] == '~' {
			return true
		}
	}
	return false
}

// Key returns the key of a token. It is built in buf if it fits there.
func Key(token string, buf []byte) string {
	key := buf[:0]
	for i := 0; i < len(token); i++ {
		c := token[i]
		if c == '~' {
			i++
			c = "~/"[token[i]&1] // ~0 or ~1
		}
		key = append(key, c)
	}
	return mem.String(key)
}

// A Step is a token that has been read, both as a key and as an index, which is -1 if it is none.
type Step struct {
	Key   string
	Index int
}

// AppendSteps appends the steps of a pointer.
func AppendSteps(steps []Step, p string) []Step {
	for p != "" {
		var token string
		token, p = Cut(p)
		step := Step{token, Index(token)}
		if IsEscaped(token) {
			step.Key = Key(token, nil)
		}
		steps = append(steps, step)
	}
	return steps
}

// Index returns the index that a token spells, or -1.
func Index(token string) (n int) {
	if token == "" || token[0] == '0' && len(token) > 1 {
		return -1
	}
	for _, c := range []byte(token) {
		if c-'0' > 9 || n >= math.MaxInt/10 {
			return -1
		}
		n = 10*n + int(c-'0')
	}
	return n
}

// Join returns the pointer whose steps have the given keys.
func Join(keys []string) string {
	var p []byte
	for _, key := range keys {
		p = AppendKey(p, key)
	}
	return string(p)
}

// AppendKey adds a step with the given key to the pointer p.
func AppendKey(p []byte, key string) []byte {
	return append(append(p, '/'), strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")...)
}

// Holds reports whether the value at inner is that at outer, or a part of it.
func Holds(outer, inner string) bool { return strings.HasPrefix(inner+"/", outer+"/") }
