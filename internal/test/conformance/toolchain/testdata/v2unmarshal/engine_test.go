package decoding

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
)

const engineFrame = "briskjson/internal/engine/decode."

// witness records the stack from which it is called.
type witness string

func (w *witness) UnmarshalText([]byte) error {
	*w = witness(debug.Stack())
	return nil
}

type passing[T any] struct{ Value T }

func (p *passing[T]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(in, &p.Value)
}

// onlyReader hides the type of a reader.
type onlyReader struct{ io.Reader }

// Without this, the other tests might compare the original code with itself.
func TestEngineIsInUse(t *testing.T) {
	const input = `{"Field": "text", "enough": "to be worth the time of the engine"}`
	type plain struct{ Field witness }
	for name, call := range map[string]func(v *plain) error{
		"Unmarshal":     func(v *plain) error { return jsonv2.Unmarshal([]byte(input), v) },
		"UnmarshalRead": func(v *plain) error { return jsonv2.UnmarshalRead(onlyReader{strings.NewReader(input)}, v) },
		"UnmarshalDecode": func(v *plain) error {
			return jsonv2.UnmarshalDecode(jsontext.NewDecoder(onlyReader{strings.NewReader(input)}), v)
		},
		"method": func(v *plain) error { return jsonv2.Unmarshal([]byte(input), &passing[*plain]{v}) },
		"function": func(v *plain) error {
			return jsonv2.Unmarshal([]byte(input), v, jsonv2.WithUnmarshalers(functionFor[*int]()))
		},
		"original": func(v *plain) error { return jsonv2.Unmarshal([]byte(input), v, original{}) },
	} {
		var v plain
		if err := call(&v); err != nil || strings.Contains(string(v.Field), engineFrame) != (name != "original") {
			t.Errorf("%s: %v, from\n%s", name, err, v.Field)
		}
	}
}

func TestLongStreams(t *testing.T) {
	type record struct {
		Name  string
		Inner passing[[]int]
		Any   any
	}
	records := strings.Repeat(`{"Name":"some text","Inner":[1,2,3],"Any":{"a":[true,{"b":null}]}},`, 1500)
	for _, last := range []string{`{}]`, `{"Inner":[1,"2"]}]`, `{"Any":{"a":1,"a":2}}]`, `{"Name":`} {
		for _, from := range []func([]byte) io.Reader{
			func(b []byte) io.Reader { return bytes.NewReader(b) },
			func(b []byte) io.Reader { return onlyReader{bytes.NewReader(b)} },
		} {
			var got, want []record
			input := []byte("[" + records + last)
			err, wantErr := jsonv2.UnmarshalRead(from(input), &got), jsonv2.UnmarshalRead(from(input), &want, original{})
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr) {
				t.Errorf("%s: got %d records and %v, want %d and %v", last, len(got), err, len(want), wantErr)
			}
		}
	}
}

// Each search for the end of an unfinished value reads all of the buffer, so there must be only a few.
func TestUnfinishedValuesAreSearchedFewTimes(t *testing.T) {
	type nested struct {
		Next  *nested
		Inner struct{ Field witness }
	}
	for depth, want := range map[int]bool{3: true, 30: false} {
		v := new(nested)
		input := strings.Repeat(`{"Next":`, depth) + `{"Inner":{"Field":"text", "enough":"to be worth the time of the engine"}`
		err := jsonv2.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBufferString(input)), v)
		for v.Next != nil {
			v = v.Next
		}
		if !errors.Is(err, io.ErrUnexpectedEOF) || v.Inner.Field == "" || strings.Contains(string(v.Inner.Field), engineFrame) != want {
			t.Errorf("depth %d: %v, from\n%s", depth, err, v.Inner.Field)
		}
	}
}

// measuring records the largest buffer that it is given.
type measuring struct {
	io.Reader
	largest int
}

func (m *measuring) Read(b []byte) (int, error) {
	m.largest = max(m.largest, len(b))
	return m.Reader.Read(b)
}

func TestBuffersGrowOnlyInLongStreams(t *testing.T) {
	record := `{"Name":"` + strings.Repeat("x", 89) + `"}`
	for records, limit := range map[int]int{500: 4 << 10, 20000: 64 << 10} {
		from := &measuring{Reader: strings.NewReader(strings.Repeat(record, records))}
		in := jsontext.NewDecoder(from)
		for range records {
			if err := jsonv2.UnmarshalDecode(in, new(struct{ Name string })); err != nil {
				t.Fatal(err)
			}
		}
		if from.largest > limit || from.largest <= limit/2 {
			t.Errorf("%d records: the largest read has %d bytes", records, from.largest)
		}
	}
}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

type (
	continuing struct{ Next *passing[continuing] }
	restarting struct{ Next *rereading }
	rereading  struct{ restarting }
)

