//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/briskjson/json"
)

type locator struct{ depth int }

func (l *locator) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	l.depth = d.StackDepth()
	return d.SkipValue()
}

func (locator) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.Int(int64(e.StackDepth())))
}

func TestDifferenceHooksDoNotSeeTheEnclosingDocument(t *testing.T) {
	var v [][][]locator
	if err := json.Unmarshal([]byte(`[[[0]]]`), &v); err != nil || v[0][0][0].depth != 0 {
		t.Errorf("got %v, %v", v, err)
	}
	if out, err := json.Marshal(v); err != nil || string(out) != `[[[0]]]` {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestDifferenceEmptyStructEscapesTheDepthLimit(t *testing.T) {
	var v any = struct{}{}
	for range 10000 {
		v = []any{v}
	}
	if _, err := json.Marshal(v); err != nil {
		t.Error(err)
	}
}

// resuming reports io.EOF once, between its two parts.
type resuming struct{ parts []io.Reader }

func (r *resuming) Read(b []byte) (int, error) {
	n, err := r.parts[0].Read(b)
	if err != nil && len(r.parts) > 1 {
		r.parts = r.parts[1:]
	}
	return n, err
}

func TestDifferencePassingEOFEndsTheValue(t *testing.T) {
	r := &resuming{[]io.Reader{strings.NewReader(`[1`), iotest.OneByteReader(strings.NewReader(`,2]`))}}
	if err := json.NewDecoder(r).Decode(new(any)); err != io.ErrUnexpectedEOF { //nolint:errorlint // the sentinel itself
		t.Errorf("got %v", err)
	}
}

func TestDifferenceFormatErrorKeepsItsPlace(t *testing.T) {
	var v struct {
		Inner struct {
			B []byte `json:",format:hex"`
		}
		A, C int
	}
	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal([]byte(`{"Inner":{"A":1},"C":2}`), &v); !errors.As(err, &mismatch) || mismatch.Offset != 10 || v.A != 0 || v.C != 2 {
		t.Errorf("got %+v, %v", v, err)
	}
}

type rereading struct{ N int }

func (r *rereading) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	return cmp.Or(err, json.Unmarshal(value, &struct{ N *int }{&r.N}))
}

func TestDifferenceHookErrorsMayBePlaced(t *testing.T) {
	var mismatch *json.UnmarshalTypeError
	err := json.Unmarshal([]byte(`[{"N":""}]`), new([]rereading))
	if !errors.As(err, &mismatch) || mismatch.Field != "0.N" || mismatch.Offset != 8 {
		t.Errorf("got %#v", err)
	}
}

func TestDifferenceSpoiltRawFallbackKeepsItsPlace(t *testing.T) {
	v := struct {
		Rest json.RawMessage `json:",embed"`
		A, B int
	}{Rest: json.RawMessage("1")}
	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal([]byte(`{"x":"A","B":2}`), &v); !errors.As(err, &mismatch) || mismatch.Field != "x" || v.B != 2 {
		t.Errorf("got %+v, %v", v, err)
	}
}

type greedy struct{ second error }

func (g *greedy) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	g.second = cmp.Or(d.SkipValue(), d.SkipValue())
	return g.second
}

func TestDifferenceHooksCannotReachTheirNeighbours(t *testing.T) {
	var v [3]greedy
	if err := json.Unmarshal([]byte(`[1,2,3]`), &v); err == nil || v != [3]greedy{{io.EOF}, {io.EOF}, {io.EOF}} {
		t.Errorf("got %v, %v", v, err)
	}
}
