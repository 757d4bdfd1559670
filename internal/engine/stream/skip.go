package stream

import "encoding/json"

// gaps has how many bytes a call of Skip has dropped, at each index of unread. There are at most three:
// in the space on each side of a separator, and in the value.
type gaps map[int]int

// Skip is Decode, but gives up the text as it goes by.
func (d *Decoder) Skip() error {
	d.skipping = true
	defer func() { d.skipping, d.gaps = false, nil }() // also if the reader panics
	return d.Decode(nil)
}

// drop takes n bytes out of unread at start, and returns n.
func (d *Decoder) drop(start, n int) int {
	if n == 0 {
		return 0
	}
	copy(d.unread()[n:], d.unread()[:start])
	if separator, _ := d.due.separator(); separator == 0 { // what comes before one is no part of a value
		d.valueBytes += int64(n)
	}
	if d.gaps == nil {
		d.gaps = gaps{}
	}
	d.gaps[start] += n
	d.pos += n
	return n
}

// past returns how much was dropped after the place of an error, whose offset counts within unread.
func (g gaps) past(err error) (n int64) {
	e, ok := err.(*json.SyntaxError) //nolint:errorlint // made just now
	for at, length := range g {
		if ok && e.Offset <= int64(at)+1 {
			n += int64(length)
		}
	}
	return n
}
