package jsonpath

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A relation is what holds between two values. Only numbers and strings have an order.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered
)

// comparisons has each operator before those that it starts with.
var comparisons = [...]struct {
	operator string
	holds    relation
}{{"==", equal}, {"!=", ^equal}, {"<=", less | equal}, {">=", greater | equal}, {"<", less}, {">", greater}}

func (o outcome) kind() uint8 {
	if o.text == nil {
		return scan.NoKind
	}
	return scan.KindOf(o.text[0])
}

func (r *run) compare(a, b outcome) relation {
	switch kind := a.kind(); {
	case kind != b.kind():
	case kind == scan.NumberKind, kind == scan.StringKind:
		var roomA, roomB [32]byte
		x, y := a.decode(roomA[:0]), b.decode(roomB[:0])
		if x.isOutOfRange || y.isOutOfRange {
			r.fail(errExponent)
		}
		return less << (x.compare(y) + 1)
	case kind == scan.ArrayKind, kind == scan.ObjectKind:
		if r.identity(a) == r.identity(b) {
			return equal
		}
	case bytes.Equal(a.text, b.text):
		return equal
	}
	return unordered
}

// content returns what a string decodes to, in place if it can.
func content(quoted []byte) []byte {
	if inner := quoted[1 : len(quoted)-1]; bytes.IndexByte(inner, '\\') < 0 && utf8.Valid(inner) {
		return inner
	}
	return scan.AppendUnquoted(nil, quoted)
}

// identity returns a number that equal values share. It is made from those of the children, and kept
// for each array and object, so that all comparisons together read a document only once.
func (r *run) identity(v outcome) uint64 {
	switch v.kind() {
	case scan.NumberKind, scan.StringKind:
		s := v.decode(nil)
		if s.isOutOfRange {
			r.fail(errExponent)
		}
		return r.intern(append(binary.AppendVarint([]byte{v.kind(), byte(s.sign)}, s.exponent), s.text...))
	case scan.NullKind, scan.BoolKind:
		return r.intern(v.text)
	}
	if id, known := r.identities[v.at]; known {
		return id
	}
	defer r.dropChildren(len(r.children))
	children, _ := r.listChildren(v.at)
	pairs := make([][2]uint64, len(children))
	for n, c := range children {
		pairs[n] = [2]uint64{uint64(n), r.identity(r.valueOf(Node{c.Start, c.End}))}
		if v.kind() == scan.ObjectKind {
			pairs[n][0] = r.identity(r.valueOf(Node{c.Key, c.KeyEnd}))
		}
	}
	slices.SortFunc(pairs, func(a, b [2]uint64) int { return cmp.Compare(a[0], b[0]) })
	form := []byte{v.kind()}
	for _, pair := range pairs {
		form = binary.AppendUvarint(binary.AppendUvarint(form, pair[0]), pair[1])
	}
	id := r.intern(form)
	store(&r.identities, v.at, id)
	return id
}

func (r *run) intern(form []byte) uint64 {
	id, known := r.forms[string(form)]
	if !known {
		id = uint64(len(r.forms))
		store(&r.forms, string(form), id)
	}
	return id
}

func (r *run) length(v outcome) outcome {
	switch v.kind() {
	case scan.StringKind:
		return number(int64(utf8.RuneCount(content(v.text))))
	case scan.ArrayKind, scan.ObjectKind:
		defer r.dropChildren(len(r.children))
		children, _ := r.listChildren(v.at)
		return number(int64(len(children)))
	}
	return outcome{}
}

// A scalar is a string or a number, ready to compare. A number is sign × 0.text × 10^exponent, with no zero at
// either end of the text. That is exact, whereas as floats two long identifiers would be equal.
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

// decode may build the digits of a number in room.
func (o outcome) decode(room []byte) scalar {
	switch {
	case o.decoded != nil:
		return *o.decoded
	case o.kind() == scan.NumberKind:
		return parseDecimal(o.text, room)
	case o.kind() == scan.StringKind:
		return scalar{sign: 1, text: content(o.text)}
	}
	return scalar{}
}

// prepared returns o for many comparisons.
func (o outcome) prepared() outcome {
	o.decoded = new(o.decode(nil))
	return o
}

// maxExponent is the greatest that can be written. It leaves room in an int64 for one more digit.
const maxExponent = 1e17

var errExponent = errors.New("a number whose exponent is beyond ±10¹⁷ cannot be compared")

func parseDecimal(text, room []byte) scalar {
	d, i, inFraction := scalar{sign: 1}, 0, false
	for ; i < len(text) && text[i]|0x20 != 'e'; i++ {
		switch c := text[i]; {
		case c == '-':
			d.sign = -1
		case c == '.':
			inFraction = true
		case c == '0' && len(room) == 0:
			if inFraction {
				d.exponent--
			}
		default:
			if room = append(room, c); !inFraction {
				d.exponent++
			}
		}
	}
	if d.text = bytes.TrimRight(room, "0"); len(d.text) == 0 {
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
