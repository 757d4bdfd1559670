package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file has the steps between values: space, brackets, commas, colons and null.

// at returns the byte at i.
func (d *Decoder) at(i int) byte { return d.text.Bytes.At(i) }

// skipOneSpace skips the one space that usually follows a colon. It does not matter that it leaves
// any other space: no fast path accepts that, and every slow path skips it.
func (d *Decoder) skipOneSpace(i int) int {
	if d.text.Bytes.At(i) == ' ' {
		i++
	}
	return i
}

// skipShortSpace skips at most scan.MaxRun bytes of space, which needs no loop and so is inlined. What
// it leaves, the slow path of the next step skips.
func (d *Decoder) skipShortSpace(i int) int {
	if d.text.Bytes.At(i) <= ' ' {
		i += scan.RunLength(d.text.NonSpace, i)
	}
	return i
}

// skipSpace returns the offset of the next token, or the length of the text if there is none. When
// v2 reads a stream the text is a window on it, and this is what moves the window. See input_v2.go.
func (d *Decoder) skipSpace(i int) int { return d.strict.validator.SkipSpace(&d.text, i) }

// readAs is how encoding/json/v2 would read a value, which decides between some of its errors.
type readAs bool

const byToken, byValue readAs = false, true

// badSyntax handles bad syntax in the token or value at i.
func (d *Decoder) badSyntax(i int, how readAs) int {
	if d.isV2() {
		return d.v2.syntaxError(i, how)
	}
	return d.fail()
}

// badDelimiter handles a token at i where a comma, a colon or a closing bracket is due.
func (d *Decoder) badDelimiter(i int) int {
	if d.isV2() {
		return d.v2.misplaced(i)
	}
	return d.fail()
}

// isNull reports whether null is at exactly i.
func (d *Decoder) isNull(i int) bool { return d.text.Bytes.U32(i) == 'n'|'u'<<8|'l'<<16|'l'<<24 }

// mayBeNull is false if the value at i surely is not null, however much space comes first.
func (d *Decoder) mayBeNull(i int) bool { return d.at(i) == 'n' || d.at(i) <= ' ' }

// Null skips space, and then null if that comes next.
func (d *Decoder) Null(i int) (next int, found bool) {
	if i = d.text.SkipSpace(i); d.isNull(i) {
		return i + len("null"), true
	}
	return i, false
}

// clearForNull does to the t at v what null does to a value that cannot be nil. In v1 that is nothing.
func (d *Decoder) clearForNull(v mem.Ref, t *mem.Type) {
	if d.isV2() {
		d.v2.clearForNull(v, t)
	}
}

// opening is what was found where an array or object should be.
type opening uint8

// With nonEmpty comes the offset of the first element or key, and with the others that after the value.
const (
	nonEmpty opening = iota
	empty
	null
	mismatched
)

// open steps into the array or object at i. Sample is a pointer to the destination's type, for errors.
func (d *Decoder) open(i int, bracket byte, sample any) (int, opening) {
	if i = d.skipOneSpace(i); d.at(i) != bracket {
		if d.at(i) <= ' ' {
			i = d.skipSpace(i)
		}
		if d.isNull(i) {
			return i + len("null"), null
		}
		if d.at(i) != bracket {
			return d.mismatch(i, sample), mismatched
		}
	}
	if d.depthLeft <= 0 {
		return d.badSyntax(i, byToken), mismatched
	}
	if i = d.skipShortSpace(i + 1); d.at(i) <= ' ' {
		i = d.skipSpace(i)
	}
	if d.at(i) == bracket+2 { // In ASCII, each closing bracket is two past its partner.
		return i + 1, empty
	}
	d.depthLeft--
	return i, nonEmpty
}

// more goes on from the end of a value, to the next element or key or past the closing bracket. It is too
// large to be inlined, so the hot loops test for an immediate comma themselves.
func (d *Decoder) more(i int, closer byte) (next int, found bool) {
	if i = d.skipShortSpace(i); d.at(i) != closer {
		if d.at(i) <= ' ' {
			i = d.skipSpace(i)
		}
		if d.at(i) == ',' {
			return d.skipShortSpace(i + 1), true
		}
		if d.at(i) != closer {
			// Under v2 the call is still running, and the next value's function reports the error.
			next = d.badDelimiter(i)
			return next, d.state == running
		}
	}
	d.depthLeft++
	return i + 1, false
}

// colon returns the offset after the colon that follows a key.
func (d *Decoder) colon(i int) int {
	if d.at(i) != ':' {
		if i = d.skipSpace(i); d.at(i) != ':' {
			return d.badDelimiter(i)
		}
	}
	return i + 1
}

// isPlainKey reports whether a key of n bytes that need no unescaping is at i, with its colon right after it.
func (d *Decoder) isPlainKey(i, n int) bool {
	return d.text.Bytes.At(i) == '"' && d.text.Bytes.U16(i+1+n) == '"'|':'<<8
}

// plainLen returns how many bytes of the string at i come before a quote, a backslash or a control character, up to scan.MaxRun.
func (d *Decoder) plainLen(i int) int { return scan.RunLength(d.text.StringSpecial, i+1) }

// skipKey validates the key at i, and returns its start and the offset after its colon.
func (d *Decoder) skipKey(i int) (start, next int) {
	if i = d.text.SkipSpace(i); d.at(i) != '"' {
		return i, d.fail()
	}
	end := d.text.NextSpecial(i+1) + 1
	if d.at(end-1) != '"' {
		end = d.skip(i)
	}
	return i, d.colon(end)
}

// skip validates one value and discards it.
func (d *Decoder) skip(i int) int {
	var end int
	switch {
	case !d.strict.isOn:
		end = d.text.Skip(d.text.SkipSpace(i), d.depthLeft)
	case d.isV2():
		return d.v2.skipValue(i)
	default:
		end = d.strict.validator.Skip(&d.text, i, d.depthLeft)
	}
	if end == 0 {
		return d.fail()
	}
	return end
}
