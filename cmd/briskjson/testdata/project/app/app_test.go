package app

import (
	std "encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"github.com/briskjson/briskjson/json"
)

var packages = []struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}{{"briskjson", json.Marshal, json.Unmarshal}, {"encoding/json", std.Marshal, std.Unmarshal}}

// expect decodes each input in turn into one T, and compares its encoding or the error with want.
func expect[T any](t *testing.T, want string, inputs ...string) {
	t.Helper()
	if inputs == nil {
		inputs = []string{want}
	}
	for _, p := range packages {
		var v T
		var err error
		for _, input := range inputs {
			err = p.unmarshal([]byte(input), &v)
		}
		if err != nil {
			if !strings.HasPrefix(want, "error: ") || !strings.Contains(err.Error(), want[len("error: "):]) {
				t.Errorf("%s, %T: %v, want %s", p.name, v, err, want)
			}
			continue
		}
		for _, form := range []any{v, &v} {
			if got, err := p.marshal(form); string(got) != want {
				t.Errorf("%s, %T: %s, %v, want %s", p.name, form, got, err, want)
			}
		}
	}
}

func TestBytesThatAreNoText(t *testing.T) {
	for _, p := range packages {
		if out, err := p.marshal(Bytes{B: Blob{0xff}}); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
			t.Errorf("%s: %s, %v", p.name, out, err)
		}
	}
}

func TestFlags(t *testing.T) {
	expect[Snake](t, `{"user_id":1,"KeptAs":2,"foreign":{"far_id":3},"camel":{"userID":4},"plain":{"UserID":5},"anonymous":[{"http_code":6}]}`)
	expect[Snake](t, "error: user_id", `{"user_id":"x"}`)
	expect[SnakeOuter](t, `{"base_id":1,"own_id":2}`)
	expect[SnakeBase](t, `{"base_id":1}`)
	expect[SnakePage[Camel]](t, `{"page_items":[{"userID":1}]}`)
	expect[DOS](t, `{"line_end":1}`)
	expect[Extra](t, `{"user_id":1}`)
	expect[fixture](t, `{"test_id":1}`)
	expect[OmitEmpty](t, `{"C":0}`, `{"B":[]}`)
	expect[OmitZero](t, `{"B":[],"C":0}`, `{"B":[]}`)
	expect[Bytes](t, `{"A":"a\nb","B":"c","C":[1,2],"D":{"k":"d"}}`)
	expect[Bytes](t, `{"A":null,"B":"","C":[0,0],"D":null}`)
	expect[Strict](t, `{"A":1}`, `{"a":1}`)
	expect[Strict](t, `error: unknown field "Hidden"`, `{"Hidden":1}`)
	expect[Sensitive](t, `{"A":0,"B":0,"C":3}`, `{"a":1,"\u0042":2,"C":3}`)
	expect[Stub](t, "error: only stubs", `{}`)
	if _, err := std.Marshal(Stub{}); err == nil {
		t.Error("a stub encoded")
	}
	if got, _ := json.Marshal(NoStd{1}); string(got) != `{"user_id":1}` {
		t.Errorf("NoStd: %s", got)
	}
}

func TestMethods(t *testing.T) {
	const all = "BriskJSON MarshalJSON UnmarshalJSON"
	for want, values := range map[string][]any{
		"":                        {new(Skipped), new(EasySkipped), new(Ignored), new(Unmarked), new(Scalar)},
		"BriskJSON":               {new(Plain), new(NoStd)},
		"BriskJSON MarshalJSON":   {new(NoDecoder), new(OnlyEncodes)},
		"BriskJSON UnmarshalJSON": {new(NoEncoder), new(OnlyDecodes)},
		all:                       {new(List), new(Table), new(Narrow), new(tree), new(Locked), new(Pages), new(Blank[int, int])},
	} {
		for _, v := range values {
			var names []string
			for m := range reflect.TypeOf(v).Methods() {
				names = append(names, m.Name)
			}
			if got := strings.Join(names, " "); got != want {
				t.Errorf("%T has %q, want %q", v, got, want)
			}
		}
	}
}

