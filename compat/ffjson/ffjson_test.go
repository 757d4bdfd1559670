package ffjson_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/briskcode"
	"github.com/briskjson/briskjson/compat/ffjson"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/json"
)

// verbatim writes itself as it is.
type verbatim string

func (v verbatim) MarshalJSONBuf(buf fflib.EncodingBuffer) error {
	_, err := buf.WriteString(string(v))
	return err
}

type plain struct{ N int }

// marked has the method of a generated type, and leaves the work to the engine.
type marked struct{ N int }

var markedFile = briskcode.File{Name: "marked_briskjson.go"}

func (*marked) BriskJSON(*marked) briskcode.Codec { return briskcode.Codec{File: &markedFile} }

func Example() {
	data, err := ffjson.Marshal(map[string]int{"cups": 2})
	fmt.Println(string(data), err)
	ffjson.Pool(data)
	// Output: {"cups":2} <nil>
}

func TestFastForms(t *testing.T) {
	type embedder struct{ marked }
	for v, fast := range map[any]bool{new(marked): true, new(plain): false, new(embedder): false, nil: false} {
		_, marshaled := ffjson.MarshalFast(v)
		for _, err := range []error{
			marshaled,
			ffjson.NewEncoder(new(bytes.Buffer)).EncodeFast(v),
			ffjson.UnmarshalFast([]byte(`{"N":1}`), v),
			ffjson.NewDecoder().DecodeFast([]byte(`{"N":1}`), v),
		} {
			if fast && err != nil || !fast && !strings.Contains(fmt.Sprint(err), "not available for type") {
				t.Errorf("%T: %v", v, err)
			}
		}
	}
}

func TestMarshalJSONBuf(t *testing.T) {
	for v, want := range map[any]string{verbatim(`{ "a":1}`): `{ "a":1}`, (*verbatim)(nil): "null"} {
		if got, err := ffjson.MarshalFast(v); string(got) != want || err != nil {
			t.Errorf("got %q, %v, want %s", got, err, want)
		}
	}
	var syntax *json.SyntaxError
	if got, err := ffjson.Marshal(verbatim("NaN")); !errors.As(err, &syntax) {
		t.Errorf("got %q, %v, want a syntax error", got, err)
	}
}

func TestEncoderEndsOnlyPlainValuesWithNewline(t *testing.T) {
	var out bytes.Buffer
	enc := ffjson.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	for _, v := range []any{verbatim("[1]"), verbatim("[2]"), "<"} {
		if err := enc.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
	if want := "[1][2]\"<\"\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestDecodeReader(t *testing.T) {
	const two = `{"N":1} {"N":2}`
	var p plain
	if err := ffjson.NewDecoder().DecodeReader(strings.NewReader(two), &p); p.N != 1 || err != nil {
		t.Errorf("got %v, %v", p, err)
	}
	if err := ffjson.NewDecoder().DecodeReader(strings.NewReader(two), new(marked)); err == nil {
		t.Error("a generated type took trailing data")
	}
}

func TestPoolReusesOnlyWhatItIsGiven(t *testing.T) {
	kept, _ := ffjson.Marshal("kept")
	reused := false
	for range 100 {
		first, _ := ffjson.Marshal("aaaa")
		ffjson.Pool(first)
		second, _ := ffjson.Marshal("bbbb")
		reused = reused || &first[0] == &second[0]
	}
	if !reused || string(kept) != `"kept"` {
		t.Errorf("reused is %v, and the kept result is %s", reused, kept)
	}
}

type lengths map[string]int

func (l lengths) UnmarshalJSON(data []byte) error {
	l[string(data)] = len(data)
	return nil
}

func TestUnmarshalerOfMapType(t *testing.T) {
	l := lengths{}
	if err := ffjson.Unmarshal([]byte(`[1]`), l); err != nil || l["[1]"] != 3 {
		t.Errorf("got %v, %v", l, err)
	}
	if err := ffjson.Unmarshal([]byte(`[`), l); err == nil || len(l) != 1 {
		t.Errorf("bad syntax gave %v, %v", l, err)
	}
}
