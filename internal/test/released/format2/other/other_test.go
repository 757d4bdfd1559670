package other

import (
	std "encoding/json"
	"reflect"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/ffjson"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/json"
)

func TestPlainTypesMatchEncodingJSON(t *testing.T) {
	for _, typ := range []reflect.Type{
		reflect.TypeFor[Scalars](), reflect.TypeFor[Containers](), reflect.TypeFor[Page[Scalars]](), reflect.TypeFor[Wide](),
	} {
		if typeinfo.Describe(typ) == nil {
			t.Fatalf("the generated code of %v is not in use", typ)
		}
		if err := differ.Type(typ, 1, 100); err != nil {
			t.Error(err)
		}
	}
}

func TestCycleThroughEmbeddedPointer(t *testing.T) {
	link := new(Link)
	link.Next = Ring{link}
	if _, err := json.Marshal(link.Next); err == nil {
		t.Error("no error")
	}
}

// checkStored reads JSON that the release wrote, and must write the same again.
func checkStored[T any](t *testing.T, stored string, unmarshal func([]byte, *T) error, marshal func(*T) ([]byte, error)) {
	t.Helper()
	var v T
	if err := unmarshal([]byte(stored), &v); err != nil {
		t.Fatal(err)
	}
	if out, err := marshal(&v); err != nil || string(out) != stored {
		t.Errorf("got %s, %v; want %s", out, err, stored)
	}
}

func checkBothPackages[T any](t *testing.T, stored string) {
	t.Helper()
	checkStored(t, stored, func(b []byte, v *T) error { return json.Unmarshal(b, v) }, func(v *T) ([]byte, error) { return json.Marshal(v) })
	checkStored(t, stored, func(b []byte, v *T) error { return std.Unmarshal(b, v) }, func(v *T) ([]byte, error) { return std.Marshal(v) })
}

func TestOptions(t *testing.T) {
	checkBothPackages[Account](t, `{"user_id":1,"region":"eu","note":"n","age":null,"blob":"raw","owner":{"full_name":"A"},"z":[1],"a":2}`)
	checkBothPackages[Account](t, `{"user_id":0,"region":"","note":"","blob":null,"owner":{"full_name":""}}`)
	v := Account{Note: "old"}
	if err := json.Unmarshal([]byte(`{"USER_ID":1}`), &v); err == nil || v.Note != "" {
		t.Errorf("a key in another case gave %+v, %v", v, err)
	}
}

func TestStrict(t *testing.T) {
	checkBothPackages[Strict](t, `{"At":{"Filename":"f","Offset":1,"Line":2,"Column":3}}`)
	if err := json.Unmarshal([]byte(`{"At":{"Other":1}}`), new(Strict)); err == nil {
		t.Error("an unknown member gave no error")
	}
}

func TestEasyJSON(t *testing.T) {
	const stored = `{"Digest":"AQID","Number":"1.5","IDs":["1","2"],"Labels":{"a":1},"Twice":4,"Echo":[""],"Raw":[1],"Any":{"a":2},"Shout":"HI","Ratios":{"0.5":1},"other":true}`
	checkStored(t, stored, func(b []byte, v *Easy) error {
		err := easyjson.Unmarshal(b, v)
		v.Echo = Echo{}
		return err
	}, func(v *Easy) ([]byte, error) { return easyjson.Marshal(v) })
}

func TestFFJSON(t *testing.T) {
	const stored = `{"Count":"3","Zero":0,"Pair":[1,2],"Labels":{"a":1},"Fixed":{}}`
	checkBothPackages[Fast](t, stored)
	checkStored(t, stored, func(b []byte, v *Fast) error { return ffjson.UnmarshalFast(b, v) }, func(v *Fast) ([]byte, error) { return ffjson.MarshalFast(v) })
}
