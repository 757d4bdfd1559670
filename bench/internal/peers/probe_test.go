package peers

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing/iotest"
)

// A probe is one call, with what it gives in a library that has the difference and in ours.
type probe struct {
	call     func(api) string
	old, now string
	// argument is the type of the value that the call takes, if the probe has one.
	argument reflect.Type
	// needsGo127 says that ours gives the old result too on Go 1.26.
	needsGo127 bool
}

// failure is the result of a call that returns an error or panics.
const failure = "failure"

func (p probe) run(a api) (result string) {
	defer func() {
		if recover() != nil {
			result = failure
		}
	}()
	return p.call(a)
}

func (p probe) fromGo127() probe {
	p.needsGo127 = true
	return p
}

// runs returns a probe for any call.
func runs(call func(api) string, old, now string) probe { return probe{call: call, old: old, now: now} }

// encodes returns a probe that marshals v.
func encodes(v any, old, now string) probe {
	return probe{old: old, now: now, argument: reflect.TypeOf(v), call: func(a api) string { return text(a.marshal(v)) }}
}

func text(out []byte, err error) string {
	if err != nil {
		return failure
	}
	return string(out)
}

// decodes returns a probe that unmarshals input into a copy of filled. Its results are as [show] prints them.
func decodes(filled any, input, old, now string) probe {
	t := reflect.TypeOf(filled)
	return probe{old: old, now: now, argument: reflect.PointerTo(t), call: func(a api) string {
		target := reflect.New(t)
		target.Elem().Set(clone(reflect.ValueOf(filled)))
		if a.unmarshal([]byte(input), target.Interface()) != nil {
			return failure
		}
		return show(target.Elem())
	}}
}

// clone copies all that decoding could write to.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	if v.IsZero() {
		return c
	}
	switch v.Kind() {
	case reflect.Pointer:
		c.Set(clone(v.Elem()).Addr())
	case reflect.Interface:
		c.Set(clone(v.Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			c.Field(i).Set(clone(v.Field(i)))
		}
	case reflect.Slice:
		for _, element := range v.Seq2() {
			c.Set(reflect.Append(c, clone(element)))
		}
	case reflect.Map:
		c.Set(reflect.MakeMap(v.Type()))
		for key, element := range v.Seq2() {
			c.SetMapIndex(key, clone(element))
		}
	default:
		c.Set(v)
	}
	return c
}

// show prints a value without calling its methods, and follows its pointers.
func show(v reflect.Value) string {
	var parts []string
	switch kind := v.Kind(); {
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map}, kind) && v.IsNil():
		return "nil"
	case kind == reflect.Pointer:
		return "&" + show(v.Elem())
	case kind == reflect.Interface:
		return show(v.Elem())
	case kind == reflect.String:
		return strconv.QuoteToASCII(v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, show(v.Field(i)))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, show(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case kind == reflect.Map:
		for key, element := range v.Seq2() {
			parts = append(parts, show(key)+":"+show(element))
		}
		slices.Sort(parts)
		return "map[" + strings.Join(parts, " ") + "]"
	}
	return fmt.Sprint(v)
}

func standardIf(same bool) string {
	if same {
		return "standard"
	}
	return "other"
}

func keyOrder(a api) string {
	// With this many keys, no map has them in order by chance.
	table := map[string]int{}
	for i := range 64 {
		table[strconv.Itoa(100+i)] = 0
	}
	if text(a.marshal(table)) == text(json.Marshal(table)) {
		return "sorted"
	}
	return "unsorted"
}

func prefixOrder(a api) string {
	if order := keyOrder(a); order != "sorted" {
		return order
	}
	return text(a.marshal(map[string]int{"a": 0, "a b": 0}))
}

func marshalerError(a api) string {
	_, err := a.marshal(failing{})
	return standardIf(errors.As(err, new(*json.MarshalerError)))
}

func indentation(a api) string {
	v := []any{map[string]any{"a": map[string][]int{"b": {1}}}, map[string]int{}, struct{}{}, verbatim("[1]")}
	return standardIf(text(a.marshalIndent(v, "", " ")) == text(json.MarshalIndent(v, "", " ")))
}

func spareCapacity(a api) string {
	reused := []struct{ A, B int }{{7, 7}}[:0]
	if a.unmarshal([]byte(`[{"A":1}]`), &reused) != nil {
		return failure
	}
	return show(reflect.ValueOf(reused))
}

func deepInput(a api) string {
	const depth = 10_001
	return text([]byte("accepted"), a.unmarshal([]byte(strings.Repeat("[", depth)+strings.Repeat("]", depth)), new(json.RawMessage)))
}

func afterError(input string) func(api) string {
	return func(a api) string {
		var v struct{ A, B int }
		if a.unmarshal([]byte(input), &v) == nil {
			return "accepted"
		}
		return show(reflect.ValueOf(v))
	}
}

func syntaxError(a api) string {
	input := []byte(`[1,x]`)
	return standardIf(reflect.DeepEqual(a.unmarshal(input, new([]int)), json.Unmarshal(input, new([]int))))
}

func validates(input string) func(api) string {
	return func(a api) string { return strconv.FormatBool(a.valid([]byte(input))) }
}

func streamEnd(input string) func(api) string {
	return func(a api) string {
		err := a.newDecoder(strings.NewReader(input)).Decode(new(struct{ A int }))
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return err.Error()
		}
		return "other"
	}
}

func readError(a api) string {
	r := io.MultiReader(strings.NewReader(`{"A":`), iotest.ErrReader(errOwn))
	return standardIf(errors.Is(a.newDecoder(r).Decode(new(struct{ A int })), errOwn))
}

func inputOffset(a api) string {
	d := a.newDecoder(strings.NewReader("{}  {}"))
	counter, ok := d.(interface{ InputOffset() int64 })
	if !ok || d.Decode(new(any)) != nil {
		return failure
	}
	return strconv.FormatInt(counter.InputOffset(), 10)
}