func (r *rereading) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	return errors.Join(err, jsonv2.Unmarshal(value, &r.restarting))
}

func TestNestingHoldsFewCopies(t *testing.T) {
	const depth, size = 200, 100 << 10
	input := []byte(strings.Repeat(`{"Next":`, depth) + `{"text":"` + strings.Repeat("x", size) + `"}` + strings.Repeat("}", depth))
	for _, v := range []any{new(continuing), new(restarting)} {
		var err error
		// The race detector's pools drop a quarter of what they are given.
		if n := allocated(func() { err = jsonv2.Unmarshal(input, v) }); err != nil || n > depth*size*3/2 {
			t.Errorf("%T: %d bytes, %v", v, n, err)
		}
	}
}

// scribbling overwrites its input, as a method that unescapes in place does.
type scribbling struct{}

func (*scribbling) UnmarshalJSON(text []byte) error {
	copy(text, strings.Repeat("]", len(text)))
	return nil
}

func TestMethodsMayChangeTheirBytes(t *testing.T) {
	type outer struct {
		First scribbling
		Then  wrapper[int]
	}
	for _, size := range []int{100, 10000} {
		input := []byte(`{"First":["` + strings.Repeat("x", size) + `"],"Then":1}`)
		if err := compare(unmarshal, 1, input, func() (any, []any) { return new(outer), nil }, differ.Options{}); err != nil {
			t.Error(err)
		}
	}
}

// retrying reads its value a second time, if that is cut short.
type retrying struct{ Values []recording }

func (r *retrying) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	_, _ = in.ReadValue()
	return jsonv2.UnmarshalDecode(in, &r.Values)
}

type recording string

func (r *recording) UnmarshalJSON(text []byte) error {
	*r = recording(text)
	return nil
}

func TestMethodsGetTheirBytesAfterTheBufferHasMoved(t *testing.T) {
	input := `{"enough": "to be worth the time of the engine", "Field": [1, 2, "` + strings.Repeat("x", 100)
	for range 10 { // The pooled buffer must first grow.
		var v struct{ Field retrying }
		if err := jsonv2.UnmarshalRead(strings.NewReader(input), &v); err == nil || !slices.Equal(v.Field.Values, []recording{"1", "2", ""}) {
			t.Fatalf("got %q, %v", v.Field.Values, err)
		}
	}
}

type (
	fragile struct {
		N      int
		Boom   *explosive
		Shield *shielding
	}
	// shielding recovers from a panic in a nested call, and skips the rest of its value.
	shielding struct{}
)

func (*shielding) UnmarshalJSONFrom(in *jsontext.Decoder) (err error) {
	depth := in.StackDepth()
	defer func() {
		for _ = recover(); err == nil && in.StackDepth() > depth; {
			_, err = in.ReadToken()
		}
	}()
	return jsonv2.UnmarshalDecode(in, new([]*fragile))
}

func TestRecoveredPanicLeavesNoTrace(t *testing.T) {
	const many, shield = `{"N":1},{"N":2},{"N":3},{"N":4},{"N":5},`, `"Shield":[{"N":6},{"inner":0,"Boom":0}]`
	for _, input := range []string{
		`[[` + many + `{` + shield + `}],[{},{},{},{},{},{}]]`,
		`[[` + many + `{"outer":0,` + shield + `,"outer":0}]]`,
	} {
		if err := compare(unmarshal, 1, []byte(input), func() (any, []any) { return new([][]*fragile), nil }, differ.Options{}); err != nil {
			t.Error(err)
		}
	}
}

// straying leaves its array, and ends in the next one at the depth and length that are expected of it.
type straying struct{}

func (*straying) UnmarshalJSONFrom(in *jsontext.Decoder) (err error) {
	for range 4 {
		_, err = in.ReadToken()
	}
	return err
}

func TestMethodThatLeavesItsValueGetsAnError(t *testing.T) {
	in := jsontext.NewDecoder(strings.NewReader(`["` + strings.Repeat("x", 100) + `"] ["second"]`))
	if err := jsonv2.UnmarshalDecode(in, new([]straying)); err == nil || !strings.Contains(err.Error(), "exactly one value") {
		t.Errorf("got %v", err)
	}
}

func TestFreshOptionsAreNotKept(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := live()
	for n := range 5000 {
		var v struct{ Field int }
		held := make([]byte, 1<<10)
		function := jsonv2.UnmarshalFunc(func(_ []byte, p *int) error { *p = n + len(held); return nil })
		if err := jsonv2.Unmarshal([]byte(`{"Field": 0, "enough": "for the engine"}`), &v, jsonv2.WithUnmarshalers(function)); err != nil || v.Field != n+len(held) {
			t.Fatalf("call %d: %d, %v", n, v.Field, err)
		}
	}
	if grown := live() - before; grown > 256<<10 {
		t.Errorf("%d bytes more are live", grown)
	}
}
