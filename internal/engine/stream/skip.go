package stream

import "encoding/json"

// gaps maps an index of the unread bytes to how many bytes the running Skip has dropped there. It has at
// most three entries: one for the space on each side of a separator, and one for the value.
type gaps map[int]int

// Skip is like Decode, but stores nothing and drops the text as it goes by.
func (d *Decoder) Skip() error {
	d.skipping = true
	defer func() { d.skipping, d.gaps = false, nil }() // also if the reader panics
	return d.Decode(nil)
}

// drop removes n unread bytes at index start, and returns n.
func (d *Decoder) drop(start, n int) int {
	if n == 0 {
		return 0
	}
	copy(d.Unread()[n:], d.Unread()[:start])
	if d.grammar.Separator() == 0 { // space before a separator is not part of a value
		d.valueBytes += int64(n)
	}
	if d.gaps == nil {
		d.gaps = gaps{}
	}
	d.gaps[start] += n
	d.Pos += n
	return n
}

// after returns how many bytes were dropped after the position of a syntax error, whose offset is an
// index of the unread bytes. The Decoder's offset includes those bytes, but the error's must not.
func (g gaps) after(err error) (n int64) {
	e, ok := err.(*json.SyntaxError) //nolint:errorlint // created just now
	for at, length := range g {
		if ok && e.Offset <= int64(at)+1 {
			n += int64(length)
		}
	}
	return n
}
