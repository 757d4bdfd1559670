package more

import (
	std "encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/internal/released/format1/more/other"
	"github.com/briskjson/briskjson/json"
)

func checkMarshal(t *testing.T, v any, want string) {
	t.Helper()
	out, err := json.Marshal(v)
	if err != nil || string(out) != want {
		t.Errorf("%T gave %s, %v; want %s", v, out, err, want)
	}
}

// checkUnmarshal decodes text into a destination that starts as v.
func checkUnmarshal[T any](t *testing.T, text string, v, want T) {
	t.Helper()
	err := json.Unmarshal([]byte(text), &v)
	if err != nil || !reflect.DeepEqual(v, want) {
		t.Errorf("%s gave %+v, %v; want %+v", text, v, err, want)
	}
}

// checkRefused checks that both packages fail in both directions, and say why.
func checkRefused[T any](t *testing.T, reason string) {
	t.Helper()
	_, ours := json.Marshal(new(T))
	_, standard := std.Marshal(new(T))
	for call, err := range map[string]error{
		"Marshal": ours, "Unmarshal": json.Unmarshal([]byte(`{}`), new(T)),
		"standard Marshal": standard, "standard Unmarshal": std.Unmarshal([]byte(`{}`), new(T)),
	} {
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s gave %v; want an error with %q", call, err, reason)
		}
	}
}

func TestNullLeavesATypeWithEasyJSONMethods(t *testing.T) {
	checkUnmarshal(t, `{"List":null}`, Easy{List: List{1}}, Easy{List: List{1}})
	checkUnmarshal(t, `{"List":[2,3]}`, Easy{List: List{1}}, Easy{List: List{2, 3}})
}

func TestElementsAreDecodedInPlace(t *testing.T) {
	for name, anchors := range map[string][]Anchor{"new": nil, "reused": {{Other: 7}, {Other: 7}, {Other: 7}}} {
		v := Easy{Anchors: anchors}
		err := easyjson.Unmarshal([]byte(`{"Anchors":[1,2]}`), &v)
		if err != nil || len(v.Anchors) != 2 {
			t.Fatalf("%s slice: got %+v, %v", name, v, err)
		}
		if v.Anchors[0].N != 1 || v.Anchors[0].Other != 0 {
			t.Errorf("%s slice: the first element is %+v; want N to be 1, and Other zero", name, v.Anchors[0])
		}
		// Growing may move the earlier elements, but never the last.
		if last := &v.Anchors[1]; *last != (Anchor{N: 2, at: last}) {
			t.Errorf("%s slice: the last element, at %p, is %+v", name, last, *last)
		}
	}
}

func TestPlainByteArray(t *testing.T) {
	v := Easy{Code: [2]byte{'o', 'k'}}
	checkMarshal(t, &v, `{"List":null,"Anchors":null,"Code":"ok"}`)
	checkUnmarshal(t, `{"Code":"okay"}`, Easy{}, v)
}

func TestGeneratedMethodsOverruleTextMethods(t *testing.T) {
	checkMarshal(t, EasyLabel{"a"}, `{"Name":"a"}`)
	checkMarshal(t, &EasyLabel{"a"}, `{"Name":"a"}`)
	checkUnmarshal(t, `{"Name":"a"}`, EasyLabel{}, EasyLabel{"a"})

	checkMarshal(t, &FastLabel{"a"}, `{"Name":"a"}`)
	checkMarshal(t, FastLabel{"a"}, `"text"`)
}

func TestStub(t *testing.T) { checkRefused[Draft](t, "stub_briskjson.go holds only stubs") }

func TestRecordedFields(t *testing.T) {
	const stored = `{"kept":{"part_id":1,"full_name":"A","years":2}}`
	v := Current{other.Kept{Part: other.Part{PartID: 1}, FullName: "A", Age: 2}}
	checkMarshal(t, v, stored)
	checkUnmarshal(t, stored, Current{}, v)
	checkRefused[Outdated](t, "the fields of other.Retagged have changed")
}

func TestEngineReplacesStaleCode(t *testing.T) { checkMarshal(t, Gauge{1}, `{"Level":"high"}`) }

// The engine, which takes the other direction, knows nothing of -snake_case.
func TestOneDirection(t *testing.T) {
	checkUnmarshal(t, `{"user_id":1}`, Request{}, Request{1})
	checkMarshal(t, Request{1}, `{"UserID":1}`)
	checkMarshal(t, Reply{1}, `{"user_id":1}`)
	checkUnmarshal(t, `{"UserID":1}`, Reply{}, Reply{1})
}