func TestTypes(t *testing.T) {
	const leaf = `{"Children":null,"ByName":null}`
	const pages = `{"Items":[{"Children":[` + leaf + `],"ByName":{"a":null}}],"Index":{"k":` + leaf + `},"Next":{"Items":[],"Index":null,"Next":null,"One":null},"One":` + leaf + `}`
	expect[Pages](t, pages)
	expect[Everything](t, `{"Pages":`+pages+`,"Set":{"1":true},"Err":null,"Own":"","FarID":1,"Private":{"Deep":2,"Inner":{"Deep":3}}}`,
		`{"Pages":`+pages+`,"Set":{"1":true},"FarID":1,"Private":{"Deep":2,"Inner":{"Deep":3}}}`)
	expect[Blank[bool, int]](t, `{"V":1}`)
	expect[Twins[int]](t, `{"A":[1],"B":{"A":[[2]]}}`)
	expect[Table](t, `{"1":[{}],"2":null}`)
	expect[Own](t, `"X"`, `{"A":"x"}`)
	expect[Wired](t, `{"A":12,"B":[34,null]}`)
	expect[Optional](t, `{"A":null,"B":[null,"2020-01-02T03:04:05Z"],"C":`+leaf+`}`)
	expect[Optional](t, `{"B":null}`)
}

func testTags[T any](t *testing.T) {
	expect[T](t, `{"id":1,"view":"a\nb","views":["c",null],"shared":"d","maybe":{"N":1},"either":{"N":1},"opt":2,"z":[1],"a":{}}`)
	expect[T](t, `{"id":0,"either":{"N":-1},"opt":null}`, `{"maybe":{"N":-1},"either":{"N":-1},"opt":null,"id":null}`)
	expect[T](t, `{"id":1,"z":1,"\u0061":2}`, `{"id":1,"old":1}`, ` { "z" : 1 , "id" : 1 , "\u0061" : 2 } `)
	expect[T](t, "error: key 'id' is required", `{"view":"a"}`)
	expect[T](t, "error: key 'id' is required", `{}`)
	expect[T](t, "error: key 'id' is required", `null`)
}

func TestTags(t *testing.T) {
	t.Run("narrow", testTags[Narrow])
	t.Run("wide", testTags[Wide])
}

func TestResetFields(t *testing.T) {
	expect[Wide](t, `{"F1":1,"F63":3,"F64":4,"F129":5,"id":2}`,
		`{"F0":1,"F70":1,"id":1,"view":"a","opt":1,"x":1}`, `{"F129":5,"F63":3,"F64":4,"id":2,"F1":1}`)
	expect[Narrow](t, `{"id":2,"view":"a","x":1}`, `{"id":1,"view":"a","x":1}`, `{"id":2}`)
}

func TestSharing(t *testing.T) {
	for _, p := range packages {
		var narrow Narrow
		var wide Wide
		input := []byte(`{"id":1,"view":"a","views":["a"],"shared":"b"}`)
		if p.unmarshal(input, &narrow) != nil || p.unmarshal(input, &wide) != nil {
			t.Fatal("cannot decode")
		}
		clear(input)
		for _, s := range []string{narrow.View, *narrow.Views[0], wide.View, *wide.Views[0]} {
			if copied := s == "a"; copied != (p.name == "encoding/json") {
				t.Errorf("%s: copied is %v", p.name, copied)
			}
		}
		if unsafe.StringData(narrow.Shared) != unsafe.StringData(wide.Shared) || wide.Shared != "b" {
			t.Errorf("%s: not interned", p.name)
		}
	}
}

func TestNoCopyInStreams(t *testing.T) {
	var input strings.Builder
	all := make([]Narrow, 3000)
	for n := range all {
		fmt.Fprintf(&input, `{"id":1,"view":"v%d"}`, n)
	}
	for _, decoder := range []interface{ Decode(any) error }{
		json.NewDecoder(iotest.HalfReader(strings.NewReader(input.String()))), std.NewDecoder(strings.NewReader(input.String())),
	} {
		for n := range all {
			if err := decoder.Decode(&all[n]); err != nil {
				t.Fatal(err)
			}
		}
		for n, v := range all {
			if v.View != fmt.Sprint("v", n) {
				t.Fatalf("%T: value %d became %q", decoder, n, v.View)
			}
		}
	}
}

func TestSettingsReachGeneratedCode(t *testing.T) {
	var v Optional
	decoder := json.NewDecoder(strings.NewReader(`{"A":1}`))
	decoder.UseNumber()
	if err := decoder.Decode(&v); err != nil || v.A.V != json.Number("1") {
		t.Errorf("%#v, %v", v.A.V, err)
	}
	var out strings.Builder
	v.A.V = "<"
	encoder := std.NewEncoder(&out)
	_ = encoder.Encode(v)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	if want := `{"A":"\u003c","B":null}` + "\n" + `{"A":"<","B":null}` + "\n"; out.String() != want {
		t.Errorf("got %s, want %s", &out, want)
	}
}
