package scan

import "math/bits"

// A Walker finds its way in a text without checking it. If the text is not JSON its answers may be
// wrong, but they lie within the text and past where the call began. The offset 0 stands for no answer.
//
// A place "inside" an array or object is after its opening bracket, or after one of its values.
type Walker struct {
	Text []byte

	// A caller that looks ahead at every level of nesting skips the same text again and again. Once work has
	// reached a few times the length of the text, ends lists where all long values end, so the total stays linear.
	work   int
	ends   map[int]int
	origin int // the offset of Text in the text that ends was made from
}

// Ends lists where the longer arrays and objects of a text end. It never changes, so Walkers
// over parts of that text can share it. The zero Ends is no list.
type Ends struct {
	byStart map[int]int
	// capacity is that of the text, and so tells where a part of it starts.
	capacity int
}

// ListEnds returns the list for a text, however deep that nests.
func ListEnds(text []byte) Ends { return Ends{listEnds(text, len(text)), cap(text)} }

// IsZero reports whether e is no list.
func (e Ends) IsZero() bool { return e.byStart == nil }

// Walker returns a Walker for a part of the listed text. The part must have been sliced from
// that text without limiting its capacity.
func (e Ends) Walker(part []byte) Walker {
	return Walker{Text: part, ends: e.byStart, origin: e.capacity - cap(part)}
}

// Ends returns the list that w uses, if it has needed one.
func (w *Walker) Ends() Ends { return Ends{w.ends, cap(w.Text) + w.origin} }

const (
	passesBeforeListing = 8
	minListedLen        = 128
)

// replacementStart is the first byte of U+FFFD, which a key may have in place of any byte that is not UTF-8.
const replacementStart = 0xEF

// IsUsed reports whether w remembers anything about its text.
func (w *Walker) IsUsed() bool { return w.work != 0 }

// Next returns the start of the next key or element from inside an array or object. If there
// is none, it returns the offset after the closing bracket.
func (w *Walker) Next(i int) (at int, found bool) {
	b := w.Text
	if i = w.skipSpace(i); i < len(b) && b[i] == ',' {
		i = w.skipSpace(i + 1)
	}
	switch {
	case i == len(b):
		return 0, false
	case IsCloser(b[i]):
		return i + 1, false
	}
	return i, true
}

func (w *Walker) skipSpace(i int) int {
	if i < len(w.Text) && w.Text[i] <= ' ' {
		return skipSpaceLoosely(w.Text, i+1)
	}
	return i
}

// ValueAfter returns the start of the value whose key ends at i.
func (w *Walker) ValueAfter(i int) int {
	b := w.Text
	if i = w.skipSpace(i); i == len(b) || b[i] != ':' {
		return 0
	}
	if i = w.skipSpace(i + 1); i == len(b) {
		return 0
	}
	return i
}

// End returns the offset after the value or key that starts at i.
func (w *Walker) End(i int) int {
	b := w.Text
	switch c := b[i]; {
	case c == '"':
		return quoteEnd(b, i)
	case !IsOpener(c):
		return scalarEnd(b, i)
	case w.ends != nil:
		// In malformed text, the listed end may lie beyond the part that w has.
		if end := w.ends[w.origin+i] - w.origin; i < end && end <= len(b) {
			return end
		}
	}
	return w.skipToClose(i + 1)
}

// Leave returns the offset after the array or object that i is inside.
func (w *Walker) Leave(i int) int {
	if w.ends == nil {
		return w.skipToClose(i)
	}
	for i != 0 {
		at, found := w.Next(i)
		if !found {
			return at
		}
		i = w.Past(at)
	}
	return 0
}

// A Child is the place of an element, or of a member's value. Only a member has a key.
type Child struct{ Key, KeyEnd, Start, End int }

// Member returns the member whose key starts at i.
func (w *Walker) Member(i int) Child {
	c := Child{Key: i, KeyEnd: w.End(i)}
	if c.KeyEnd != 0 {
		c.Start = w.ValueAfter(c.KeyEnd)
	}
	if c.Start != 0 {
		c.End = w.End(c.Start)
	}
	return c
}

// Past returns the offset after the member or element that starts at i.
func (w *Walker) Past(i int) int {
	end := w.End(i)
	if end != 0 && w.Text[i] == '"' {
		if value := w.ValueAfter(end); value != 0 {
			return w.End(value)
		}
	}
	return end
}

func (w *Walker) skipToClose(i int) int {
	s := seeker{next: i}
	mask := s.nextMask(w.Text)
	w.addWork(s.next - i)
	if mask == 0 {
		return 0
	}
	return s.offset(mask) + 1
}

