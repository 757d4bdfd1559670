package query_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
)

func TestDecodingIntoAValueKeepsACopy(t *testing.T) {
	const text = `{"One":{"a":[1]},"Null":null,"List":["s",2.50],"Map":{"k":true},"Pointer":[]}`
	for name, unmarshal := range map[string]func([]byte, any) error{
		"encoding/json": std.Unmarshal, "Unmarshal": json.Unmarshal,
		"ZeroCopy": func(data []byte, v any) error { _, err := json.Parse(data, v, json.ZeroCopy); return err },
	} {
		var got struct {
			One, Null query.Value
			List      []query.Value
			Map       map[string]query.Value
			Pointer   *query.Value
			Absent    query.Value `json:",omitzero"`
		}
		other := []byte(`"a document that the old value points into"`)
		got.One, _ = query.Get(other, "")
		data := []byte(text)
		err := unmarshal(data, &got)
		kept, _ := got.One.Get("/a/0")
		for _, v := range append(got.List, got.One, got.Null) {
			if v.Kind() == query.Invalid {
				t.Fatalf("%s: got %v and %v", name, got, err)
			}
		}
		if out, _ := json.Marshal(got); string(out) != text || !strings.HasPrefix(string(other), `"a doc`) {
			t.Errorf("%s: got %s and %s", name, out, other)
		}
		if clear(data); string(kept.Raw()) != "1" {
			t.Errorf("%s: got %q once the input had changed", name, kept)
		}
	}
	var v query.Value
	if err := v.UnmarshalJSON([]byte(" [1]\n")); err != nil || string(v.Raw()) != "[1]" || v.UnmarshalJSON(nil) == nil || v.UnmarshalJSON([]byte("[")) == nil {
		t.Errorf("got %q and %v, or no error for bad text", v, err)
	}
}

func TestAMissNamesItsPointer(t *testing.T) {
	data := []byte(`{"a":{}}`)
	root, _ := query.Get(data, "")
	// There are more pointers than errors are kept, and some are too long to be kept.
	for n := range 1000 {
		pointer := fmt.Sprintf("/b/%0*d", n%300, n)
		_, get := query.Get(data, pointer)
		_, peek := query.Peek(data, pointer)
		_, inner := root.Get(pointer)
		_, zero := query.Value{}.Get(pointer)
		_, set := query.Set(data, pointer, 1)
		_, deleted := query.Delete(data, pointer)
		for _, err := range []error{get, peek, inner, zero, set, deleted} {
			if !errors.Is(err, query.ErrNotFound) || !strings.Contains(err.Error(), `"`+pointer+`"`) {
				t.Fatalf("%s: got %v", pointer, err)
			}
		}
	}
}

func TestTextRefusesWhatIsNotUTF8(t *testing.T) {
	v, _ := query.Get([]byte("[\"caf\xe9\"]"), "/0")
	if s, err := v.Text(); s != "" || err == nil || !strings.Contains(err.Error(), "not UTF-8: it has the byte 0xe9 at offset 4") {
		t.Errorf("got %q and %v", s, err)
	}
}

// deepDocument nests far enough for a walk to list the ends of its values.
func deepDocument(s random.Source) []byte {
	text := string(document(s))
	for range 20 + s.IntN(30) {
		text = fmt.Sprintf(random.Pick(s, `{"b":%s,"a":%s}`, `{"a":%[2]s,"b":%[1]s}`, `[%s,%s]`, `[ %[2]s , %[1]s ]`), appendValue(nil, s, 1), text)
	}
	return []byte(text)
}

// rebuildByGet decodes v through the pointers to its children.
func rebuildByGet(v query.Value) any {
	object, array := map[string]any{}, []any{}
	for key := range v.Members() {
		member, _ := v.Get(query.Pointer(key))
		object[key] = rebuildByGet(member)
	}
	for n := range v.Elements() {
		element, _ := v.Get(fmt.Sprint("/", n))
		array = append(array, rebuildByGet(element))
	}
	switch v.Kind() {
	case query.Object:
		return object
	case query.Array:
		return array
	}
	return decode(v.Raw())
}

func TestDeepWalksAgreeWithDecoding(t *testing.T) {
	everything := query.MustCompile("$..*")
	repeat(t, 30, func(s random.Source) error {
		data := deepDocument(s)
		root, _ := query.Get(data, "")
		all, _ := everything.Select(data)
		for _, v := range []query.Value{root, random.Pick(s, all...), slices.MaxFunc(all, func(a, b query.Value) int { return len(a.Raw()) - len(b.Raw()) })} {
			if want := decode(v.Raw()); !reflect.DeepEqual(rebuild(v), want) || !reflect.DeepEqual(rebuildByGet(v), want) {
				return fmt.Errorf("walking %#q gave something else", v)
			}
		}
		for range 10 {
			damaged, _ := query.Peek(slices.Clip(s.Damage(data)), "")
			explore(damaged, "/a", 60)
		}
		return nil
	})
}

func TestAShallowWalkAllocatesNothing(t *testing.T) {
	if !mem.Unsafe {
		t.Skip("strings are copies in this build")
	}
	root, _ := query.Get(nest(30, `"`+strings.Repeat("x", 1000)+`"`), "")
	var v query.Value
	allocations := testing.AllocsPerRun(10, func() {
		v = root
		for n := range 8 {
			for _, element := range v.Elements() {
				v, _ = element.Get("/" + "00000000"[n:n+1]) // A pointer that is built stays on the stack.
			}
		}
	})
	if allocations != 0 || len(v.Raw()) != len(root.Raw())-2*16 {
		t.Errorf("%v allocations on the way to %.30s", allocations, v)
	}
}
