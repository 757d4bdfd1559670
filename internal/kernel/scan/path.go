package scan

import (
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// Step is one array or object on the way to a place in a text.
type Step struct {
	InObject bool
	// Key is the member's name, unescaped, and Index its position or the element's.
	Key   string
	Index int
	// Start is the offset of the member's or element's value, or 0 if it has not begun.
	Start int

	key []byte
}

// String returns the key or the index.
func (s Step) String() string {
	if s.InObject {
		return s.Key
	}
	return strconv.Itoa(s.Index)
}

// PathTo returns the steps to the value or key that starts at offset, or that is
// being read there. The text before offset must be the beginning of valid JSON.
func PathTo(b []byte, offset int) []Step {
	var path []Step
	var top Step
	for i := SkipSpace(b, 0); i < len(b) && i <= offset; i = SkipSpace(b, i) {
		c, start, last := b[i], i, &top
		if i++; c == '"' {
			i = max(i, StringEnd(b, start))
		}
		if len(path) > 0 {
			last = &path[len(path)-1]
		}
		switch {
		case c == ':':
		case c == ',' || c|0x20 == '}':
			if start == offset {
				break
			}
			if c == ',' {
				*last = Step{InObject: last.InObject, Index: last.Index + 1}
			} else if len(path) > 0 {
				path = path[:len(path)-1]
			}
		case last.InObject && last.key == nil:
			last.key = b[start:i]
		case last.Start == 0:
			if last.Start = start; c|0x20 == '{' && start < offset {
				path = append(path, Step{InObject: c == '{'})
			}
		}
	}
	for i := range path {
		path[i].Key, _ = UnquoteString(path[i].key)
	}
	if n := len(path); n > 0 && path[n-1].InObject && path[n-1].key == nil {
		path = path[:n-1]
	}
	return path
}

// KeysTo returns the keys and indexes of the steps of [PathTo].
func KeysTo(b []byte, offset int) (keys []string) {
	for _, step := range PathTo(b, offset) {
		keys = append(keys, step.String())
	}
	return keys
}

// PointerTo returns the JSON Pointer (RFC 6901) for the steps of [PathTo].
func PointerTo(b []byte, offset int) string { return pointer.Join(KeysTo(b, offset)) }
