package conformance

import (
	std "encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// These are shapes that random types and values do not reach.

func TestDepthThroughInterfacesAlone(t *testing.T) {
	type holder struct{ V any }
	var v any = 1
	for range 10001 {
		v = holder{v}
	}
	got, gotErr := json.Marshal(v)
	want, wantErr := std.Marshal(v)
	if string(got) != string(want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
		t.Errorf("got %d bytes, %v; want %d, %v", len(got), gotErr, len(want), wantErr)
	}
}

type interrupter struct{}

var interruption func()

func (*interrupter) UnmarshalJSON([]byte) error {
	interruption()
	return nil
}

func TestSyntaxErrorLeavesHiddenFieldsAlone(t *testing.T) {
	var v struct {
		mu      sync.Mutex
		hits    int
		Skipped int `json:"-"`
		N       int
		Hook    interrupter
	}
	ran := false
	interruption = func() {
		v.mu.Lock()
		v.hits, v.Skipped, ran = 1, 1, true
	}
	err := json.Unmarshal([]byte(`{"N":1,"Hook":1,`), &v)
	if err == nil || v.N != 0 || ran && (v.hits != 1 || v.Skipped != 1 || v.mu.TryLock()) {
		t.Errorf("N is %d, hits %d, Skipped %d; %v", v.N, v.hits, v.Skipped, err)
	}
}

type appender string

func (a *appender) UnmarshalText(b []byte) error {
	*a = appender(append(b, "!!!!"...))
	return nil
}

func TestUnmarshalTextCannotAppendToTheInput(t *testing.T) {
	const text = `["a",     "b"]     `
	input := []byte(text)
	if err := json.Unmarshal(input, new([]appender)); err != nil || string(input) != text {
		t.Errorf("the input became %s; %v", input, err)
	}
}

type keptKey struct{ text string }

var keptKeys []*keptKey

func (k *keptKey) UnmarshalText(b []byte) error {
	k.text, keptKeys = string(b), append(keptKeys, k)
	return nil
}

func TestKeysThatKeepTheirReceiver(t *testing.T) {
	kept := func(unmarshal func([]byte, any) error) (texts []string) {
		keptKeys = nil
		must(t, unmarshal([]byte(`{"a":1,"b":2}`), new(map[keptKey]int)))
		for _, k := range keptKeys {
			texts = append(texts, k.text)
		}
		return texts
	}
	if got, want := kept(json.Unmarshal), kept(std.Unmarshal); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type refusedKey struct{ _ int }

var errRefused = errors.New("refused")

func (*refusedKey) UnmarshalText([]byte) error { return errRefused }

func TestFailingKeysCostNothingForTheirDepth(t *testing.T) {
	if dialect.Toolchain().MethodErrorsStop() {
		t.Skip("the first failure ends decoding")
	}
	type node struct {
		N any
		M map[refusedKey]int
	}
	input := []byte(`{"N":{"M":{` + strings.Repeat(`"k":1,`, 2000) + `"k":1}}}`)
	if n := testing.AllocsPerRun(2, func() { _ = json.Unmarshal(input, &node{N: new(node)}) }); n > 1000 {
		t.Errorf("%v allocations", n)
	}
}

type recovering struct{}

func (recovering) MarshalWire(w *wire.Writer) {
	defer func() { _ = recover() }()
	w.Int(1)
	w.Int(2)
}

func TestWireMethodCannotRecoverFromMisuse(t *testing.T) {
	if out, err := json.Append([]byte("x"), recovering{}, 0); err == nil || string(out) != "x" {
		t.Errorf("got %s, %v", out, err)
	}
}

var errShared = &json.UnmarshalTypeError{Value: "shared", Type: reflect.TypeFor[int]()}

type sharing struct{}

func (*sharing) UnmarshalJSON([]byte) error { return errShared }

// Such an error is not on the heap, where the table of methods' errors expects most to be.
func TestMethodMayReturnAGlobalError(t *testing.T) {
	if err := json.Unmarshal([]byte("[1]"), new([]sharing)); !errors.Is(err, errShared) {
		t.Errorf("got %v", err)
	}
}

type circularError struct{}

func (circularError) Error() string   { return "circular" }
func (e circularError) Unwrap() error { return e }

// returning gives its error after it has overwritten the bytes that it was given.
type returning struct{ err error }

func (r *returning) UnmarshalJSON(b []byte) error {
	copy(b, b[1:])
	return r.err
}

func TestMethodsErrorIsPassedOnUntouched(t *testing.T) {
	for _, want := range []error{errRefused, circularError{}, (*fs.PathError)(nil)} {
		if jsonversion.V2 && want != errRefused { //nolint:errorlint // that encoding/json unwraps them itself
			continue
		}
		v := struct{ A *returning }{&returning{want}}
		top, nested := json.Unmarshal([]byte(`"abc"`), v.A), json.Unmarshal([]byte(`{"A":"abc"}`), &v)
		if top != want || nested != want { //nolint:errorlint // identity is the point
			t.Errorf("got %T and %T, want %T", top, nested, want)
		}
	}
}

type spoiling struct{}

func (*spoiling) UnmarshalJSON(b []byte) error { return (&returning{errRefused}).UnmarshalJSON(b) }

func TestMethodThatSpoilsItsBytesCausesNoSyntaxError(t *testing.T) {
	var got []spoiling
	if err := json.Unmarshal([]byte(`["abc"]`), &got); !errors.Is(err, errRefused) || len(got) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}
