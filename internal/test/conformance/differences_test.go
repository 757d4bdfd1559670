package conformance

import (
	"bytes"
	"encoding"
	std "encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/json"
)

// Each test here pins one entry of docs/compatibility.md.

type endless *endless

type secret struct{ N int }

func (secret) MarshalJSON() ([]byte, error) { return []byte(`"hidden"`), nil }

type otherSecret struct{}

func (otherSecret) MarshalJSON() ([]byte, error) { return nil, nil }

type plainSecret struct{ N int }

type ring struct{ *RingLink }

// RingLink is exported so that ring's field is.
type RingLink struct{ Next ring }

func TestDifferenceCrashesBecomeErrors(t *testing.T) {
	var self, first, second any
	self, first, second = &self, &second, &first
	var loop endless
	loop = &loop
	type link struct{ Next *link }
	var chain *link
	for range 600_000 {
		chain = &link{chain}
	}
	ringLink := new(RingLink)
	ringLink.Next = ring{ringLink}
	for name, v := range map[string]any{
		"cycle through an embedded pointer":    ringLink.Next,
		"interface that holds its own address": self, "pointer to itself": loop, "long chain": chain,
		"nil interface key": map[encoding.TextMarshaler]int{nil: 1},
	} {
		if _, err := json.Marshal(v); err == nil {
			t.Errorf("%s: Marshal gave no error", name)
		}
	}

	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal([]byte(`1`), new(endless)); !errors.As(err, &mismatch) {
		t.Errorf("pointer that leads only to pointers: %v", err)
	}
	if err := json.Unmarshal([]byte(`1`), &first); err != nil || first != 1.0 && second != 1.0 {
		t.Errorf("two interfaces that hold each other's address: %v", err)
	}
	var named struct {
		*plainSecret `json:"s"`
	}
	if err := json.Unmarshal([]byte(`{"s":{"N":1}}`), &named); err == nil {
		t.Error("nil pointer to an unexported struct: no error")
	}
}

func TestDifferenceUnexportedMarshalerDoesNotPanic(t *testing.T) {
	out, err := json.Marshal(struct {
		secret      `json:"s"`
		otherSecret `json:"-"`
	}{secret: secret{1}})
	if want := map[bool]string{false: `{"s":{"N":1}}`, true: `{}`}[jsonversion.V2]; err != nil || string(out) != want {
		t.Errorf("got %s, %v; want %s", out, err, want)
	}
}

func TestDifferenceIndentEnds(t *testing.T) {
	var out bytes.Buffer
	if err := json.Indent(&out, []byte("[1]\n   "), ">", ""); err != nil || !strings.HasPrefix(out.String(), "[\n>1\n>]\n") {
		t.Errorf("got %q, %v", &out, err)
	}
	if err := json.Indent(&out, []byte("[1\n   "), ">", ""); err == nil {
		t.Error("cut-off input gave no error")
	}
}

type eager struct{ _ byte }

var eagerCalls []string

func (*eager) UnmarshalJSON(b []byte) error {
	eagerCalls = append(eagerCalls, string(b))
	return nil
}

func TestDifferenceMethodMayRunBeforeSyntaxError(t *testing.T) {
	eagerCalls = nil
	var v []eager
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(`[{"a":1}, {"b":]`), &v); !errors.As(err, &syntax) || v != nil {
		t.Errorf("got %v, %v", v, err)
	}
	if mem.Unsafe && !reflect.DeepEqual(eagerCalls, []string{`{"a":1}`}) {
		t.Errorf("the method saw %q, want only the valid value", eagerCalls)
	}
}

func TestDifferenceSharedChunksDoNotOverlap(t *testing.T) {
	type value struct {
		A, B []int32
		P, Q *int32
		S, T *string
		U    string
	}
	input := `{"A":[1,2,3],"B":[4],"P":5,"Q":6,"S":"s","T":"t","U":"` + strings.Repeat("u", 190) + `"}`
	var got, want value
	if err := errors.Join(json.Unmarshal([]byte(input), &got), std.Unmarshal([]byte(input), &want)); err != nil {
		t.Fatal(err)
	}
	if cap(got.A) != len(got.A) {
		t.Errorf("capacity %d for %d elements", cap(got.A), len(got.A))
	}
	for _, v := range []*value{&got, &want} {
		v.A, v.B, *v.P, *v.S = append(v.A, -1, -1), append(v.B, -1, -1), -1, "changed"
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("changing some values changed others: %+v", got)
	}
}

func TestDifferenceStreamTypesAreOurOwn(t *testing.T) {
	if reflect.TypeFor[json.Decoder]() == reflect.TypeFor[std.Decoder]() || reflect.TypeFor[json.Encoder]() == reflect.TypeFor[std.Encoder]() {
		t.Error("the docs say that Decoder and Encoder are not the standard types")
	}
}

type meddling struct{ _ byte }

var meddle func()

func (*meddling) UnmarshalJSON([]byte) error {
	meddle()
	return nil
}

func TestDifferencePanicLosesEarlierElements(t *testing.T) {
	var v []*meddling
	meddle = func() { panic("meddled") }
	if !panics(func() { _ = json.Unmarshal([]byte(`[null,null,0]`), &v) }) || len(v) > 1 {
		t.Errorf("got %d elements", len(v))
	}
}
