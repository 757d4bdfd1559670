package easyjson_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

type reading struct {
	Degrees float64
	easyjson.UnknownFieldsProxy
}

func (r *reading) MarshalEasyJSON(w *jwriter.Writer) {
	w.RawString(`{"degrees":`)
	w.Float64(r.Degrees)
	r.MarshalUnknowns(w, false)
	w.RawByte('}')
}

func (r *reading) UnmarshalEasyJSON(l *jlexer.Lexer) {
	for l.Delim('{'); !l.IsDelim('}'); l.WantComma() {
		key := l.UnsafeFieldName(false)
		if l.WantColon(); key == "degrees" {
			r.Degrees = l.Float64()
		} else {
			r.UnmarshalUnknown(l, key)
		}
	}
	l.Delim('}')
}

func Example() {
	var r reading
	if err := easyjson.Unmarshal([]byte(`{"unit": "C", "degrees": 21.5}`), &r); err != nil {
		fmt.Println(err)
	}
	r.Degrees++
	data, err := easyjson.Marshal(&r)
	fmt.Println(string(data), err)
	// Output: {"degrees":22.5,"unit":"C"} <nil>
}

func TestUnknownFieldsAreCopiedAndSorted(t *testing.T) {
	var r reading
	data := []byte(`{"z":[1],"m":null,"a":"b"}`)
	if err := easyjson.Unmarshal(data, &r); err != nil {
		t.Fatal(err)
	}
	clear(data)
	if got, err := easyjson.Marshal(&r); string(got) != `{"degrees":0,"a":"b","m":null,"z":[1]}` || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNothingIsNull(t *testing.T) {
	for _, v := range []easyjson.Marshaler{nil, (*reading)(nil), new(easyjson.RawMessage)} {
		if got, err := easyjson.Marshal(v); string(got) != "null" || err != nil {
			t.Errorf("%T: got %q, %v", v, got, err)
		}
	}
}

func TestFailureWritesNothingAndIsForgotten(t *testing.T) {
	bad := &reading{Degrees: math.NaN()}
	var out bytes.Buffer
	if _, err := easyjson.MarshalToWriter(bad, &out); err == nil || out.Len() > 0 {
		t.Errorf("wrote %q, %v", &out, err)
	}
	response := httptest.NewRecorder()
	if started, _, err := easyjson.MarshalToHTTPResponseWriter(bad, response); started || err == nil || len(response.Header()) > 0 {
		t.Errorf("got %v, %v, %v", started, err, response.Header())
	}
	started, n, err := easyjson.MarshalToHTTPResponseWriter(new(reading), response)
	want := http.Header{"Content-Type": {"application/json"}, "Content-Length": {"13"}}
	if !started || n != 13 || err != nil || response.Body.String() != `{"degrees":0}` || fmt.Sprint(response.Header()) != fmt.Sprint(want) {
		t.Errorf("got %v, %d, %v, %v, %s", started, n, err, response.Header(), response.Body)
	}

	var raw easyjson.RawMessage
	if err := easyjson.Unmarshal([]byte(`[1,`), &raw); err == nil {
		t.Error("took half an array")
	}
	if err := easyjson.UnmarshalFromReader(strings.NewReader(` [1, 2] `), &raw); string(raw) != `[1, 2]` || err != nil {
		t.Errorf("got %q, %v", raw, err)
	}
}
