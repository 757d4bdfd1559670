package schema_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/schema"
)

func typeFor[T any]() schema.Type { return typeinfo.SchemaType(reflect.TypeFor[T]()) }

var (
	v1, v2    = schema.StandardOf(false), schema.StandardOf(true)
	generated = schema.Generated().With(schema.Options{}, false, 1)
	easyjson  = schema.EasyJSON().With(schema.Options{}, false, 1)
	ffjson    = schema.FFJSON().With(schema.Options{}, false, 1)
	profiles  = [...]*schema.Profile{v1, v2, generated, easyjson, ffjson}
)

// withMethods is a type that claims to have some methods.
type withMethods struct {
	schema.Type
	sets schema.MethodSets
}

func (t withMethods) Methods() schema.MethodSets { return t.sets }

type level int

func having(onValue, onPointer schema.Methods) schema.Type {
	return withMethods{typeFor[level](), schema.MethodSets{OnValue: onValue, OnPointer: onValue | onPointer}}
}

func TestWhichFormWins(t *testing.T) {
	const std, text, plain = schema.AsStandard, schema.TextMethod, schema.Scalar
	type forms = [len(profiles)]schema.Form
	for name, c := range map[string]struct {
		typ  schema.Type
		use  schema.Use
		want forms
	}{
		"wire first": {having(schema.Marshalers|schema.MarshalEasyJSON, 0), 0, forms{schema.WireMethod, schema.WireMethod, std, std, std}},
		"hook": {
			having(schema.MarshalJSONTo|schema.MarshalJSON, 0), 0,
			forms{schema.JSONMethod, schema.HookMethod, std, schema.LenientJSONMethod, std},
		},
		"libraries": {
			having(schema.MarshalJSON|schema.MarshalEasyJSON|schema.MarshalJSONBuf, 0), 0,
			forms{schema.JSONMethod, schema.JSONMethod, schema.EasyMethod, schema.EasyMethod, schema.BufferMethod},
		},
		"text":           {having(schema.MarshalText|schema.AppendText, 0), 0, forms{text, schema.AppendMethod, std, text, plain}},
		"no address":     {having(0, schema.MarshalText), 0, forms{plain, plain, plain, text, plain}},
		"address":        {having(0, schema.MarshalText), schema.Addressable, forms{text, text, std, text, plain}},
		"bytes":          {typeFor[[2]byte](), 0, forms{schema.Array, schema.Array, schema.Array, schema.ByteArray, schema.Array}},
		"map of slices":  {typeFor[map[string][]int](), 0, forms{schema.Map, schema.Map, schema.Map, schema.Map, std}},
		"quoted boolean": {typeFor[bool](), schema.Quoted, forms{schema.StringOption, schema.StringOption, schema.StringOption, plain, schema.InQuotes}},
	} {
		var got forms
		for n, p := range profiles {
			got[n] = p.Shape(schema.Encoding, c.typ, c.use).Form
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestPromotedLibraryMethodCountsOnlyForLibraries(t *testing.T) {
	typ := withMethods{typeFor[struct{ A int }](), schema.MethodSets{OnPointer: schema.UnmarshalEasyJSON, Promoted: schema.UnmarshalEasyJSON}}
	for _, p := range profiles {
		if got := p.MethodForm(schema.Decoding, typ, 0) == schema.EasyMethod; got != p.IsLibrary() {
			t.Errorf("%q calls it: %t", p.Library, got)
		}
	}
}

func TestFilledContainers(t *testing.T) {
	for p, want := range map[*schema.Profile]schema.Steps{generated: 0, easyjson: schema.SkipNull | schema.Clear, ffjson: schema.Clear} {
		if got := p.Shape(schema.Decoding, typeFor[map[string]int](), 0).Steps; got != want {
			t.Errorf("%q: got %b, want %b", p.Library, got, want)
		}
	}
}

type (
	First  struct{ UserID, Clash int }
	Second struct{ Clash, Extra int }
	Outer  struct {
		First
		Second
		Own  int `json:",required"`
		Dash int `json:"-,"`
	}
)

func TestMembers(t *testing.T) {
	snake := schema.Generated().With(schema.Options{SnakeCase: true}, false, 1)
	for p, want := range map[*schema.Profile]string{
		v1: "UserID Extra Own -", snake: "user_id extra own! -", easyjson: "Own! Clash Extra UserID", ffjson: "Own! - UserID Extra",
	} {
		var keys []string
		for _, f := range p.Members(typeFor[Outer]()).Fields {
			keys = append(keys, f.Key+map[bool]string{true: "!"}[f.Required])
		}
		if got := strings.Join(keys, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOptionsOmit(t *testing.T) {
	p := schema.Generated().With(schema.Options{OmitEmpty: true}, false, 1)
	fields := p.Members(typeFor[struct {
		Usual  int
		Exempt int `json:",!omitempty"`
		Both   int `json:",omitzero"`
	}]()).Fields
	for n, want := range []schema.Omit{schema.IfEmpty, 0, schema.IfEmpty | schema.IfZero} {
		if fields[n].Omit != want {
			t.Errorf("%s: got %b, want %b", fields[n].Key, fields[n].Omit, want)
		}
	}
}

func TestOmitTests(t *testing.T) {
	const both = schema.IfEmpty | schema.IfZero
	for n, c := range []struct {
		omit schema.Omit
		typ  schema.Type
		want schema.Tests
	}{
		{schema.IfEmpty, typeFor[First](), schema.Tests{}},
		{schema.IfEmpty, typeFor[[0]int](), schema.Tests{First: schema.Always}},
		{schema.IfZero, typeFor[[]int](), schema.Tests{First: schema.IsNil}},
		{both, typeFor[[]int](), schema.Tests{First: schema.HasNoLength}},
		{both, typeFor[First](), schema.Tests{First: schema.IsZeroValue}},
		{both, having(schema.IsZero, 0), schema.Tests{First: schema.IsZeroScalar, Second: schema.CallIsZero}},
		{schema.IfUndefined | schema.IfZero, having(schema.IsZero, 0), schema.Tests{First: schema.CallIsDefined, Second: schema.CallIsZero, Both: true}},
	} {
		if got := c.omit.Tests(c.typ, 0); got != c.want {
			t.Errorf("case %d: got %+v, want %+v", n, got, c.want)
		}
	}
}

func TestWhatChangesTheJSON(t *testing.T) {
	type tagged struct {
		ID int `json:"id,nocopy"`
	}
	snake := schema.Generated().With(schema.Options{SnakeCase: true}, false, 1)
	if generated.Changes(typeFor[First]()) || snake.Changes(typeFor[tagged]()) {
		t.Error("a struct with the standard JSON counts as changed")
	}
	if !generated.Changes(typeFor[Outer]()) || !snake.Changes(typeFor[First]()) {
		t.Error("a struct with other JSON counts as unchanged")
	}
}

// TestPackageExample keeps the example in the package's documentation true.
func TestPackageExample(t *testing.T) {
	type Order struct {
		Count *int `json:"count,string,omitempty"`
	}
	field := v1.Members(typeFor[Order]()).Fields[0]
	if field.Key != "count" || field.Use != schema.Quoted || field.Omit != schema.IfEmpty {
		t.Errorf("got the field %+v", field)
	}
	pointer := v1.Shape(schema.Encoding, field.Type, field.Use)
	got := [...]schema.Shape{v1.Shape(schema.Encoding, typeFor[Order](), 0), pointer, v1.Shape(schema.Encoding, field.Type.Elem(), pointer.Use)}
	want := [...]schema.Shape{{Form: schema.Struct}, {Form: schema.Pointer, Use: schema.Quoted | schema.Addressable}, {Form: schema.StringOption}}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEasyJSONKeepsAPointerToAReadOnlyField(t *testing.T) {
	type (
		Meta struct {
			ID int `briskjson:"readonly"`
		}
		Audit struct{ By string }
		Notes struct{ Text string }
		user  struct {
			*Meta
			*Audit `briskjson:"readonly"`
			*Notes
		}
	)
	if got := easyjson.Members(typeFor[user]()).Reallocated; !reflect.DeepEqual(got, []int{2}) {
		t.Errorf("the fields %v get a new target", got)
	}
}