// Find returns the start of the next value with the key, from inside an object. If there is
// none, it returns the offset after the object. The key must be UTF-8.
func (w *Walker) Find(i int, key string) (at int, found bool) {
	if i, found = w.Next(i); !found {
		return i, false
	}
	if at = w.ValueOf(i, key); at != 0 {
		return at, true
	}
	s := seeker{next: i, target: '"', second: '"'}
	if len(key) > 0 {
		s.first = key[0]
	}
	if len(key) > 1 {
		s.second = key[1]
	}
	// The seeker compares two raw bytes. That would miss a key that is empty, starts with a quote, or has
	// U+FFFD there, which stands for any invalid byte. With a list of ends, stepping is what stays linear.
	if w.ends != nil || s.first == 0 || s.first == '"' || s.first == replacementStart || s.second == replacementStart {
		return w.findStepwise(i, key)
	}
	for mask := s.nextMask(w.Text); mask != 0; {
		at = s.offset(mask)
		mask &= mask - 1
		if mask == 0 && s.depth < 0 { // the last bit is the closing bracket
			w.addWork(at - i)
			return at + 1, false
		}
		if at = w.ValueOf(at-2, key); at != 0 { // the quote is two bytes before the bit
			w.addWork(at - i)
			return at, true
		}
		if mask == 0 {
			mask = s.nextMask(w.Text)
		}
	}
	return 0, false
}

func (w *Walker) findStepwise(i int, key string) (at int, found bool) {
	for ; i != 0; i = w.Past(i) {
		if i, found = w.Next(i); !found {
			break
		}
		if at = w.ValueOf(i, key); at != 0 {
			return at, true
		}
	}
	return i, false
}

// NextWanted is [Walker.Next] for the next key or element that is wanted, given its start.
func (w *Walker) NextWanted(i int, wanted func(int) bool) (at int, found bool) {
	at, found = w.Next(i)
	s := seeker{next: at, target: ','}
	for mask := uint64(0); found && !wanted(at); mask &= mask - 1 {
		if mask == 0 {
			mask = s.nextMask(w.Text)
		}
		if mask == 0 {
			return 0, false
		}
		at, found = w.Next(s.offset(mask))
	}
	return at, found
}

// ValueOf returns the start of the value of the member at i, if it has the key.
func (w *Walker) ValueOf(i int, key string) int {
	if end := matchString(w.Text, i, key); end != 0 {
		return w.ValueAfter(end)
	}
	return 0
}

// Advance passes n elements from inside an array, and then is [Walker.Next].
func (w *Walker) Advance(i, n int) (at int, found bool) {
	if i, found = w.Next(i); n == 0 || !found {
		return i, found
	}
	if w.ends != nil {
		for ; n > 0 && found; n-- {
			if i = w.End(i); i == 0 {
				return 0, false
			}
			i, found = w.Next(i)
		}
		return i, found
	}
	s := seeker{next: i, target: ','}
	mask := s.nextMask(w.Text)
	for ; mask != 0 && s.depth >= 0 && bits.OnesCount64(mask) < n; mask = s.nextMask(w.Text) {
		n -= bits.OnesCount64(mask)
	}
	w.addWork(s.next - i)
	if mask == 0 {
		return 0, false
	}
	for ; n > 1 && mask&(mask-1) != 0; n-- {
		mask &= mask - 1
	}
	return w.Next(s.offset(mask))
}

// addWork records that n more bytes were skipped. The first block of a call is not counted,
// since one call for each token would still be linear.
func (w *Walker) addWork(n int) {
	w.work += max(n-64, 0)
	if w.work/passesBeforeListing > len(w.Text) && w.ends == nil {
		w.ends, w.origin = listValidEnds(w.Text), 0
	}
}

// listValidEnds leaves out what is nested too deep for valid JSON, since no decoder goes there.
func listValidEnds(text []byte) map[int]int { return listEnds(text, MaxDepth+1) }

// listEnds maps the starts of the longer arrays and objects to their ends, down to a depth.
func listEnds(text []byte, depth int) map[int]int {
	ends := map[int]int{}
	var open []int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			if i = quoteEnd(text, i) - 1; i < 0 {
				return ends
			}
		case IsOpener(c):
			open = append(open, i)
		case IsCloser(c) && len(open) > 0:
			if start := open[len(open)-1]; i-start >= minListedLen && len(open) <= depth {
				ends[start] = i + 1
			}
			open = open[:len(open)-1]
		}
	}
	return ends
}
