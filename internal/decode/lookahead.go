package decode

import "github.com/briskjson/briskjson/internal/scan"

// To find a member, those before it are skipped, and later read. Where such objects nest, every level
// would skip the same text. So once that has cost a few passes, the ends of all long values are listed.
const (
	passesBeforeListing = 8
	leastListed         = 128
)

// lookUp returns the offset of the value of the first or the last member with the key, or 0. The object's
// brace is at exactly i. It may fail, but does not check all that it passes.
func (d *Decoder) lookUp(i int, key string, wantsLast bool) (at int) {
	if i = d.text.SkipSpace(i + 1); d.at(i) == '}' {
		return 0
	}
	for {
		name, end, ok := d.unquote(i)
		if i = d.text.SkipSpace(d.colon(end)); ok && string(name) == key {
			if at = i; !wantsLast {
				return at
			}
		}
		if i = d.skipAhead(i); !ok || i == 0 {
			d.fail()
			return 0
		}
		if i = d.text.SkipSpace(i); d.at(i) != ',' {
			return at
		}
		i++
	}
}

func (d *Decoder) skipAhead(i int) int {
	if d.at(i)|0x20 != '{' {
		return d.text.Skip(i, 0)
	}
	if d.ends == nil && d.lookedAhead/passesBeforeListing > d.text.Len {
		d.ends = longValues(d.text.Bytes.Slice(0, d.text.Len))
	}
	if end := d.ends[i]; end != 0 {
		return end
	}
	end := d.text.Skip(i, d.room)
	d.lookedAhead += max(end-i, 0)
	return end
}

// longValues maps the starts of the longer arrays and objects to their ends.
func longValues(text []byte) map[int]int {
	ends := map[int]int{}
	var open []int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = max(i, scan.StringEnd(text, i)-1)
		case c|0x20 == '{' && len(open) > scan.MaxDepth:
			return ends // decoding ends here too
		case c|0x20 == '{':
			open = append(open, i)
		case c|0x20 == '}' && len(open) > 0:
			if start := open[len(open)-1]; i-start >= leastListed {
				ends[start] = i + 1
			}
			open = open[:len(open)-1]
		}
	}
	return ends
}
