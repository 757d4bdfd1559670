package query

import "github.com/briskjson/briskjson/internal/jsonpath"

// equal compares a value of the document, which is in parent, with one of the patch. It opens both, so testing a value
// again takes only as long as reading want, however much space and however many repeated keys that value has.
func (t *tree) equal(got, want *value, parent *container) bool {
	switch kind := got.kind(); {
	case kind != want.kind():
		return false
	case kind == Number:
		return t.canonicalNumber(got) == t.canonicalNumber(want)
	case kind == String:
		return got.source.unquote(got.start, got.end) == want.source.unquote(want.start, want.end)
	case kind == Null, kind == Bool:
		return got.text() == want.text()
	}
	a, b := t.open(got, parent), t.open(want, nil)
	switch {
	case t.err != nil:
		return false
	case a.isObject:
		return t.equalMembers(a, b)
	case a.length != b.length:
		return false
	}
	for x, y := a.first, b.first; x != nil; x, y = x.next, y.next {
		if !t.equal(&x.value, &y.value, a) {
			return false
		}
	}
	return true
}

func (t *tree) equalMembers(got, want *container) bool {
	want.removeRepeats()
	for m := want.first; m != nil; m = m.next {
		if found := got.member(m.key); found == nil || !t.equal(&found.value, &m.value, got) {
			return false
		}
	}
	// Any further members must be repetitions.
	return got.length == want.length || len(got.keyIndex()) == want.length
}

// maxRereadNumber is the length up to which reading a number again is cheaper than a map. A longer one is read only
// once, because it may be mostly zeros, and so pass any number of short tests.
const maxRereadNumber = 64

func (t *tree) canonicalNumber(v *value) string {
	text := v.bytes()
	if len(text) <= maxRereadNumber {
		return jsonpath.CanonicalNumber(text)
	}
	if t.longNumbers == nil {
		t.longNumbers = map[*byte]string{}
	}
	if t.longNumbers[&text[0]] == "" {
		t.longNumbers[&text[0]] = jsonpath.CanonicalNumber(text)
	}
	return t.longNumbers[&text[0]]
}
