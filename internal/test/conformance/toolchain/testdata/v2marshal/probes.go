package main

import (
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

var (
	probeTypes = []reflect.Type{
		reflect.TypeFor[probe](), reflect.TypeFor[probe](), reflect.TypeFor[wrapper[any]](), reflect.TypeFor[wrapper[[]probe]](),
		reflect.TypeFor[wrapper[map[string]int]](), reflect.TypeFor[wrapper[tree]](), reflect.TypeFor[tree](), reflect.TypeFor[counter](),
		reflect.TypeFor[rawProbe](), reflect.TypeFor[textProbe](), reflect.TypeFor[appendProbe](), reflect.TypeFor[zeroProbe](),
	}
	simpleTypes = []reflect.Type{
		reflect.TypeFor[int](), reflect.TypeFor[string](), reflect.TypeFor[bool](), reflect.TypeFor[*int](), reflect.TypeFor[[]int](),
		reflect.TypeFor[any](), reflect.TypeFor[map[string]any](), reflect.TypeFor[struct{}](), reflect.TypeFor[time.Time](),
	}
	errProbe = errors.New("the probe failed")
)

// inspect notes all that a coder tells of its state.
func inspect(coder *jsontext.Encoder) {
	for depth := range min(coder.StackDepth(), 8) + 1 {
		kind, length := coder.StackIndex(coder.StackDepth() - depth)
		fmt.Fprint(&seen, kind, length, " ")
	}
	quotes, isGiven := json.GetOption(coder.Options(), json.StringifyNumbers)
	note(coder.OutputOffset(), dump.Clip(string(coder.StackPointer())), quotes, isGiven, mayReset(coder))
}

// mayReset reports whether the coder's options lack the mark of a running method.
func mayReset(coder *jsontext.Encoder) (ok bool) {
	defer func() { _ = recover() }()
	jsontext.NewEncoder(io.Discard, coder.Options()).Reset(io.Discard)
	return true
}

// probe does one of the things that a MarshalJSONTo method can do, right or wrong.
type probe uint16

func (p probe) MarshalJSONTo(coder *jsontext.Encoder) error {
	inspect(coder)
	switch p % 61 {
	case 1, 2, 3, 4, 5, 6, 7, 8:
		return coder.WriteValue(jsontext.Value([]string{`null`, `""`, `{ }`, `[]`}[p%4]))
	case 9, 10:
		return errors.ErrUnsupported
	case 11:
		return errProbe
	case 12:
		return errors.Join(coder.WriteToken(jsontext.String("one")), coder.WriteToken(jsontext.String("F0")))
	case 13, 14, 15: // This leaves the enclosing structs and most maps invalid.
		note(dump.Error(json.MarshalEncode(coder, make(chan int), jsontext.AllowDuplicateNames(false))))
	case 16:
		panic(errProbe)
	case 17:
		return json.MarshalEncode(coder, []probe{p + 1, p + 2}, json.StringifyNumbers(true))
	}
	return coder.WriteToken(jsontext.String(fmt.Sprint(uint16(p))))
}

// wrapper hands its coder back, as the types for optional values do.
type wrapper[T any] struct{ Value T }

func (w wrapper[T]) MarshalJSONTo(coder *jsontext.Encoder) error {
	inspect(coder)
	defer inspect(coder)
	return json.MarshalEncode(coder, &w.Value)
}

type tree struct {
	Name     string `json:",omitempty"`
	*Leaf    `json:",omitzero"`
	Children []tree `json:",omitempty"`
}

// Leaf is exported so that a random value can fill it.
type Leaf struct {
	Probe probe `json:",omitempty"`
}

// counter changes itself, which must show only where it has an address.
type counter struct{ Calls uint8 }

func (c *counter) MarshalJSON() ([]byte, error) {
	c.Calls++
	return fmt.Append(nil, c.Calls), nil
}

// resultOf is for the methods and functions that get no coder.
func resultOf(n uint16, usual string) ([]byte, error) {
	note("called for", n)
	switch n % 47 {
	case 1:
		return nil, errProbe
	case 2:
		return nil, errors.ErrUnsupported
	case 3:
		return nil, &json.SemanticError{ByteOffset: 2, JSONPointer: "/inner", Err: errProbe}
	case 4:
		return []byte("\"\xff\""), nil
	case 5:
		return []byte(`{"a":1,"a":2}`), nil
	case 6:
		return nil, nil
	case 7, 8, 9:
		return []byte("null"), nil
	case 10:
		panic(errProbe)
	}
	return []byte(usual), nil
}

type (
	rawProbe    uint16
	textProbe   uint16
	appendProbe uint16
	zeroProbe   []uint8
)

func (p rawProbe) MarshalJSON() ([]byte, error) {
	return resultOf(uint16(p), ` {"b" : [1.0, "\u0041<"], "a": {}}`)
}

func (p *textProbe) MarshalText() ([]byte, error) { return resultOf(uint16(*p), "<text>\n") }

func (p appendProbe) AppendText(b []byte) ([]byte, error) {
	text, err := resultOf(uint16(p), "appended")
	return append(b, text...), err
}

func (p zeroProbe) IsZero() bool {
	note("IsZero of", len(p))
	return len(p) == 1
}

// observe is a function that only looks at the coder.
func observe[T any](coder *jsontext.Encoder, v T) error {
	note(reflect.TypeOf(v))
	inspect(coder)
	return errors.ErrUnsupported
}

// randomFunctions returns one of a few lists, since the engine keeps only so many.
func randomFunctions(s random.Source) *json.Marshalers {
	return random.Pick(s,
		json.MarshalToFunc(observe[any]),
		json.JoinMarshalers(json.MarshalToFunc(observe[string]), json.MarshalToFunc(observe[encoding.TextMarshaler]), json.MarshalToFunc(observe[**int])),
		json.JoinMarshalers(
			json.MarshalFunc(func(n int) ([]byte, error) { return resultOf(uint16(n), `"int"`) }),
			json.MarshalFunc(func(d time.Duration) ([]byte, error) { return json.Marshal(d.String()) }),
			json.MarshalToFunc(func(coder *jsontext.Encoder, list []int) error { return probe(len(list)).MarshalJSONTo(coder) }),
			json.MarshalToFunc(func(coder *jsontext.Encoder, p *bool) error { *p = !*p; return observe(coder, p) }),
			json.MarshalToFunc(observe[float32]), json.MarshalToFunc(observe[uint8]), json.MarshalToFunc(observe[struct{}]),
			json.MarshalToFunc(observe[map[string]any]), json.MarshalToFunc(observe[time.Time])))
}
