package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	theireasy "github.com/mailru/easyjson"
	theirff "github.com/pquerna/ffjson/ffjson"

	easyours "github.com/briskjson/briskjson/bench/internal/compat/easy/ours"
	easytheirs "github.com/briskjson/briskjson/bench/internal/compat/easy/theirs"
	ffours "github.com/briskjson/briskjson/bench/internal/compat/ff/ours"
	fftheirs "github.com/briskjson/briskjson/bench/internal/compat/ff/theirs"
	"github.com/briskjson/briskjson/bench/internal/workload"
	oureasy "github.com/briskjson/briskjson/compat/easyjson"
	ourff "github.com/briskjson/briskjson/compat/ffjson"
	brisk "github.com/briskjson/briskjson/json"
)

// A codec is one way to write and read a pointer's target.
type codec struct {
	name      string
	marshal   func(v any) ([]byte, error)
	unmarshal func(data []byte, v any) error
}

var (
	realEasyJSON = codec{
		"easyjson",
		func(v any) ([]byte, error) { return theireasy.Marshal(v.(theireasy.Marshaler)) },
		func(data []byte, v any) error { return theireasy.Unmarshal(data, v.(theireasy.Unmarshaler)) },
	}
	ourEasyJSON = codec{
		"compat",
		func(v any) ([]byte, error) { return oureasy.Marshal(v.(oureasy.Marshaler)) },
		func(data []byte, v any) error { return oureasy.Unmarshal(data, v.(oureasy.Unmarshaler)) },
	}
	realFFJSON = codec{"ffjson", theirff.Marshal, theirff.Unmarshal}
	ourFFJSON  = codec{"compat", ourff.Marshal, ourff.Unmarshal}
)

func TestEasyJSONCode(t *testing.T) {
	compare[easytheirs.Values, easyours.Values](t, realEasyJSON, ourEasyJSON)
	compare[easytheirs.Tags, easyours.Tags](t, realEasyJSON, ourEasyJSON)
	compare[easytheirs.Embedding, easyours.Embedding](t, realEasyJSON, ourEasyJSON)
	compare[easytheirs.Stamped, easyours.Stamped](t, realEasyJSON, ourEasyJSON)
	compare[easytheirs.Methods, easyours.Methods](t, realEasyJSON, ourEasyJSON)
}

func TestFFJSONCode(t *testing.T) {
	compare[fftheirs.Values, ffours.Values](t, realFFJSON, ourFFJSON)
	compare[fftheirs.Tags, ffours.Tags](t, realFFJSON, ourFFJSON)
	compare[fftheirs.Embedding, ffours.Embedding](t, realFFJSON, ourFFJSON)
}

// compare holds each of our entry points against the library, on two copies of one type.
func compare[Theirs, Ours any](t *testing.T, library, compat codec) {
	for _, ours := range []codec{compat, {"briskjson", brisk.Marshal, brisk.Unmarshal}, {"standard", json.Marshal, json.Unmarshal}} {
		t.Run(reflect.TypeFor[Ours]().Name()+"/"+ours.name, func(t *testing.T) {
			for seed := range uint64(120) {
				stored, written := marshal(t, library, filled[Theirs](seed)), marshal(t, ours, filled[Ours](seed))
				if want, got := meaning(t, stored), meaning(t, written); got != want {
					t.Fatalf("seed %d: wrote\n%s\nwant\n%s", seed, got, want)
				}
				// Each reads what the other wrote just as the other does.
				a, b := new(Theirs), new(Ours)
				agree(t, stored, a, library.unmarshal(stored, a), b, ours.unmarshal(stored, b))
				a, b = new(Theirs), new(Ours)
				agree(t, written, a, library.unmarshal(written, a), b, ours.unmarshal(written, b))
				if again := marshal(t, ours, b); meaning(t, again) != meaning(t, stored) {
					t.Fatalf("seed %d: %s reads back as %s", seed, stored, again)
				}

				patch := altered(t, rand.New(rand.NewPCG(seed, 1)), stored)
				a, b = filled[Theirs](seed+1), filled[Ours](seed+1)
				agree(t, patch, a, library.unmarshal(patch, a), b, ours.unmarshal(patch, b))
				if want, got := meaning(t, marshal(t, library, a)), meaning(t, marshal(t, ours, b)); got != want {
					t.Fatalf("seed %d: after %s wrote\n%s\nwant\n%s", seed, patch, got, want)
				}
			}
		})
	}
}

func marshal(t *testing.T, c codec, v any) []byte {
	t.Helper()
	data, err := c.marshal(v)
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return data
}

