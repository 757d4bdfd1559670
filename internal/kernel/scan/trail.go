package scan

import (
	"bytes"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// PathStack is the way from the top of a value to a place in it, for a text that is given up as it goes by.
// The place is the start, or just before a comma. All text that it is given starts there.
type PathStack struct {
	levels []level
	layout Layout
	marks  []uint64 // the punctuation of the text at hand
}

// level is an open array or object.
type level struct {
	inObject bool
	commas   int64
	// name is that of the current member, as it is written.
	name []byte
	// nameStart and nameEnd are where that is in the text at hand, if nameEnd is not 0.
	nameStart, nameEnd int
}

// Reset goes back to the start.
func (t *PathStack) Reset() { t.levels = t.levels[:0] }

// Depth returns the number of open brackets.
func (t *PathStack) Depth() int { return len(t.levels) }

// Size returns roughly the bytes of memory that t holds.
func (t *PathStack) Size() int {
	size := 8 * cap(t.marks)
	for _, l := range t.levels[:cap(t.levels)] {
		size += mem.SizeOf[level]() + cap(l.name)
	}
	return size
}

func (t *PathStack) mark(text []byte) {
	t.marks = t.marks[:0]
	for start := 0; start < len(text); start += LayoutPiece {
		blocks, _ := t.layout.Next(text, start)
		for n := range blocks {
			t.marks = append(t.marks, blocks[n].Punctuation())
		}
	}
}

// lastBefore returns the offset of the last mark before end, or -1.
func (t *PathStack) lastBefore(end int) int {
	for n := (end+63)/64 - 1; n >= 0; n-- {
		if marks := t.marks[n] & (^uint64(0) >> max(0, 64*n+64-end)); marks != 0 {
			return 64*n + bits.Len64(marks) - 1
		}
	}
	return -1
}

// PastPunctuation returns the offset after the last bracket, comma or colon of a text that does not start inside a string.
func (t *PathStack) PastPunctuation(text []byte) int {
	t.mark(text)
	return t.lastBefore(len(text)) + 1
}

// Advance moves to the last comma of text, which must be valid that far. It returns the length that it has passed.
func (t *PathStack) Advance(text []byte) int {
	t.mark(text)
	end := t.lastBefore(len(text))
	for end > 0 && text[end] != ',' {
		end = t.lastBefore(end)
	}
	if end <= 0 {
		return 0
	}
	t.marks = t.marks[:end/64+1]
	t.marks[end/64] &= 1<<(end%64) - 1
	t.walk(text)
	for n := range t.levels {
		if l := &t.levels[n]; l.nameEnd != 0 {
			l.name, l.nameEnd = append(l.name[:0], bytes.Trim(text[l.nameStart:l.nameEnd], " \t\r\n")...), 0
		}
	}
	return end
}

func (t *PathStack) walk(text []byte) {
	levels, previous := t.levels, 0
	for n, marks := range t.marks {
		for ; marks != 0; marks &= marks - 1 {
			at, top := 64*n+bits.TrailingZeros64(marks), len(levels)-1
			switch c := text[at]; {
			case c|0x20 == '{':
				levels = slices.Grow(levels, 1)[:top+2]
				levels[top+1].inObject, levels[top+1].commas, levels[top+1].nameEnd = c == '{', 0, 0
			case top < 0: // only if the text is not valid
			case c == ',':
				levels[top].commas++
			case c == ':':
				levels[top].nameStart, levels[top].nameEnd = previous+1, at
			default:
				levels = levels[:top]
			}
			previous = at
		}
	}
	t.levels = levels
}

// SyntheticPrefix returns the shortest text that the rest could follow. Each of its arrays has one element.
func (t *PathStack) SyntheticPrefix() (text []byte) {
	for _, l := range t.levels {
		if l.inObject {
			text = append(append(append(text, '{'), l.name...), ':')
		} else {
			text = append(text, '[')
		}
	}
	if len(text) > 0 {
		text = append(text, "null"...)
	}
	return text
}

// Restore takes a JSON Pointer into the skeleton and what follows it, up to the second comma.
// It returns the one for the same place in the real text.
func (t *PathStack) Restore(pointer string) string {
	tokens := strings.Split(pointer, "/")
	for n, l := range t.levels[:min(len(t.levels), len(tokens)-1)] {
		if index, err := strconv.ParseInt(tokens[n+1], 10, 64); err == nil && !l.inObject {
			tokens[n+1] = strconv.FormatInt(index+l.commas, 10)
		}
	}
	return strings.Join(tokens, "/")
}
