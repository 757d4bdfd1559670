package scan

import (
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// Step is one array or object on the way to a position in a text.
type Step struct {
	InObject bool
	// Key is the key of the current member, unescaped. It is empty if the key is malformed.
	Key string
	// Index is the position of the current member or element, counting from 0.
	Index int
	// Start is the offset of the element or of the member's value, or 0 if that has not begun.
	Start int
}

// String returns the key or the index.
func (s Step) String() string {
	if s.InObject {
		return s.Key
	}
	return strconv.Itoa(s.Index)
}

// HasBadKey reports whether the step stands for a malformed key, on the way to a syntax error.
func (s Step) HasBadKey() bool { return s.InObject && s.Key == "" && s.Start == 0 }

// PathTo returns the steps to the value or key that starts at offset, or that is being read there.
// The text before offset must be the beginning of valid JSON.
func PathTo(text []byte, offset int) []Step { return AppendPath(nil, text, offset) }

// AppendPath appends the steps of [PathTo].
func AppendPath(path []Step, text []byte, offset int) []Step {
	var layout Layout
	var masks [LayoutPiece / 64]uint64
	levels, before := make([]level, 0, 8), text[:min(offset, len(text))]
	for start := 0; start < len(before); start += LayoutPiece {
		levels = walk(levels, before, start, layout.appendPunctuation(masks[:0], before, start))
	}
	return appendSteps(path, levels, text, offset)
}

// appendSteps reads the key and finds the value of the current child of each level, if those start by offset.
func appendSteps(path []Step, levels []level, text []byte, offset int) []Step {
	hasBegun := func(i int) bool {
		return i <= offset && i < len(text) && text[i] != ',' && text[i] != ':' && !IsCloser(text[i])
	}
	path = slices.Grow(path, len(levels))
	for n := range levels {
		step, i := Step{InObject: levels[n].inObject, Index: int(levels[n].commas)}, SkipSpace(text, levels[n].child)
		if step.InObject {
			if !hasBegun(i) {
				break
			}
			end := i + 1
			if text[i] == '"' {
				end = StringEnd(text, i)
			}
			step.Key, _ = UnquoteString(text[i:end])
			if i = SkipSpace(text, end); i < len(text) && text[i] == ':' {
				i = SkipSpace(text, i+1)
			}
		}
		if hasBegun(i) {
			step.Start = i
		}
		path = append(path, step)
	}
	return path
}

// Keys returns the keys and indexes of a path.
func Keys(path []Step) (keys []string) {
	for _, step := range path {
		keys = append(keys, step.String())
	}
	return keys
}

// Pointer returns the JSON Pointer (RFC 6901) of a path.
func Pointer(path []Step) string { return pointer.Join(Keys(path)) }
