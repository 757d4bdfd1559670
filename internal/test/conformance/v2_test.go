//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"io"
	"reflect"
	"strings"

	jsonv2 "github.com/briskjson/briskjson/json/v2"

	"slices"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

func TestV2RandomTypes(t *testing.T) {
	repeat(t, 1000, func(s random.Source) error { return differ.TypeV2(s.Type(), s.Uint64(), 3) })
}

func TestV2Specimens(t *testing.T) {
	for _, typ := range slices.Concat(specimen.Concrete, specimen.Interfaces) {
		t.Run(typ.String(), func(t *testing.T) {
			places := positions(typ)
			repeat(t, 1, func(s random.Source) error {
				for _, place := range places {
					if err := differ.TypeV2(place, s.Uint64(), 4); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
}

// Generated code changes nothing: its types are taken by their tags and methods, as by the standard package.
func TestV2GeneratedTypes(t *testing.T) {
	repeat(t, 200, func(s random.Source) error { return differ.TypeV2(random.Pick(s, generatedTypes...), s.Uint64(), 2) })
}

func checkV2(input []byte, seed uint64) error {
	s := random.New(seed)
	typ := random.Pick(s, reflect.TypeFor[any](), reflect.TypeFor[record](), reflect.TypeFor[record](), s.Type(), s.Type())
	options, valueSeed := differ.RandomOptions(s), s.Uint64()
	target := differ.Target(func() (any, []any) { return reflect.New(typ).Interface(), nil })
	if s.OneIn(4) {
		target = func() (any, []any) {
			pointer, inside := random.New(valueSeed).Value(typ)
			return pointer.Interface(), inside
		}
	}
	raw := struct {
		Text   string
		Value  jsontext.Value
		Others jsontext.Value `json:",embed"`
	}{}
	switch s.IntN(3) {
	case 0:
		raw.Text = string(input)
	case 1:
		raw.Value = input
	default:
		raw.Others = input
	}
	return cmp.Or(differ.UnmarshalV2(input, target, options, seed), differ.MarshalV2(raw, options))
}

// The seed chooses the type, the options, the destination, and the pieces in which a reader gives the input.
func FuzzV2(f *testing.F) {
	f.Add([]byte(everyToken), uint64(0))
	for seed := range uint64(40) {
		f.Add(recordDocument(random.New(seed)), seed)
	}
	f.Fuzz(func(t *testing.T, input []byte, seed uint64) { must(t, checkV2(input, seed)) })
}

// These go past a stream's window, and past what an encoder holds before it writes.
func TestV2LargeDocuments(t *testing.T) {
	types := slices.Concat(specimen.Concrete, []reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[jsontext.Value]()})
	repeat(t, 24, func(s random.Source) error {
		s.Orderly = true
		typ, options := random.Pick(s, random.Pick(s, types...), s.Type()), differ.RandomOptions(s)
		list := reflect.New(reflect.SliceOf(typ)).Elem()
		elements, size := [][]byte{[]byte("null")}, 1<<(16+s.IntN(3))
		// An early error would leave the rest untested.
		for tries, total := 0, 0; total < size && tries < 200; tries++ {
			value, _ := s.Value(typ)
			text := s.Document(reflect.New(typ).Elem())
			repeats := 1 + size/20/(len(text)+1)
			if !panics(func() { succeed(stdv2.Unmarshal(text, reflect.New(typ).Interface(), options.List...)) }) {
				elements, total = append(elements, slices.Repeat([][]byte{text}, repeats)...), total+repeats*(len(text)+1)
			}
			if list.Len() < 20*repeats && !panics(func() { succeed(stdv2.MarshalWrite(io.Discard, value.Interface(), options.List...)) }) {
				for range repeats {
					list.Set(reflect.Append(list, value.Elem()))
				}
			}
		}
		last, _ := s.Value(typ)
		elements = append(elements, s.Damage(s.Document(reflect.New(typ).Elem())))
		input := slices.Concat([]byte(`{"all": [`), bytes.Join(elements, []byte(",")), []byte("]}"))
		target := func() (any, []any) { return reflect.New(reflect.MapOf(stringType, list.Type())).Interface(), nil }
		return cmp.Or(
			differ.UnmarshalV2(input, target, options, s.Uint64()),
			differ.MarshalV2(map[string]any{"all": reflect.Append(list, last.Elem()).Interface()}, options))
	})
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func TestV2WideObjects(t *testing.T) {
	for _, width := range []int{63, 64, 65, 256, 257, 700} {
		typ, members := wideStruct(width)
		for _, typ := range []reflect.Type{typ, reflect.TypeFor[any](), reflect.TypeFor[struct{}](), reflect.TypeFor[map[string]int]()} {
			for _, extra := range []string{`"x":1`, members[0], members[width/2], members[width-1]} {
				input := []byte("{" + strings.Join(members, ",") + "," + extra + "}")
				target := func() (any, []any) { return reflect.New(typ).Interface(), nil }
				must(t, differ.UnmarshalV2(input, target, differ.Options{}, 1))
			}
		}
	}
}

func TestV2DepthAndCycles(t *testing.T) {
	type nested []nested
	type ring struct{ Next *ring }
	for _, depth := range []int{9999, 10000, 10001} {
		input := []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		value := nested{}
		for range depth - 1 {
			value = nested{value}
		}
		for _, fresh := range []func() any{func() any { return new(any) }, func() any { return new(nested) }, func() any { return new(jsontext.Value) }} {
			if got, want := dump.Error(jsonv2.Unmarshal(input, fresh())), dump.Error(stdv2.Unmarshal(input, fresh())); got != want {
				t.Errorf("depth %d into %T\n%s", depth, fresh(), dump.Contrast(want, got))
			}
		}
		marshalsAlike(t, value)
		marshalsAlike(t, []jsontext.Value{input})
	}
	pointer, slice, object := &ring{}, []any{nil}, map[string]any{}
	pointer.Next, slice[0], object["a"] = pointer, slice, object
	for _, cycle := range []any{pointer, slice, object} {
		if _, err := jsonv2.Marshal(cycle); err == nil || !strings.Contains(err.Error(), "encountered a cycle") {
			t.Errorf("%T: %.200v", cycle, err)
		}
	}
}

func marshalsAlike(t *testing.T, v any) {
	t.Helper()
	got, err := jsonv2.Marshal(v)
	want, wantErr := stdv2.Marshal(v)
	if a, b := dump.Error(wantErr)+string(want), dump.Error(err)+string(got); a != b {
		t.Errorf("%T\n%s", v, dump.Contrast(a, b))
	}
}
