package p

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/easyjson/opt"
	"github.com/briskjson/briskjson/compat/ffjson"
	"github.com/briskjson/briskjson/json"
)

func text(data []byte, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return string(data)
}

func TestWriting(t *testing.T) {
	w := jwriter.Writer{Flags: jwriter.NilMapAsEmpty | jwriter.NilSliceAsEmpty, NoEscapeHTML: true}
	w.RawByte('[')
	Doc{Text: "<"}.MarshalEasyJSON(&w)
	cycle := new(Doc)
	cycle.Any = cycle
	const start = `{"id":0,"Text":"","Ints":null,"Map":null,`
	for _, c := range [][2]string{
		{text(w.BuildBytes()), `[{"id":0,"Text":"<","Ints":[],"Map":{}}`},
		{text(Doc{Text: "<"}.MarshalJSON()), `{"id":0,"Text":"\u003c",`},
		{text(easyjson.Marshal(Doc{Echo: new(Echo("[ 1 ]"))})), start + `"Echo":[1]}`},
		{text(easyjson.Marshal(Doc{Any: new(Echo("1"))})), start + `"Any":1}`},
		{text(easyjson.Marshal(Doc{Any: (*Doc)(nil)})), start + `"Any":null}`},
		{text(easyjson.Marshal(Doc{Hooks: &Hooked{}})), start + `"Hooks":{"Calls":0}}`},
		{text(easyjson.Marshal(Doc{Echo: new(Echo("[1"))})), "error: json: error calling MarshalEasyJSON"},
		{text(easyjson.Marshal(cycle)), "error: json: "},
		{text(json.Marshal(Hooked{})), `{"Calls":1}`},
		{text(json.Marshal(Twins{})), `{"A":{"V":"AA=="},"B":{"V":"AA=="}}`},
		{text(json.Marshal(Stamped{})), `{"Note":""}`},
		{text(easyjson.Marshal(Page[int]{[]int{1}})), `{"Items":[1]}`},
		{text(easyjson.Marshal(Open{})), `{}`},
		{text(json.Marshal(Plain{Echo: "1"})), `{"Echo":1,"Array":[0]}`},
		{text(json.Marshal(Plain{Echo: "1", Buf: new(Buf("2")), Count: opt.OInt(0)})), `{"Echo":1,"Buf":2,"Count":0,"Array":[0]}`},
		{text(json.Marshal(Plain{Echo: "1", Buf: new(Buf("NaN"))})), "error: json: error calling MarshalJSONBuf"},
		{text(ffjson.MarshalFast(&Old{})), `{"Level":0,"Int":"0","Bool":"false","Text":"\"\""}`},
		{text(ffjson.Marshal(Old{})), `{"Level":"high",`},
	} {
		if !strings.HasPrefix(c[0], c[1]) {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestUnknownMembersComeBack(t *testing.T) {
	const data = `{"Echo":[1],"Count":2,"Array":[3],"a\n":null,"b":{"c":4}}`
	for _, v := range []any{new(Plain), new(Open)} {
		var want, got any
		err := errors.Join(json.Unmarshal([]byte(data), v), json.Unmarshal([]byte(data), &want))
		out := text(json.Marshal(v))
		if err = errors.Join(err, json.Unmarshal([]byte(out), &got)); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%T: %s, %v", v, out, err)
		}
	}
}

func TestErrorsReachTheLexer(t *testing.T) {
	for _, data := range []string{"", `{"id":1} x`, `{"id":01}`, `{"id":"1"}`, `{"id":1,"Echo":[1,]}`, `{"id":1,"Hooks":{"x":1}}`} {
		for _, err := range []error{easyjson.Unmarshal([]byte(data), new(Doc)), new(Doc).UnmarshalJSON([]byte(data))} {
			if _, ok := errors.AsType[*jlexer.LexerError](err); !ok {
				t.Errorf("%s: %#v", data, err)
			}
		}
	}
	if err := easyjson.Unmarshal([]byte(`{"ID":1}`), new(Doc)); fmt.Sprint(err) != "key 'id' is required" {
		t.Error(err)
	}
}

func TestReadingFromTheMiddle(t *testing.T) {
	const data = `[ {"id":1,"Ints":[true,2,"x"]}, {"id":2}]`
	l := jlexer.Lexer{Data: []byte(data), UseMultipleErrors: true}
	var got []any
	for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
		var doc Doc
		doc.UnmarshalEasyJSON(&l)
		got = append(got, doc.ID, doc.Ints)
	}
	for _, err := range l.GetNonFatalErrors() {
		got = append(got, data[err.Offset:][:len(err.Data)])
	}
	if want := `[1 [0 2 0] 2 [] true "x"]`; fmt.Sprint(got) != want || !l.Ok() {
		t.Errorf("got %v, %v; want %s", got, l.Error(), want)
	}
}

func TestFFJSONReadsEveryForm(t *testing.T) {
	for _, data := range []string{`{"Level":9,"Int":1,"Bool":true,"Text":"a"}`, `{"Level":"high","Int":"+1","Bool":"true","Text":"\"a\""}`} {
		var got Old
		if err := ffjson.Unmarshal([]byte(data), &got); err != nil || got != (Old{9, 1, true, "a"}) {
			t.Errorf("%s: %+v, %v", data, got, err)
		}
	}
}
