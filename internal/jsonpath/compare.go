package jsonpath

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/scan"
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
	ordered := func(sign int) relation { return less << (sign + 1) }
	switch kind := a.kind(); {
	case kind != b.kind():
	case kind == scan.NumberKind:
		return ordered(compareNumbers(a.text, b.text))
	case kind == scan.StringKind:
		return ordered(bytes.Compare(content(a.text), content(b.text)))
	case kind >= scan.ArrayKind && (a.at == b.at || r.haveEqualChildren(a.at, b.at)), kind < scan.ArrayKind && bytes.Equal(a.text, b.text):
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

func (r *run) haveEqualChildren(a, b int) bool {
	defer r.dropChildren(len(r.children))
	these, _ := r.listChildren(a)
	those, _ := r.listChildren(b)
	if len(these) != len(those) {
		return false
	}
	var byKey map[string]scan.Child
	if r.Text[a] == '{' {
		byKey = make(map[string]scan.Child, len(those))
		for _, c := range those {
			byKey[string(r.key(c))] = c
		}
	}
	for n, c := range these {
		other := those[n]
		if byKey != nil {
			other = byKey[string(r.key(c))]
		}
		if other.End == 0 || r.compare(r.valueOf(Node{c.Start, c.End}), r.valueOf(Node{other.Start, other.End})) != equal {
			return false
		}
	}
	return true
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

// compareNumbers is exact, since as floats two long identifiers would be equal.
func compareNumbers(a, b []byte) int {
	var roomA, roomB [32]byte
	x, y := parseDecimal(a, roomA[:0]), parseDecimal(b, roomB[:0])
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign)
	}
	return x.sign * cmp.Or(cmp.Compare(x.exponent, y.exponent), bytes.Compare(x.digits, y.digits))
}

// A decimal is sign × 0.digits × 10^exponent, with no zero at either end of the digits.
type decimal struct {
	sign     int
	exponent int64
	digits   []byte
}

// maxExponent stands for every greater one.
const maxExponent = 1e17

func parseDecimal(text, room []byte) decimal {
	d, i, inFraction := decimal{sign: 1}, 0, false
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
	if d.digits = bytes.TrimRight(room, "0"); len(d.digits) == 0 {
		return decimal{}
	}
	var written int64
	for _, c := range text[i:] {
		if scan.IsDigit(c) {
			written = min(10*written+int64(c-'0'), maxExponent)
		}
	}
	if i < len(text) && text[i+1] == '-' {
		written = -written
	}
	d.exponent += written
	return d
}
