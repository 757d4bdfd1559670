package format2

import (
	std "encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/ffjson"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/json"
)

func TestPlainTypesMatchEncodingJSON(t *testing.T) {
	for _, typ := range []reflect.Type{
		reflect.TypeFor[Scalars](), reflect.TypeFor[Parts](), reflect.TypeFor[Page[Scalars]](), reflect.TypeFor[List](), reflect.TypeFor[Version2](),
	} {
		if err := differ.Type(typ, 1, 100); err != nil {
			t.Error(err)
		}
	}
}

// A later release may ignore the generated functions, but must not do so by accident.
func TestFastFunctionsAreUsed(t *testing.T) {
	entered := func(v any) typeinfo.TypeKey { return typeinfo.GeneratedKey(reflect.TypeOf(v), 0) }
	for _, key := range []typeinfo.TypeKey{
		entered(Scalars{}), entered(Parts{}), entered(Page[int]{}), entered(List{}).Elem(0), entered(Easy{}), entered(Fast{}), entered(Version2{}),
	} {
		for _, dir := range []schema.Direction{schema.Decoding, schema.Encoding} {
			if function, _ := key.FastFunc(dir, new(key.Members())); function == nil {
				t.Errorf("%v has none for direction %d", key.Type(), dir)
			}
		}
	}
}

// checkStored reads JSON that the release wrote, and must write the same again.
func checkStored[T any](t *testing.T, stored string, unmarshal func([]byte, any) error, marshal func(any) ([]byte, error)) {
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
	checkStored[T](t, stored, json.Unmarshal, json.Marshal)
	checkStored[T](t, stored, std.Unmarshal, std.Marshal)
}

func TestOptions(t *testing.T) {
	checkBothPackages[Account](t, `{"user_id":1,"age":null,"blob":"raw","item":{"sku":"a"},"z":[1],"a":2}`)
	checkBothPackages[Tagged[Item]](t, `{"first_item":{"sku":"a"},"any_item":{"SKU":"b"}}`)
	if err := json.Unmarshal([]byte(`{"age":1}`), new(Account)); err == nil {
		t.Error("a missing key gave no error")
	}
}

func TestOneDirection(t *testing.T) {
	var p Proxied
	if err := json.Unmarshal([]byte(`{"known_key":1,"other":2}`), &p); err != nil {
		t.Fatal(err)
	}
	out, err := json.Marshal([]any{p, Report{3}})
	if want := `[{"KnownKey":1},{"row_count":3}]`; err != nil || string(out) != want {
		t.Errorf("got %s, %v; want %s", out, err, want)
	}
}

func TestFilesHoldEachOther(t *testing.T) {
	const inner = `{"user_id":2,"blob":null,"item":{"sku":""}}`
	checkBothPackages[Account](t, `{"user_id":1,"blob":null,"item":{"sku":""},`+
		`"strict":{"At":{"Filename":"f","Offset":1,"Line":2,"Column":3}},"older":{"lastName":"L","account":`+inner+`}}`)
	checkBothPackages[Older](t, `{"lastName":"L","account":`+inner+`}`)
}

func TestEasyJSON(t *testing.T) {
	const stored = `{"Digest":"AQID","Number":"1.5","IDs":["1","2"],"Ratios":{"0.5":1}}`
	checkBothPackages[Easy](t, stored)
	checkStored[Easy](t, stored,
		func(b []byte, v any) error { return easyjson.Unmarshal(b, v.(*Easy)) },
		func(v any) ([]byte, error) { return easyjson.Marshal(v.(*Easy)) })
}

func TestFFJSON(t *testing.T) {
	const stored = `{"Count":"3","Zero":0}`
	checkBothPackages[Fast](t, stored)
	checkStored[Fast](t, stored, ffjson.UnmarshalFast, ffjson.MarshalFast)
}

func TestStub(t *testing.T) {
	_, marshaling := json.Marshal(Stub{})
	for _, err := range []error{marshaling, json.Unmarshal([]byte("{}"), new(Stub))} {
		if err == nil || !strings.Contains(err.Error(), "stub_briskjson.go holds only stubs") {
			t.Errorf("got %v", err)
		}
	}
}
