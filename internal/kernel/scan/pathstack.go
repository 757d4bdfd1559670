package scan

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// A PathStack answers the question of which keys and indexes lead to a position in a text. It has an
// entry for each open array and object, and checks no syntax.
//
// For a text that stays in memory, use [PathTo], or [PathStack.Visit] or [PathStack.Pass] and then
// [PathStack.Steps]. For a stream, call [PathStack.Advance] on each piece before dropping it. The stack then stands at the start
// of the stream or just before a comma, and the next piece must start there.
type PathStack struct {
	levels []level
	layout Layout
	masks  []uint64 // the punctuation of the current piece, 64 bytes to a word
}

// level is an open array or object.
type level struct {
	inObject bool
	commas   int64
	bracket  int // the offset of the opening bracket
	// child is the offset after the bracket or comma that precedes the current member or element.
	// It is 0 if that was in an earlier piece.
	child int
	key   []byte // the copy that Advance has made of the current key, still quoted
}

// walk updates the levels for each bracket and comma in the masks, which describe text from offset start on.
func walk(levels []level, text []byte, start int, masks []uint64) []level {
	for n, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			at, top := start+64*n+bits.TrailingZeros64(mask), len(levels)-1
			switch c := text[at]; {
			case c == ':':
			case IsOpener(c):
				// The entry is not zeroed, so that the memory of its key is used again.
				levels = slices.Grow(levels, 1)[:top+2]
				l := &levels[top+1]
				l.inObject, l.commas, l.bracket, l.child = c == '{', 0, at, at+1
			case top < 0: // only in invalid text
			case c == ',':
				levels[top].commas++
				levels[top].child = at + 1
			default:
				levels = levels[:top]
			}
		}
	}
	return levels
}

// appendPunctuation appends the punctuation masks for the [LayoutPiece] of text at offset start.
func (l *Layout) appendPunctuation(masks []uint64, text []byte, start int) []uint64 {
	blocks, _ := l.Next(text, start)
	for n := range blocks {
		masks = append(masks, blocks[n].Punctuation())
	}
	return masks
}

// Reset empties the stack.
func (s *PathStack) Reset() { s.levels = s.levels[:0] }

// Depth returns the number of open brackets.
func (s *PathStack) Depth() int { return len(s.levels) }

// Bracket returns the offset of the open bracket at a depth, counting from 0.
func (s *PathStack) Bracket(depth int) int { return s.levels[depth].bracket }

// Visit moves past the bracket, comma or colon at text[at].
func (s *PathStack) Visit(text []byte, at int) { s.levels = walk(s.levels, text, at, []uint64{1}) }

// Pass moves past all punctuation from one offset of text to another. Neither may be inside a string.
func (s *PathStack) Pass(text []byte, from, to int) {
	s.layout.carried = [2]uint64{}
	for start := from; start < to; start += LayoutPiece {
		s.masks = s.layout.appendPunctuation(s.masks[:0], text[:to], start)
		s.levels = walk(s.levels, text, start, s.masks)
	}
}

// Steps returns what [PathTo] does, once all the punctuation before offset has been visited.
func (s *PathStack) Steps(text []byte, offset int) []Step {
	return appendSteps(nil, s.levels, text, offset)
}

// Size returns roughly how many bytes of memory s holds.
func (s *PathStack) Size() int {
	size := 8 * cap(s.masks)
	for _, l := range s.levels[:cap(s.levels)] {
		size += mem.SizeOf[level]() + cap(l.key)
	}
	return size
}

// PastPunctuation returns the offset after the last bracket, comma or colon of text, or 0 if it has
// none. The text must not start inside a string.
func (s *PathStack) PastPunctuation(text []byte) int {
	s.masks = s.masks[:0]
	for start := 0; start < len(text); start += LayoutPiece {
		s.masks = s.layout.appendPunctuation(s.masks, text, start)
	}
	return s.lastBefore(len(text)) + 1
}

// lastBefore returns the offset of the last punctuation before end, or -1.
func (s *PathStack) lastBefore(end int) int {
	for n := (end+63)/64 - 1; n >= 0; n-- {
		if mask := s.masks[n] & (^uint64(0) >> max(0, 64*n+64-end)); mask != 0 {
			return 64*n + bits.Len64(mask) - 1
		}
	}
	return -1
}

// Advance moves to the last comma of text, which must be valid up to there, and returns the comma's offset.
// It returns 0 if there is none. The caller may then drop the text before that offset.
func (s *PathStack) Advance(text []byte) int {
	end := s.PastPunctuation(text) - 1
	for end > 0 && text[end] != ',' {
		end = s.lastBefore(end)
	}
	if end <= 0 {
		return 0
	}
	s.masks[end/64] &= 1<<(end%64) - 1
	s.levels = walk(s.levels, text, 0, s.masks[:end/64+1])
	for n := range s.levels {
		// Before a comma, every open object is past a whole key.
		if l := &s.levels[n]; l.inObject && l.child != 0 {
			start := SkipSpace(text, l.child)
			l.key, l.child = append(l.key[:0], text[start:StringEnd(text, start)]...), 0
		}
	}
	return end
}

// SyntheticPrefix returns a short text, such as {"users":[null, that can take the place of all that
// Advance has passed. It has the real keys, but each of its arrays has only one element.
func (s *PathStack) SyntheticPrefix() (text []byte) {
	for _, l := range s.levels {
		if l.inObject {
			text = append(append(append(text, '{'), l.key...), ':')
		} else {
			text = append(text, '[')
		}
	}
	if len(text) > 0 {
		text = append(text, "null"...)
	}
	return text
}

// Restore corrects the array indexes of a JSON Pointer that was computed from the synthetic prefix and
// the text after it. The pointer must lead to a place before the second comma of that text.
func (s *PathStack) Restore(pointer string) string {
	tokens := strings.Split(pointer, "/")
	for n, l := range s.levels[:min(len(s.levels), len(tokens)-1)] {
		if index, err := strconv.ParseInt(tokens[n+1], 10, 64); err == nil && !l.inObject {
			tokens[n+1] = strconv.FormatInt(index+l.commas, 10)
		}
	}
	return strings.Join(tokens, "/")
}
