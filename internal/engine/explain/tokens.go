package explain

import (
	"iter"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// token is a key, a scalar or an opening bracket.
type token struct {
	start int
	text  []byte
	isKey bool
	// opensTop says that the token is the bracket of a top-level value.
	opensTop bool
}

func (t token) end() int { return t.start + len(t.text) }

// content returns a string unquoted, and anything else as it is.
func (t token) content() string {
	if s, ok := scan.UnquoteString(t.text); ok {
		return s
	}
	return string(t.text)
}

func (t token) spells(s string) bool { return string(t.text) == s || t.content() == s }

// frame is a token or one of the arrays and objects around it.
type frame struct {
	gap, start int    // where the space before it starts, and where it does
	key        []byte // its name, still quoted, or nil
	index      int    // its position in an array or object, or -1 at the top
	children   int
}

// name returns the key, unescaped, or the index.
func (f frame) name() string {
	if f.key == nil {
		return strconv.Itoa(f.index)
	}
	name, _ := scan.UnquoteString(f.key)
	return name
}

// tokens yields each token of a series of values with its path, whose last frame is the
// token's own. It stops at the first that is malformed.
func tokens(text []byte) iter.Seq2[token, []frame] {
	return func(yield func(token, []frame) bool) {
		var path []frame
		var key []byte
		for end := 0; ; {
			gap, start := end, scan.SkipSpace(text, end)
			if end = start + 1; start == len(text) {
				return
			}
			c := text[start]
			switch c {
			case ',', ':':
				continue
			case ']', '}':
				path, key = path[:max(len(path)-1, 0)], nil
				continue
			case '[', '{':
			default:
				end = scan.Skip(text, start, 0)
			}
			if end == 0 || len(path) > scan.MaxDepth {
				return
			}
			t, own := token{start: start, text: text[start:end]}, frame{gap: gap, start: start, key: key, index: -1}
			t.opensTop = len(path) == 0 && scan.IsOpener(c)
			if key = nil; len(path) > 0 {
				parent := &path[len(path)-1]
				own.index = parent.children
				if t.isKey = own.key == nil && text[parent.start] == '{'; t.isKey {
					own.key, key = t.text, t.text
				} else {
					parent.children++
				}
			}
			if path = append(path, own); !yield(t, path) {
				return
			}
			if c != '[' && c != '{' {
				path = path[:len(path)-1]
			}
		}
	}
}
