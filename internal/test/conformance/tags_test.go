package conformance

import (
	"cmp"
	std "encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

func field(name string, t reflect.Type, tag string) reflect.StructField {
	return reflect.StructField{Name: name, Type: t, Tag: reflect.StructTag("json:" + strconv.Quote(tag))}
}

func structOf(fields ...reflect.StructField) reflect.Type { return reflect.StructOf(fields) }

var (
	stringType = reflect.TypeFor[string]()
	intType    = reflect.TypeFor[int]()
)

func TestStringOptionOnEveryInput(t *testing.T) {
	contents := []string{
		"", "0", "007", "-0", "+1", "-1", "1e2", "1.5", ".5", "0x10", "0x1p4", "1_0", "300", "1e39", "1e999", "NaN", "-Inf", " 1", "1 ",
		"99999999999999999999", "null", "nul", "null ", "true", "false", "tru", "True", "[1]", "{}", "x", "é", "\x00",
		`"`, `""`, `"a"`, `"1"`, `"01"`, `"a" `, `"a"b"`, `"\'"`, `"\\'"`, `"\n"`, `"\x"`, "\"\n\"", `"null"`,
		`"\ud800"`, `"\udc00"`, `"\ud83d\ude00"`, `"\ud83dx\ude00"`, `"\ud83d\ud83d"`, `"\\ud800"`, `"\u12"`,
	}
	values := []string{"null", "true", "1", "1e999", "[1e999]", "{}", `"\u006eull"`, `"\u0031"`}
	for _, content := range contents {
		quoted, _ := std.Marshal(content)
		values = append(values, string(quoted))
	}
	types := slices.Concat(specimen.Concrete, []reflect.Type{
		stringType, reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint64](), reflect.TypeFor[float32](),
		reflect.TypeFor[float64](), reflect.TypeFor[any](), reflect.TypeFor[[]byte](), reflect.TypeFor[*int](),
	})
	for _, typ := range types {
		for _, typ := range []reflect.Type{typ, reflect.PointerTo(typ)} {
			holder := structOf(field("F", typ, ",string"), field("Next", intType, ""))
			for n, value := range values {
				input := []byte(`{"F": ` + value + `,"Next":1}`)
				target := func() (any, []any) {
					pointer, inside := random.New(uint64(n)).Value(holder)
					return pointer.Interface(), inside
				}
				must(t, cmp.Or(differ.Unmarshal(input, target), differ.Decode(input, target, differ.Strictness{UseNumber: true})))
			}
		}
	}
}

func TestOddQuotedInputIsCheap(t *testing.T) {
	type row struct {
		N int `json:",string"`
	}
	for _, value := range []string{`"007"`, `""`, `7`, `"null"`, `"+7"`} {
		input := []byte("[" + strings.Repeat(`{"N":`+value+`},`, 1000) + "{}]")
		if n := testing.AllocsPerRun(2, func() { _ = json.Unmarshal(input, new([]row)) }); mem.Unsafe && n > 2100 {
			t.Errorf("%s: %v allocations for 1,000 rows", value, n)
		}
	}
}

func TestOddKeys(t *testing.T) {
	keys := []string{"", "1", "-1.5", "+1", "1e999", "NaN", "null", "true", "AQID", "é", "2024-01-02T03:04:05Z", `2024-01-02T03:04:05\u005a`}
	for _, key := range slices.Concat(specimen.Keys, specimen.OddKeys) {
		typ := structOf(field("M", reflect.MapOf(key, intType), "a/b"))
		repeat(t, 1, func(s random.Source) error { return differ.Type(typ, s.Uint64(), 30) })
		for _, text := range keys {
			must(t, differ.Unmarshal([]byte(`{"a/b":{"`+text+`":1}}`), func() (any, []any) { return reflect.New(typ).Interface(), nil }))
		}
	}
}

func TestEmbedOption(t *testing.T) {
	repeat(t, 400, func(s random.Source) error {
		holder := func() reflect.Type {
			key := random.Pick(s, stringType, stringType, reflect.TypeFor[specimen.Word](), reflect.TypeFor[specimen.StringText]())
			element := random.Pick(s, reflect.TypeFor[any](), reflect.TypeFor[specimen.Point](), s.Type())
			t := random.Pick(s, reflect.MapOf(key, element), reflect.MapOf(key, element), s.Type())
			return random.Pick(s, t, t, reflect.PointerTo(t))
		}
		tag := func() string { return random.Pick(s, ",embed", ",embed", ",embed,omitempty", "a,embed", "") }
		inner := structOf(field("B", intType, "b,case:strict"), field("Rest", holder(), tag()))
		return differ.Type(structOf(
			field("A", intType, ""), field("Rest", holder(), tag()),
			field("Inner", random.Pick(s, inner, reflect.PointerTo(inner)), tag()),
		), s.Uint64(), 4)
	})
}

func TestEmbeddedRawMessage(t *testing.T) {
	type holder struct {
		A    int              `json:",omitempty"`
		Rest *json.RawMessage `json:",embed"`
	}
	for _, raw := range []string{"", " ", "{}", ` { "a" : "<" , "b":[ ] } `, `{"a":1,}`, "}", "null", "[]", `{"a"`, `{} {}`, `{1:2}`} {
		target := func() (any, []any) { return &holder{Rest: new(json.RawMessage(raw))}, nil }
		v, _ := target()
		must(t, cmp.Or(differ.Marshal(v), differ.Unmarshal([]byte(`{"\u0078" : [ 1 ],"a":1,"y":null}`), target)))
	}
}

