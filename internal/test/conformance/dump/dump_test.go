package dump_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
)

func TestValuesThatDiffer(t *testing.T) {
	type hidden struct{ n int }
	instant := time.Unix(1e9, 0)
	for _, pair := range [][2]any{
		{[]int(nil), []int{}},
		{[]byte(nil), []byte{}},
		{map[int]int(nil), map[int]int{}},
		{0.0, math.Copysign(0, -1)},
		{[]any{1}, []any{1.0}},
		{[]any{"1"}, []any{json.Number("1")}},
		{[]any{nil}, []any{(*int)(nil)}},
		{[]string{"a b"}, []string{"a", "b"}},
		{"\xff", "\ufffd"},
		{new(1), new(2)},
		{hidden{1}, hidden{2}},
		{instant.UTC(), instant.In(time.FixedZone("", 0))},
	} {
		if text := dump.Value(pair[0]); text == dump.Value(pair[1]) {
			t.Errorf("%#v and %#v both print as %s", pair[0], pair[1], text)
		}
	}
}

func TestEqualValuesPrintAlike(t *testing.T) {
	build := func() any {
		m := map[string]any{"nan": math.NaN(), "pointer": new(3), "list": []int{1}}
		m["self"] = m
		return m
	}
	if first, second := dump.Value(build()), dump.Value(build()); first != second {
		t.Error(dump.Contrast(first, second))
	}
}

func TestErrorsThatDiffer(t *testing.T) {
	wrap := func(err error) error { return fmt.Errorf("outer: %w", err) }
	for _, pair := range [][2]error{
		{nil, errors.New("no error")},
		{io.EOF, errors.New("EOF")},
		{&json.SyntaxError{}, errors.New("")},
		{&json.SyntaxError{Offset: 1}, &json.SyntaxError{Offset: 2}},
		{wrap(&json.SyntaxError{Offset: 1}), wrap(&json.SyntaxError{Offset: 2})},
		{errors.Join(io.EOF), errors.Join(errors.New("EOF"))},
		{&json.UnsupportedValueError{}, &json.UnsupportedValueError{Value: reflect.ValueOf(1)}},
	} {
		if text := dump.Error(pair[0]); text == dump.Error(pair[1]) {
			t.Errorf("%#v and %#v both print as %s", pair[0], pair[1], text)
		}
	}
}

func TestContrastFindsALateDifference(t *testing.T) {
	long := strings.Repeat("-", 5000)
	report := dump.Contrast(long+"left"+long, long+"right"+long)
	if !strings.Contains(report, "left") || !strings.Contains(report, "right") || len(report) > 2000 {
		t.Error(report)
	}
}