func agree(t *testing.T, data []byte, theirs any, theirErr error, ours any, ourErr error) {
	t.Helper()
	view, err := workload.View(ours, theirs)
	if err = errors.Join(theirErr, ourErr, err); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	want, got := reflect.ValueOf(theirs).Elem(), reflect.ValueOf(view).Elem()
	for n := range want.NumField() {
		if f := want.Type().Field(n); f.IsExported() && !reflect.DeepEqual(got.Field(n).Interface(), want.Field(n).Interface()) {
			t.Fatalf("%s: %s is %#v, want %#v", data, f.Name, got.Field(n), want.Field(n))
		}
	}
}

// meaning returns a text that is the same for documents that differ only in spelling.
// The outermost members keep their order, since they are a struct's.
func meaning(t *testing.T, data []byte) string {
	t.Helper()
	var text strings.Builder
	for _, m := range members(t, data) {
		var value any
		if err := json.Unmarshal(m.value, &value); err != nil {
			t.Fatal(err)
		}
		// The string option puts JSON, with its own spelling, inside a string.
		var inner any
		if quoted, ok := value.(string); ok && json.Unmarshal([]byte(quoted), &inner) == nil {
			value = [1]any{inner}
		}
		fmt.Fprintf(&text, "%q: %#v\n", m.key, value)
	}
	return text.String()
}

type member struct {
	key   string
	value json.RawMessage
}

func members(t *testing.T, object []byte) (all []member) {
	t.Helper()
	d := json.NewDecoder(bytes.NewReader(object))
	_, err := d.Token()
	for err == nil && d.More() {
		key, keyErr := d.Token()
		m := member{key: fmt.Sprint(key)}
		err = errors.Join(keyErr, d.Decode(&m.value))
		all = append(all, m)
	}
	if err != nil {
		t.Fatalf("%s: %v", object, err)
	}
	return all
}

// altered returns the object with some members left out or null, and one in capitals.
func altered(t *testing.T, r *rand.Rand, object []byte) []byte {
	t.Helper()
	var parts []string
	all := members(t, object)
	capital := r.IntN(len(all))
	for n, m := range all {
		if n == capital {
			m.key = strings.ToUpper(m.key)
		}
		switch r.IntN(4) {
		case 0:
		case 1:
			parts = append(parts, fmt.Sprintf("%q: null", m.key))
		default:
			parts = append(parts, fmt.Sprintf("%q:%s", m.key, m.value))
		}
	}
	return []byte("{" + strings.Join(parts, ",") + "}")
}

func filled[T any](seed uint64) *T {
	v := new(T)
	fill(rand.New(rand.NewPCG(seed, 0)), reflect.ValueOf(v).Elem())
	return v
}

// fill gives v a random value, which is often zero.
func fill(r *rand.Rand, v reflect.Value) {
	if v.Kind() != reflect.Struct && r.IntN(5) == 0 {
		return
	}
	switch t := v.Type(); {
	case t == reflect.TypeFor[time.Time]():
		if r.IntN(2) == 0 {
			v.Set(reflect.ValueOf(time.Unix(r.Int64N(1<<32), 0).UTC()))
		}
	case t == reflect.TypeFor[json.Number]():
		v.SetString(pick(r, []string{"0", "12.5", "-1e3"}))
	case t.Name() == "RawMessage" || t == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte(pick(r, []string{"1", `{"a":[true]}`, `"x"`})))
	case v.CanInt():
		v.SetInt(r.Int64() >> r.IntN(64) * int64(1-2*r.IntN(2)))
	case v.CanUint():
		v.SetUint(r.Uint64() >> r.IntN(64))
	case v.CanFloat():
		v.SetFloat(float64(r.IntN(2000)-1000) * math.Pow10(r.IntN(30)-10))
	default:
		fillByKind(r, v)
	}
}

func fillByKind(r *rand.Rand, v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(pick(r, []string{"a", "<é>\t\b", `"quoted"`, "12", "null", "\u2028😀"}))
	case reflect.Interface:
		v.Set(reflect.ValueOf(pick(r, []any{1e6, "text", true, []any{nil}, map[string]any{"k": 0.5}})))
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(r, v.Elem())
	case reflect.Slice:
		n := r.IntN(4)
		v.Set(reflect.MakeSlice(t, n, n))
		fallthrough
	case reflect.Array:
		for n := range v.Len() {
			fill(r, v.Index(n))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range r.IntN(3) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			fill(r, key)
			fill(r, value)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.Anonymous && f.Type.Kind() == reflect.Pointer {
				field.Set(reflect.New(f.Type.Elem())) // both libraries panic on nil
			}
			if f.IsExported() || f.Anonymous {
				fill(r, field)
			}
		}
	}
}
