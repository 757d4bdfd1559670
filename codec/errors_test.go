package codec_test

import (
	"errors"
	"iter"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

var errNoGood = errors.New("no good")

type (
	// fussy, fussyText and fussyWire refuse all input, each by another kind of method.
	fussy     struct{}
	fussyText struct{}
	fussyWire struct{}
	// delegating decodes itself with a call of its own.
	delegating struct{ N int }
)

func (*fussy) UnmarshalJSON([]byte) error     { return errNoGood }
func (*fussyText) UnmarshalText([]byte) error { return errNoGood }

func (*fussyWire) UnmarshalWire(r *wire.Reader) {
	for range r.Array() {
		for range r.Object() {
			r.Fail(errNoGood)
		}
	}
}

func (d *delegating) UnmarshalJSON(text []byte) error {
	type plain delegating
	return json.Unmarshal(text, (*plain)(d))
}

type form struct {
	Name   string `json:"name,required"`
	Slash  string `json:"a/b,required"`
	Age    uint8
	Quoted int `json:",string"`
	Number json.Number
	At     time.Time
	Day    time.Time `briskjson:"format:DateOnly"`
	Link   url.URL
	JSON   fussy
	Text   fussyText
	Wire   fussyWire
	Own    delegating
	Keys   map[fussyText]int
	Parts  []Part
	Inner  *form
}

// faults has members that a form refuses, and the pointer of each.
var faults = [][2]string{
	{`"Age":300`, "/Age"}, {`"Quoted":"x"`, "/Quoted"}, {`"Number":"x"`, "/Number"}, {`"At":"soon"`, "/At"}, {`"Day":"soon"`, "/Day"},
	{`"Link":"::"`, "/Link"}, {`"JSON":[1]`, "/JSON"}, {`"Text": "a"`, "/Text"}, {`"Wire":[{"a":1,"b":2},3]`, "/Wire/0/a"}, {`"Own":{"N":""}`, "/Own"},
	{`"Keys":{"k~":1}`, "/Keys/k~0"}, {`"Parts":[null,{"kind":"film"}]`, "/Parts/1/kind"}, {`"size":[]`, "/size"}, {`"":1`, "/"},
	{`"Inner":{"name":"b"}`, "/Inner/a~1b"},
}

var formOptions = options(parts, codec.For(writeURL, readURL), codec.ParseFlags(json.DisallowUnknownFields))

// waysIn returns the calls that decode one value under c.
func waysIn(c *codec.Codec) map[string]func(text string) error {
	last := func(all iter.Seq2[form, error]) (err error) {
		for _, err = range all {
			continue
		}
		return err
	}
	return map[string]func(string) error{
		"Unmarshal":   func(s string) error { return c.Unmarshal([]byte(s), new(form)) },
		"UnmarshalIn": func(s string) error { return c.UnmarshalIn(new(json.Arena), []byte(s), new(form)) },
		"Read":        func(s string) error { return c.Read(strings.NewReader(s), new(form), 0) },
		"Decoder":     func(s string) error { return c.NewDecoder(strings.NewReader(s)).Decode(new(form)) },
		"Decoder with its own check": func(s string) error {
			d := c.NewDecoder(strings.NewReader(s))
			d.DisallowUnknownFields()
			return d.Decode(new(form))
		},
		"Lines":    func(s string) error { return last(json.Lines[form](strings.NewReader(s), c)) },
		"Elements": func(s string) error { return last(json.Elements[form](strings.NewReader("[null,"+s+"]"), c)) },
	}
}

func pointersOf(err error) (pointers []string) {
	all, _ := errors.AsType[codec.Errors](err)
	for _, e := range all {
		pointers = append(pointers, e.Pointer)
	}
	return pointers
}

func TestEveryErrorHasItsPointer(t *testing.T) {
	refusals := [][2]string{{`"Parts":[null,nul]`, "/Parts/1"}, {`"Inner":{1}`, "/Inner"}, {`"Age":1,"Age":1`, "/Age"}, {"\"Day\":\"\xff\"", "/Day"}}
	for _, gathers := range []bool{false, true} {
		all := append(options(codec.ParseFlags(json.RejectDuplicateKeys|json.RejectInvalidUTF8)), formOptions...)
		if gathers {
			all = append(all, codec.AllErrors())
		}
		for way, decode := range waysIn(newCodec(t, all...)) {
			for _, fault := range slices.Concat(faults, refusals) {
				err := decode(`{"name":"a","a/b":"",` + fault[0] + `}`)
				if e, ok := errors.AsType[*codec.Error](err); !ok || e.Pointer != fault[1] || gathers && len(pointersOf(err)) != 1 {
					t.Errorf("%s, %s: got %s", way, fault[0], dump.Error(err))
				}
			}
		}
	}
	refuses[fussy](t, newCodec(t), ` {}`, "", errNoGood)
}

func TestCausesStayWhatTheyWere(t *testing.T) {
	c := newCodec(t, codec.ParseFlags(json.DisallowUnknownFields))
	for text, target := range map[string]any{
		`{}`: new(*json.MissingKeyError), `{"N":1,"M":1}`: new(*json.UnknownFieldError), `{"N":""}`: new(*json.UnmarshalTypeError), `{`: new(*json.SyntaxError),
	} {
		err := c.Unmarshal([]byte(text), new(demand))
		if !errors.As(err, target) || err.Error() != errors.Unwrap(err).Error() {
			t.Errorf("%s gave %s", text, dump.Error(err))
		}
	}
	// A handler must not blame its client for these.
	type mistake struct {
		N int `briskjson:"readnoly"`
	}
	c = newCodec(t, codec.AllErrors())
	for _, err := range []error{
		c.Unmarshal([]byte(`{"V":[1,{}]}`), new(in[[]mistake])), c.Unmarshal([]byte(`{}`), demand{}), c.Read(strings.NewReader("[1]"), new(any), 2),
		c.Read(iotest.ErrReader(errNoGood), new(any), 0), c.NewDecoder(strings.NewReader(" ")).Decode(new(any)),
	} {
		if _, ok := errors.AsType[*codec.Error](err); ok || err == nil {
			t.Errorf("got %s", dump.Error(err))
		}
	}
}

func TestAllErrors(t *testing.T) {
	var members, want []string
	for _, fault := range faults {
		members, want = append(members, fault[0]), append(want, fault[1])
	}
	text, want := "{"+strings.Join(members, ",")+`,"Age":7}`, append(want, "/name", "/a~1b")
	c := newCodec(t, append(options(codec.AllErrors()), formOptions...)...)
	for way, decode := range waysIn(c) {
		if err := decode(text); !slices.Equal(pointersOf(err), want) || !errors.Is(err, errNoGood) {
			t.Errorf("%s: got %q, %v", way, pointersOf(err), err)
		}
	}

	var got form
	all, _ := c.Unmarshal([]byte(text), &got).(codec.Errors) //nolint:errorlint // it must be the outermost
	if got.Age != 7 || len(got.Keys) != 0 || len(all) != len(want) {
		t.Fatalf("got %+v, %v", got, all)
	}
	for n, line := range strings.Split(all.Error(), "\n") {
		x, offset := json.Explain(all[n], []byte(text)), int(all[n].Offset)
		if want[n] == "/Own" { // Explain goes on into the method's own call.
			offset += len(`{"N":`)
		}
		if x.Offset != offset || x.Line != 1 || !strings.Contains(line, want[n]) && want[n] != "" {
			t.Errorf("%s, at offset %d: %v", line, offset, x)
		}
	}

	if err := c.Unmarshal([]byte("null"), new(form)); !slices.Equal(pointersOf(err), []string{"/name", "/a~1b"}) {
		t.Errorf("null gave %v", err)
	}
	got = form{}
	if err := c.Unmarshal([]byte(`{"name":"a","Age":"","Link":"::","Inner":]`), &got); !slices.Equal(pointersOf(err), []string{"/Inner"}) || got.Name != "" {
		t.Errorf("bad syntax gave %+v, %v", got, err)
	}
	if err := c.Unmarshal([]byte(`{"name":"a","a/b":""}`), &got); err != nil {
		t.Errorf("good input gave %#v", err)
	}
}

func TestAFaultIsReportedOnce(t *testing.T) {
	c := newCodec(t, codec.AllErrors(),
		codec.For(nil, func(r *wire.Reader, _ *thing) { r.Peek("N", new(int)); r.Value(new(beat)) }),
		codec.For(nil, func(r *wire.Reader, _ *word) { r.Text(); r.Fail(errNoGood) }),
		codec.For(nil, func(r *wire.Reader, n *count) { *n = count(len(r.Text())) }))
	var v struct {
		Peeked thing
		Failed word
		Keys   map[count]int
	}
	if err := c.Unmarshal([]byte(`{"Peeked":{"N":""},"Keys":{"12":1},"Failed":1}`), &v); !slices.Equal(pointersOf(err), []string{"/Peeked/N", "/Failed"}) || v.Keys[2] != 1 {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestMissingKeysWithinAFunction(t *testing.T) {
	type pair struct {
		A, B int `json:",required"`
	}
	c := newCodec(t, codec.AllErrors(),
		codec.For(nil, func(r *wire.Reader, _ *word) { r.Value(new(pair)); r.Fail(errNoGood) }),
		codec.For(nil, func(r *wire.Reader, _ *count) { r.Peek("V", new(pair)); r.Value(new(in[pair])) }),
		codec.For(nil, func(r *wire.Reader, _ *truth) { r.Skip(); r.Skip() }))
	if got := pointersOf(c.Unmarshal([]byte(`[{}]`), new([]word))); !slices.Equal(got, []string{"/0/A", "/0/B", "/0"}) {
		t.Errorf("got %q", got)
	}
	if got := pointersOf(c.Unmarshal([]byte(`{"V":{}}`), new(count))); !slices.Equal(got, []string{"/V/A", "/V/B"}) {
		t.Errorf("got %q", got)
	}
	// A function's own mistake is no fault of the input.
	if err := c.Unmarshal([]byte(`true`), new(truth)); err == nil || pointersOf(err) != nil {
		t.Errorf("got %s", dump.Error(err))
	}
}

func TestAllErrorsHasLimits(t *testing.T) {
	c := newCodec(t, codec.AllErrors(), codec.For(writeURL, readURL))
	many := "[" + strings.Repeat(`"::",`, 5000) + "null]"
	for _, v := range []any{new([]int), new([]fussy), new([]url.URL)} {
		if got := pointersOf(c.Unmarshal([]byte(many), v)); len(got) != codec.MaxErrors || got[codec.MaxErrors-1] != "/99" {
			t.Errorf("%T: got %d errors", v, len(got))
		}
	}
	if got := pointersOf(c.Unmarshal([]byte(`{"`+strings.Repeat("k", 400<<10)+`":`+many+"}"), new(map[string][]int))); len(got) != 3 {
		t.Errorf("got %d errors below a long key", len(got))
	}
}