func TestFormatOption(t *testing.T) {
	for _, tag := range []string{
		",format:hex", ",format:'a,b'", `,format:'\''`, ",format", ",format:", ",format:''", ",format:'a", ",format:1", "-,format:x", ",embed,format:x",
	} {
		inner := structOf(field("B", reflect.TypeFor[[]byte](), tag))
		for _, typ := range []reflect.Type{inner, structOf(field("B", intType, ""), field("Inner", inner, ",embed"))} {
			target := func() (any, []any) { return reflect.New(typ).Interface(), nil }
			must(t, differ.Marshal(reflect.New(typ).Interface()))
			for _, input := range []string{`{"B":null}`, "null", "[]"} {
				must(t, differ.Unmarshal([]byte(input), target))
			}
		}
	}
}

// cents has only wire methods, so any help from encoding/json would show.
type cents int64

func (c cents) MarshalWire(w *wire.Writer)    { w.Text(fmt.Sprint(int64(c), "c")) }
func (c *cents) UnmarshalWire(r *wire.Reader) { *c = cents(len(r.Text())) }

// sensitive has something for wire methods and for each flag to act on.
type sensitive struct {
	Price  cents
	Quoted cents `json:",string"`
	Wait   time.Duration
	List   []int
	Table  map[string]int
	Any    any
}

// A wrapping puts a value at one place within a type, and its JSON between two texts.
type wrapping struct {
	wrap          func(reflect.Type) reflect.Type
	before, after string
}

func wrappings() []wrapping {
	in := func(tag string) func(reflect.Type) reflect.Type {
		return func(t reflect.Type) reflect.Type { return structOf(field("V", t, tag)) }
	}
	keyedBy := func(key reflect.Type) func(reflect.Type) reflect.Type {
		return func(t reflect.Type) reflect.Type { return reflect.MapOf(key, t) }
	}
	all := []wrapping{
		{in(",case:strict"), `{"V":`, "}"},
		{in(",case:ignore"), `{"V":`, "}"},
		{keyedBy(reflect.TypeFor[time.Time]()), `{"2024-01-02T00:00:00Z":`, "}"},
	}
	if !specimen.V2 {
		return all
	}
	return append(all,
		wrapping{func(t reflect.Type) reflect.Type { return in(",embed")(in("")(t)) }, `{"V":`, "}"},
		wrapping{func(t reflect.Type) reflect.Type { return in(",embed")(keyedBy(stringType)(t)) }, `{"k":`, "}"},
		wrapping{keyedBy(reflect.TypeFor[float64]()), `{"1.5":`, "}"},
		wrapping{keyedBy(reflect.TypeFor[any]()), `{"k":`, "}"},
		wrapping{keyedBy(reflect.TypeFor[*int]()), `{"1":`, "}"},
	)
}

// unwrap returns the pointer that a wrapping holds.
func unwrap(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Struct:
		return unwrap(v.Field(0))
	case reflect.Map:
		for _, element := range v.Seq2() {
			return element
		}
	}
	return v
}

// The oracle has neither wire methods nor flags. So this compares a value within each
// wrapping to the same value alone.
func TestWireMethodsAndFlagsReachBelowEveryTag(t *testing.T) {
	repeat(t, 300, func(s random.Source) error {
		inner := reflect.PointerTo(structOf(field("S", reflect.TypeFor[sensitive](), ""), field("R", s.Type(), "")))
		parseFlags := json.ParseFlags(s.Uint32()) &^ (json.RejectDuplicateKeys | json.RejectInvalidUTF8)
		appendFlags := json.AppendFlags(s.Uint32()) | json.SortMapKeys
		doc := `{"S":{"Price":"abc","Quoted":"abcd","Wait":` + random.Pick(s, "1", `"1m"`) + `,"Any":9007199254740993,` +
			random.Pick(s, `"LIST":[1]`, `"other":1`) + `},"R":` + string(s.Document(reflect.New(inner.Elem().Field(1).Type).Elem())) + "}"
		alone := reflect.New(inner)
		var want []byte
		var wantErr, failure error
		if panics(func() {
			_, wantErr = json.Parse([]byte(doc), alone.Interface(), parseFlags)
			want, failure = json.Append(nil, alone.Interface(), appendFlags)
		}) {
			return nil // a specimen's method was promoted through a nil pointer
		}
		if got := alone.Elem().Elem().Field(0).Interface().(sensitive); got.Price != 3 || got.Quoted != 4 {
			return fmt.Errorf("the wire methods did not run: %+v", got)
		}
		for _, w := range wrappings() {
			wrapped := reflect.New(w.wrap(inner))
			_, err := json.Parse([]byte(w.before+doc+w.after), wrapped.Interface(), parseFlags)
			got := unwrap(wrapped.Elem())
			if got.Kind() == reflect.Map && err != nil && wantErr != nil {
				continue // decoding stopped before the entry was stored
			}
			if a, b := dump.Value(alone.Elem().Interface()), dump.Value(got.Interface()); a != b || (err == nil) != (wantErr == nil) {
				return fmt.Errorf("%v, flags %b: %s, want %s\n%s",
					wrapped.Type(), parseFlags, dump.Error(err), dump.Error(wantErr), dump.Contrast(a, b))
			}
			out, err := json.Append(nil, wrapped.Interface(), appendFlags)
			if (err == nil) != (failure == nil) || err == nil && sorted(string(out)) != sorted(w.before+string(want)+w.after) {
				return fmt.Errorf("%v, flags %b: %s\n%s",
					wrapped.Type(), appendFlags, dump.Error(err), dump.Contrast(string(want), string(out)))
			}
		}
		return nil
	})
}

func panics(call func()) (did bool) {
	defer func() { did = recover() != nil }()
	call()
	return false
}

// sorted hides the order of members, which is open for keys that have the same text.
func sorted(text string) string {
	b := []byte(text)
	slices.Sort(b)
	return string(b)
}
