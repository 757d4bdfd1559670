package jsonpath

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A relation is the outcome of comparing two values. Only numbers and strings have an order.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered
)

// comparisons lists the operators, and the relations for which each is true. "<=" must come before "<" for the parser.
var comparisons = [...]struct {
	operator string
	holds    relation
}{{"==", equal}, {"!=", ^equal}, {"<=", less | equal}, {">=", greater | equal}, {"<", less}, {">", greater}}

func (r result) kind() uint8 {
	if r.text == nil {
		return scan.NoKind
	}
	return scan.KindOf(r.text[0])
}

func (e *evaluator) compare(a, b result) relation {
	switch kind := a.kind(); {
	case kind != b.kind():
	case kind == scan.NumberKind, kind == scan.StringKind:
		var bufA, bufB [32]byte
		x, y := a.decode(bufA[:0]), b.decode(bufB[:0])
		if x.isOutOfRange || y.isOutOfRange {
			e.fail(errExponent)
		}
		return less << (x.compare(y) + 1) // less, equal or greater
	case kind == scan.ArrayKind, kind == scan.ObjectKind:
		if e.identity(a) == e.identity(b) {
			return equal
		}
	case bytes.Equal(a.text, b.text):
		return equal
	}
	return unordered
}

// Unquote returns the content of a JSON string, without a copy if it needs no decoding.
func Unquote(quoted []byte) []byte {
	if inner := quoted[1 : len(quoted)-1]; bytes.IndexByte(inner, '\\') < 0 && utf8.Valid(inner) {
		return inner
	}
	return scan.AppendUnquoted(nil, quoted)
}

// identity returns a number that two values share exactly if they are equal. For an array or object it is derived from
// those of the children, and kept, so that all comparisons together read the document only once.
func (e *evaluator) identity(v result) uint64 {
	switch v.kind() {
	case scan.NumberKind, scan.StringKind:
		s := v.decode(nil)
		if s.isOutOfRange {
			e.fail(errExponent)
		}
		return e.intern(append(binary.AppendVarint([]byte{v.kind(), byte(s.sign)}, s.exponent), s.text...))
	case scan.NullKind, scan.BoolKind:
		return e.intern(v.text)
	}
	if id, known := e.identities[v.at]; known {
		return id
	}
	defer e.dropChildren(len(e.children))
	children, _ := e.listChildren(v.at)
	pairs := make([][2]uint64, len(children))
	for n, c := range children {
		pairs[n] = [2]uint64{uint64(n), e.identity(e.valueOf(Node{c.Start, c.End}))}
		if v.kind() == scan.ObjectKind {
			pairs[n][0] = e.identity(e.valueOf(Node{c.Key, c.KeyEnd}))
		}
	}
	slices.SortFunc(pairs, func(a, b [2]uint64) int { return cmp.Compare(a[0], b[0]) })
	form := []byte{v.kind()}
	for _, pair := range pairs {
		form = binary.AppendUvarint(binary.AppendUvarint(form, pair[0]), pair[1])
	}
	id := e.intern(form)
	store(&e.identities, v.at, id)
	return id
}

// intern returns a number for each distinct string of bytes.
func (e *evaluator) intern(form []byte) uint64 {
	id, known := e.interned[string(form)]
	if !known {
		id = uint64(len(e.interned))
		store(&e.interned, string(form), id)
	}
	return id
}

func (e *evaluator) length(v result) result {
	switch v.kind() {
	case scan.StringKind:
		return fromInt(int64(utf8.RuneCount(Unquote(v.text))))
	case scan.ArrayKind, scan.ObjectKind:
		defer e.dropChildren(len(e.children))
		children, _ := e.listChildren(v.at)
		return fromInt(int64(len(children)))
	}
	return result{}
}

// A scalar is a string or a number in a form that is easy to compare. A number is sign × 0.text × 10^exponent, with no
// zero at either end of text. That is exact, whereas two long identifiers could be equal as floats. A string has its
// content in text, and the sign 1.
type scalar struct {
	sign     int
	exponent int64
	text     []byte
	// isOutOfRange says that the exponent is too long to hold.
	isOutOfRange bool
}

func (a scalar) compare(b scalar) int {
	if a.sign != b.sign {
		return cmp.Compare(a.sign, b.sign)
	}
	return a.sign * cmp.Or(cmp.Compare(a.exponent, b.exponent), bytes.Compare(a.text, b.text))
}

// decode returns a string or number as a scalar. It may put the digits of a number in buf.
func (r result) decode(buf []byte) scalar {
	switch {
	case r.decoded != nil:
		return *r.decoded
	case r.kind() == scan.NumberKind:
		return parseDecimal(r.text, buf)
	case r.kind() == scan.StringKind:
		return scalar{sign: 1, text: Unquote(r.text)}
	}
	return scalar{}
}

// withDecoded returns r with its decoded form, for a value that will be compared many times.
func (r result) withDecoded() result {
	r.decoded = new(r.decode(nil))
	return r
}

// maxExponent is the greatest exponent that can be compared. It leaves space in an int64 for one more digit.
const maxExponent = 1e17

var errExponent = errors.New("a number whose exponent is beyond ±10¹⁷ cannot be compared")

// parseDecimal converts a valid JSON number, and appends its digits to buf.
func parseDecimal(text, buf []byte) scalar {
	d, i, inFraction := scalar{sign: 1}, 0, false
	for ; i < len(text) && text[i]|0x20 != 'e'; i++ {
		switch c := text[i]; {
		case c == '-':
			d.sign = -1
		case c == '.':
			inFraction = true
		case c == '0' && len(buf) == 0:
			if inFraction {
				d.exponent--
			}
		default:
			buf = append(buf, c)
			if !inFraction {
				d.exponent++
			}
		}
	}
	d.text = bytes.TrimRight(buf, "0")
	if len(d.text) == 0 {
		return scalar{}
	}
	var written int64
	for _, c := range text[i:] {
		if scan.IsDigit(c) {
			written = min(10*written+int64(c-'0'), maxExponent+1)
		}
	}
	d.isOutOfRange = written > maxExponent
	if i < len(text) && text[i+1] == '-' {
		written = -written
	}
	d.exponent += written
	return d
}

// CanonicalNumber returns a text that two valid JSON numbers share exactly if they are equal, whatever their exponents.
func CanonicalNumber(text []byte) string {
	var buf [32]byte
	d := parseDecimal(text, buf[:0])
	form := append(d.text, "-0+"[d.sign+1])
	if !d.isOutOfRange {
		return string(strconv.AppendInt(form, d.exponent, 10))
	}
	// parseDecimal has taken the written exponent to be maxExponent+1. What it has added to that for the place of the
	// point is now carried into the written digits. It is too small to change their sign.
	carry := d.exponent
	if carry < 0 {
		form, carry = append(form, '-'), -carry
	}
	carry -= maxExponent + 1
	digits := append([]byte{'0'}, text[bytes.LastIndexAny(text, "eE+-")+1:]...)
	for i := len(digits) - 1; carry != 0; i-- {
		sum := carry + int64(digits[i]-'0')
		digit := (sum%10 + 10) % 10
		digits[i], carry = '0'+byte(digit), (sum-digit)/10
	}
	return string(append(form, bytes.TrimLeft(digits, "0")...))
}
