package limits

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
)

// concurrently calls do from several goroutines that start at the same moment.
func concurrently(t *testing.T, do func(worker int) error) {
	t.Helper()
	var group sync.WaitGroup
	start := make(chan struct{})
	errs := make([]error, 8)
	for worker := range errs {
		group.Go(func() {
			<-start
			errs[worker] = do(worker)
		})
	}
	close(start)
	group.Wait()
	for _, err := range errs {
		must(t, err)
	}
}

// Each instance of ping and pong is a pair of recursive types that no other test has used.
type (
	ping[T any] struct {
		Value T
		Pongs []pong[T]
		Self  *ping[T]
	}
	pong[T any] struct {
		Pings map[string]*ping[T]
		Value T
	}
)

func firstUse[T any](t *testing.T) {
	t.Helper()
	const pingText = `{"Pongs":[{"Pings":{"a":{"Self":{"Pongs":[{}]}}}}]}`
	value := ping[T]{Pongs: []pong[T]{{Pings: map[string]*ping[T]{"a": {Self: &ping[T]{}}}}}}
	concurrently(t, func(worker int) error {
		switch worker % 4 {
		case 0:
			return differ.Marshal(value)
		case 1:
			return differ.Marshal(&value.Pongs[0])
		case 2:
			return differ.Unmarshal([]byte(pingText), differ.Zero[ping[T]])
		}
		return differ.Unmarshal([]byte(`{"Pings":{"b":`+pingText+`}}`), differ.Zero[pong[T]])
	})
}

func fourFirstUses[T any](t *testing.T) {
	t.Helper()
	firstUse[T](t)
	firstUse[*T](t)
	firstUse[[]T](t)
	firstUse[[1]T](t)
}

func TestFirstUseOfRecursiveTypes(t *testing.T) {
	guardAgainstHang(t)
	fourFirstUses[int](t)
	fourFirstUses[string](t)
	fourFirstUses[specimen.Folder](t)
	fourFirstUses[specimen.Tree](t)
	fourFirstUses[specimen.PointerJSON](t)
}

func TestFirstUseOfRandomTypes(t *testing.T) {
	s := random.New(effort.Rand(t).Uint64())
	for range effort.Rounds(t, 80) {
		typ, seed := s.Type(), s.Uint64()
		concurrently(t, func(worker int) error { return differ.Type(typ, seed+uint64(worker), 1) })
	}
}

var errPanic = errors.New("a method panicked")

// panicking panics in every method. It has a size so that its address is its own.
type panicking struct{ _ int }

func (*panicking) MarshalJSON() ([]byte, error) { panic(errPanic) }
func (*panicking) UnmarshalJSON([]byte) error   { panic(errPanic) }
func (*panicking) IsZero() bool                 { panic(errPanic) }
func (*panicking) Write([]byte) (int, error)    { panic(errPanic) }
func (*panicking) Read([]byte) (int, error)     { panic(errPanic) }

type panickingText int

func (panickingText) MarshalText() ([]byte, error) { panic(errPanic) }
func (*panickingText) UnmarshalText([]byte) error  { panic(errPanic) }

func recovered(call func()) (p any) {
	defer func() { p = recover() }()
	call()
	return nil
}

func TestPanicsPassThroughAndLeaveNothingBehind(t *testing.T) {
	guardAgainstHang(t)
	type omitted struct {
		Field panicking `json:",omitzero"`
	}
	marshal := func(v any) func() {
		return func() { _, _ = json.MarshalIndent(map[string]any{"a": "<", "b": []any{1, v}}, "", " ") }
	}
	calls := map[string]func(){
		"MarshalJSON":       marshal(&panicking{}),
		"MarshalText":       marshal(panickingText(0)),
		"key's MarshalText": marshal(map[panickingText]int{1: 1}),
		"IsZero":            marshal(&omitted{}),
		"UnmarshalJSON":     func() { _ = json.Unmarshal([]byte(`[{"Next":[null,1]}]`), new([]holder[[]*panicking])) },
		"UnmarshalText":     func() { _ = json.Unmarshal([]byte(`[[null,"a"]]`), new([][]panickingText)) },
		"key's UnmarshalText": func() {
			dec := json.NewDecoder(strings.NewReader(`[{"a":1}]`))
			dec.UseNumber()
			dec.DisallowUnknownFields()
			_ = dec.Decode(new([]map[panickingText]int))
		},
		"Write": func() {
			enc := json.NewEncoder(&panicking{})
			enc.SetEscapeHTML(false)
			_ = enc.Encode("<")
		},
		"Read": func() { _ = json.NewDecoder(io.MultiReader(strings.NewReader("[1,"), &panicking{})).Decode(new(any)) },
	}
	concurrently(t, func(int) error {
		for range 10 {
			for name, call := range calls {
				if p := recovered(call); p != any(errPanic) {
					return fmt.Errorf("%s: recovered %v", name, p)
				}
				if err := errors.Join(
					differ.Marshal(map[string]any{"<": []int{1}, "z": nil}),
					differ.Unmarshal([]byte(`[{"Next":[1,"a"],"unknown":1},{}]`), differ.Zero[[]holder[[]any]]),
				); err != nil {
					return fmt.Errorf("after a panic in %s: %w", name, err)
				}
			}
		}
		return nil
	})
}

// reentrant codes itself by calling us, on a type that contains it.
type reentrant struct {
	Words    []string
	Children map[string][]reentrant
}

type plainReentrant reentrant

func (r reentrant) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := json.NewEncoder(&out).Encode(plainReentrant(r))
	return out.Bytes(), err
}

func (r *reentrant) UnmarshalJSON(b []byte) error {
	before := string(b)
	err := json.Unmarshal(b, (*plainReentrant)(r))
	if string(b) != before {
		return errors.New("the inner call changed the bytes of the outer one")
	}
	return err
}

func growReentrant(name string, depth int) reentrant {
	r := reentrant{Words: []string{name, name + "\n"}}
	if depth > 0 {
		r.Children = map[string][]reentrant{
			"left":  {growReentrant(name+"l", depth-1)},
			"right": {growReentrant(name+"r", depth-1), {}},
		}
	}
	return r
}

func TestMethodsMayCallBack(t *testing.T) {
	guardAgainstHang(t)
	concurrently(t, func(worker int) error {
		want := growReentrant(fmt.Sprint(worker), 5)
		text, err := json.Marshal(want)
		if err != nil {
			return err
		}
		var got reentrant
		if err := json.Unmarshal(text, &got); err != nil {
			return err
		}
		if !reflect.DeepEqual(got, want) {
			return errors.New(dump.Contrast(dump.Value(want), dump.Value(got)))
		}
		return differ.Marshal(want)
	})
}

// loggingWriter calls us before it copies what it is given, as a logging writer might.
type loggingWriter struct{ bytes.Buffer }

func (r *loggingWriter) Write(p []byte) (int, error) {
	if _, err := json.Marshal(strings.Repeat("#", len(p))); err != nil {
		return 0, err
	}
	return r.Buffer.Write(p)
}

func TestWriterMayCallBack(t *testing.T) {
	var w loggingWriter
	must(t, json.NewEncoder(&w).Encode([]string{"outer"}))
	if want := `["outer"]` + "\n"; w.String() != want {
		t.Errorf("got %q, want %q", w.String(), want)
	}
}
