package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// newEncoder returns an Encoder that no other test has used.
func newEncoder() *Encoder {
	e := encoders.New().(*Encoder)
	e.engine, e.escapes = StandardEngine, scan.PlainEscapes
	return e
}

// checkRun compares the output and the error of Run with those of encoding/json.
func checkRun(t *testing.T, e *Encoder, v any) {
	t.Helper()
	want, wantErr := json.Marshal(v)
	got, err := Run(e, v, Standard)
	if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Errorf("%T:\ngot  %.300s, %.300v\nwant %.300s, %.300v", v, got, err, want, wantErr)
	}
}

func checkMarshal(t *testing.T, values ...any) {
	t.Helper()
	for _, v := range values {
		checkRun(t, newEncoder(), v)
	}
}

type failing struct{}

func (failing) MarshalText() ([]byte, error) { return nil, io.ErrClosedPipe }

// literal is its own JSON.
type literal string

func (l literal) MarshalJSON() ([]byte, error) { return []byte(l), nil }

// One Encoder takes every sample twice, so what it remembers of the last type is both used and replaced.
func TestSamples(t *testing.T) {
	e := newEncoder()
	for _, sample := range samples {
		checkRun(t, e, sample.value)
		checkRun(t, e, sample.value)
	}
}

func TestScalars(t *testing.T) {
	type celsius float32
	type quoted struct {
		S string        `json:",string"`
		F float64       `json:",string"`
		N json.Number   `json:",string"`
		D time.Duration `json:",string"`
	}
	far := time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
	checkMarshal(t,
		int8(-128), int16(-1), int32(-1), int64(math.MinInt64), uint(1), uint8(255), uint16(65535), uint32(math.MaxUint32), uint64(math.MaxUint64), uintptr(7),
		float32(0.1), math.NaN(), celsius(math.Inf(-1)), json.Number(""), json.Number("1x"), far, &far, []byte(nil), [2]byte{1},
		quoted{S: `<"`, F: 1.5, N: "2", D: 3}, quoted{F: math.Inf(1)}, quoted{N: "x"}, make(chan int),
	)
	var unsupported *json.UnsupportedValueError
	if _, err := Marshal(celsius(math.NaN()), Standard); !errors.As(err, &unsupported) || unsupported.Value.Type() != reflect.TypeFor[celsius]() {
		t.Errorf("the error %v does not hold the value with its own type", err)
	}
}

func TestMethods(t *testing.T) {
	checkMarshal(t,
		literal(` { "a" : "<" } `), literal(`"<"`), literal("01"), new(literal("{")), failing{}, &failing{}, new(json.RawMessage("[")),
		literal("null"), literal("false"), literal("nul"), literal("true "), literal("{}"), literal("{]"),
		[]json.Marshaler{nil, literal("1")}, []encoding.TextMarshaler{failing{}},
	)
}

func TestIsLastOutputComparesTheBytes(t *testing.T) {
	if _, err := Marshal([]int{1, 2}, Standard); err != nil {
		t.Fatal(err)
	}
	if newEncoder().isLastOutput([]byte("[1,,]")) {
		t.Error("other bytes of the same length pass for the last output")
	}
	out, _ := Marshal([]string{"<"}, 0)
	if newEncoder().isLastOutput(out) {
		t.Error("output that is not escaped for HTML would be copied as it is")
	}
}

// remarshaled is written by a call of its own.
type remarshaled struct{ value any }

func (r remarshaled) MarshalJSON() ([]byte, error) { return Marshal(r.value, Standard) }

func TestIsLastOutputOfALargeValue(t *testing.T) {
	long := strings.Repeat("x", 2*maxOwnBuffer)
	out, _ := Marshal([]string{long}, Standard)
	if out[len(out)/2] = '<'; newEncoder().isLastOutput(out) {
		t.Error("other bytes of the same length pass for the last output")
	}
	// This call overwrites the buffer in which the last has left an output of the same length.
	if out, _ = Marshal([]string{"<" + long[1:]}, 0); newEncoder().isLastOutput(out) {
		t.Error("output that is not escaped for HTML would be copied as it is")
	}
	// The race detector makes pools drop some of what they are given.
	found := false
	for try := 0; try < 20 && !found; try++ {
		out, _ = Marshal([]string{long}, Standard)
		found = newEncoder().isLastOutput(out)
	}
	if !found {
		t.Error("the output is never recognised")
	}
	// Each call stays within the limit on nesting, but their outputs together do not.
	var deep any
	for level := range scan.MaxDepth + 100 {
		if deep = []any{deep}; level%50 == 0 {
			deep = remarshaled{deep}
		}
	}
	if _, err := Marshal(deep, Standard); err == nil {
		t.Error("a method's result may nest deeper than the limit")
	}
}

func TestMarshalForStandard(t *testing.T) {
	v := struct {
		Plain  string
		Quoted string `json:",string"`
	}{"<", "<"}
	if got, _ := MarshalForStandard(v); string(got) != `{"Plain":"<","Quoted":"\"\\u003c\""}` {
		t.Errorf("got %s", got)
	}
	if got, _ := Marshal(v, SortMapKeys); string(got) != `{"Plain":"<","Quoted":"\"<\""}` {
		t.Errorf("the next call gives %s", got)
	}
}
