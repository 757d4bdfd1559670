package jsonpath

import (
	"errors"
	"reflect"
	"testing"
)

func TestParseDecimal(t *testing.T) {
	for text, want := range map[string]scalar{
		"0":       {},
		"-0.0e7":  {},
		"120":     {sign: 1, exponent: 3, text: []byte("12")},
		"-0.0012": {sign: -1, exponent: -2, text: []byte("12")},
		"10.5E+2": {sign: 1, exponent: 4, text: []byte("105")},
		"1e-400":  {sign: 1, exponent: -399, text: []byte("1")},
	} {
		if got := parseDecimal([]byte(text), nil); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

// compareTexts compares two values of one document.
func compareTexts(a, b string) (relation, error) {
	e := evaluatorFor(a + " " + b)
	got := e.compare(e.valueOf(Node{0, len(a)}), e.valueOf(Node{len(a) + 1, len(e.Text)}))
	return got, e.err
}

func TestEvaluatorCompare(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want relation
	}{
		{"1", "10e-1", equal}, {"-0", "0", equal}, {"-2", "-1", less}, {"10", "9", greater},
		{"9007199254740992", "9007199254740993", less},
		{`"a"`, `"\u0061"`, equal}, {`"a"`, `"ab"`, less}, {`"é"`, `"z"`, greater},
		{"null", "null", equal}, {"false", "true", unordered}, {"1", `"1"`, unordered},
		{"[1,[2]]", "[1.0, [2]]", equal}, {"[1,2]", "[2,1]", unordered}, {"[[]]", "[{}]", unordered},
		{`{"a":1,"b":2}`, `{"b":2,"a":0,"a":1}`, equal}, {`{"a":1}`, `{"b":1}`, unordered},
	} {
		if got, err := compareTexts(c.a, c.b); got != c.want || err != nil {
			t.Errorf("%s and %s: got %b and %v, want %b", c.a, c.b, got, err, c.want)
		}
	}
	if got := evaluatorFor("").compare(result{}, result{}); got != equal {
		t.Errorf("Nothing and Nothing: got %b", got)
	}
	if _, err := compareTexts("1", "1e100000000000000001"); !errors.Is(err, errExponent) {
		t.Errorf("a huge exponent: got %v", err)
	}
}

func TestEvaluatorLength(t *testing.T) {
	for text, want := range map[string]string{`"é\u00e9\ud83d\ude00"`: "3", "[[1,2],3]": "2", `{"a":1,"a":2}`: "1", "12": "", "null": ""} {
		e := evaluatorFor(text)
		if got := e.length(e.valueOf(Node{0, len(text)})); string(got.text) != want {
			t.Errorf("%s: got %q, want %q", text, got.text, want)
		}
	}
}
