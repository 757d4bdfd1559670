package decode

// opening is what was found where an array or object should be.
type opening uint8

const (
	nonEmpty opening = iota // the offset is that of the first element or key
	empty                 // this and the rest come with the offset after the value
	null
	mismatched
)

// open steps into the array or object at i, for a destination like that of sample.
func (d *Decoder) open(i int, bracket byte, sample any) (int, opening) {
	if i = d.skipOneSpace(i); d.at(i) != bracket {
		var isNull bool
		if i, isNull = d.Null(i); isNull {
			return i, null
		}
		if d.at(i) != bracket {
			return d.mismatch(i, sample), mismatched
		}
	}
	if d.depthLeft <= 0 {
		return d.fail(), mismatched
	}
	if i = d.skipShortSpace(i + 1); d.at(i) <= ' ' {
		i = d.text.SkipSpace(i)
	}
	if d.at(i) == bracket+2 { // each closing bracket is two past its partner
		return i + 1, empty
	}
	d.depthLeft--
	return i, nonEmpty
}

// more goes on from the end of an element, to the next one or past the closing
// bracket. Hot callers test for an immediate comma themselves, to save this call.
func (d *Decoder) more(i int, closer byte) (next int, found bool) {
	if i = d.skipShortSpace(i); d.at(i) != closer {
		if i = d.text.SkipSpace(i); d.at(i) == ',' {
			return d.skipShortSpace(i + 1), true
		}
		if d.at(i) != closer {
			if d.mode&v2Rules != 0 {
				return d.v2.more(i, closer)
			}
			return d.fail(), false
		}
	}
	d.depthLeft++
	return i + 1, false
}

// elements calls each for every element of an array that open found filled.
func (d *Decoder) elements(i int, closer byte, each func(i int) int) int {
	for found := true; found; {
		if i = each(i); d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, found = d.more(i, closer)
		}
	}
	return i
}

// typedFunc decodes the value at an offset into a T, and returns the offset after it.
type typedFunc[T any] = func(d *Decoder, i int, p *T) int
