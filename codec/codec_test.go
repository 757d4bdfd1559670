package codec_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/codec/internal/fixture"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

func newCodec(t testing.TB, options ...codec.Option) *codec.Codec {
	t.Helper()
	c, err := codec.New(options...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func writes(t *testing.T, c *codec.Codec, v any, want string) {
	t.Helper()
	if got, err := c.Marshal(v); string(got) != want || err != nil {
		t.Errorf("%+v became %s, %v; want %s", v, got, err, want)
	}
}

func reads[T any](t *testing.T, c *codec.Codec, text string, want T) {
	t.Helper()
	var got T
	if err := c.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s became %#v, %v; want %#v", text, got, err, want)
	}
}

func bothWays[T any](t *testing.T, c *codec.Codec, v T, text string) {
	t.Helper()
	writes(t, c, &v, text)
	reads(t, c, text, v)
}

func fails(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an error with %s", err, word)
		}
	}
}

func marshalError(c *codec.Codec, v any) error {
	_, err := c.Marshal(v)
	return err
}

func TestNewRefuses(t *testing.T) {
	type thing interface{}
	things := func(variants map[string]thing) codec.Option { return codec.Union("type", variants) }
	write := func(*wire.Writer, Part) {}
	for want, options := range map[string][]codec.Option{
		"zero value":                                     {{}},
		"named interface":                                {codec.Union("type", map[string]Text{"a": {}})},
		"the key \"\" is empty":                          {codec.Union("", map[string]Part{"a": Text{}})},
		"no variants":                                    {things(nil)},
		`tag "a": the variant is n`:                      {things(map[string]thing{"a": nil})},
		"is not UTF-8":                                   {things(map[string]thing{"\xff": Text{}})},
		"int is not an object":                           {things(map[string]thing{"a": 1})},
		"time.Time is not an object":                     {things(map[string]thing{"a": time.Time{}})},
		"needs a string field":                           {things(map[string]thing{"a": Text{}, "b": Text{}})},
		"does not take a plain str":                      {things(map[string]thing{"a": struct{ Type int }{}})},
		"both as a value and as a":                       {things(map[string]thing{"a": Presence{}, "b": &Presence{}})},
		"points to a pointer":                            {things(map[string]thing{"a": new(*Text)})},
		"Part] is given twice":                           {parts, parts},
		"map[string]int cannot hold":                     {things(map[string]thing{"a": map[string]int{}})},
		"map[int]string cannot hold":                     {things(map[string]thing{"a": map[int]string{}})},
		"Part cannot hold the tag":                       {parts, things(map[string]thing{"a": map[string]Part{}})},
		"RawMessage, not []uint8":                        {things(map[string]thing{"a": Text{}}), codec.Fallback[thing]([]byte{})},
		"has no Union":                                   {parts, codec.Fallback(Text{})},
		"is also a variant":                              {parts, codec.Fallback[Part](Text{})},
		"both a Union and":                               {parts, codec.For(write, nil)},
		"has no function":                                {codec.For[int](nil, nil)},
		"give functions for url.URL":                     {codec.For(func(*wire.Writer, *url.URL) {}, nil)},
		"URL] is given twice":                            {codec.For(writeURL, nil), codec.For(writeURL, readURL)},
		`"unixmili" is no format`:                        {codec.TimeFormat("unixmili")},
		`"RFC339" is no format`:                          {codec.TimeFormat("RFC339")},
		`"time.RFC3339" is no form`:                      {codec.TimeFormat("time.RFC3339")},
		`"ISO-8601" is no format`:                        {codec.TimeFormat("ISO-8601")},
		`"YYYY-MM-DD" is no format`:                      {codec.TimeFormat("YYYY-MM-DD")},
		"of a duration":                                  {codec.DurationFormat("unix")},
		"of bytes":                                       {codec.BytesFormat("")},
		`both "unix" and "DateOnly"`:                     {codec.TimeFormat("unix"), codec.TimeFormat("DateOnly")},
		"excludes the flags":                             {codec.DurationFormat("sec"), codec.ParseFlags(json.ParseDurations)},
		"exclude each other":                             {codec.SnakeCase(), codec.LowerCamelCase()},
		`"a b" cannot be the key`:                        {codec.TagKey("a b")},
		`"" cannot be the key`:                           {codec.TagKey()},
		"TimeZone is given nil":                          {codec.TimeZone(nil)},
		"as both UTC and":                                {codec.TimeZone(time.UTC), codec.TimeZone(time.FixedZone("A", 1))},
		"both have the key":                              {codec.AdjacentUnion("t", "t", map[string]thing{"a": 1})},
		"AdjacentUnion[codec_test.thing]: the key":       {codec.AdjacentUnion("t", "", map[string]thing{"a": 1})},
		"ExternalUnion[codec_test.thing] is given twice": {things(map[string]thing{"a": Text{}}), codec.ExternalUnion(map[string]thing{"a": 1})},
		"int has several tags":                           {codec.ExternalUnion(map[string]thing{"a": 1, "b": 1})},
		"cannot represent func()":                        {codec.ExternalUnion(map[string]thing{"a": func() {}})},
		"[]int is not an object":                         {codec.ExternalUnion(map[string]thing{"a": 1}), codec.Fallback[thing]([]int{})},
		"-1 does not fit its field":                      {codec.Union("op", map[int]thing{-1: struct{ Op uint8 }{}})},
		"needs a number field":                           {codec.Union("type", map[int]thing{1: Text{}, 2: Text{}})},
		"does not take a plain bool":                     {codec.Union("type", map[bool]thing{true: Presence{}})},
		"elements that take a number":                    {codec.Union("type", map[int]thing{1: map[string]string{}})},
		"written as [], which cannot be a tag":           {codec.Union("type", map[verb]thing{"a": Text{}}), codec.For(func(w *wire.Writer, _ verb) { w.Value([]int{}) }, nil)},
		`both are known by "A"`:                          {codec.Union("type", map[verb]thing{"a": Text{}, "A": empty{}})},
		"float64 cannot be told from int":                {codec.UntaggedUnion[thing](1, 1.5)},
		"both are known by object":                       {codec.UntaggedUnion[thing](Text{}, bag{})},
		"both are known by string":                       {codec.UntaggedUnion[thing](time.Time{}, []byte{})},
		"both are known by number":                       {codec.UntaggedUnion[thing](time.Time{}, 1), codec.TimeFormat("unix")},
		"charge does not show which kind":                {codec.UntaggedUnion[thing]("", charge{})},
		"thing]: the variant is nil":                     {codec.UntaggedUnion[thing](nil)},
		"cannot be readonly": {things(map[string]thing{"a": struct {
			Type string `briskjson:"readonly"`
		}{}})},
		"KeyStyle is given nil": {codec.KeyStyle(nil)},
		"and KeyStyle exclude":  {codec.KeyStyle(strings.ToLower), codec.SnakeCase()},
		"does not define":       {codec.ParseFlags(1 << 30)},
	} {
		_, err := codec.New(options...)
		fails(t, err, want)
	}
}

type in[T any] struct{ V T }

func TestDefaultFormats(t *testing.T) {
	when := time.Date(2024, 2, 29, 1, 2, 3, 456789012, time.UTC)
	for format, want := range map[string]string{
		"unix": "1709168523", "unixmilli": "1709168523456", "unixmicro": "1709168523456789", "unixnano": "1709168523456789012",
		"DateOnly": `"2024-02-29"`, "Jan 2, 2006": `"Feb 29, 2024"`,
	} {
		writes(t, newCodec(t, codec.TimeFormat(format)), []any{when, &when}, "["+want+","+want+"]")
	}
	unix, nano := newCodec(t, codec.TimeFormat("unix")), newCodec(t, codec.TimeFormat("unixnano"))
	writes(t, unix, time.Unix(-1, 5e8), "-1")
	bothWays(t, nano, time.Time{}, "-62135596800000000000")
	bothWays(t, nano, time.Unix(-1, 5e8).UTC(), "-500000000")
	reads(t, unix, "[1709168523.456789012, 1.709168523456789012e9, 0e999999999999999999999, null]", []time.Time{when, when, time.Unix(0, 0).UTC(), {}})
	fails(t, unix.Unmarshal([]byte(`{"V":1e19}`), new(in[time.Time])), "1e19", "V", "time.Time")
	fails(t, unix.Unmarshal([]byte(`"1"`), new(time.Time)), "string", "time.Time")

	for format, want := range map[string]string{"string": `"-1.5ms"`, "sec": "-0.0015", "milli": "-1.5", "micro": "-1500", "nano": "-1500000"} {
		bothWays(t, newCodec(t, codec.DurationFormat(format)), -1500*time.Microsecond, want)
	}
	sec := newCodec(t, codec.DurationFormat("sec"))
	bothWays(t, sec, []time.Duration{math.MinInt64, 0, math.MaxInt64}, "[-9223372036.854775808,0,9223372036.854775807]")
	fails(t, sec.Unmarshal([]byte("9223372036.854775808"), new(time.Duration)), "time.Duration")

	for format, want := range map[string]string{"hex": `"fbff"`, "base64": `"+/8="`, "base64url": `"-_8="`, "base64rawurl": `"-_8"`} {
		c := newCodec(t, codec.BytesFormat(format))
		bothWays(t, c, [][]byte{{0xfb, 0xff}, {}, nil}, "["+want+`,"",null]`)
		long := bytes.Repeat([]byte("ab\xff\x00"), 5000)
		text, _ := c.Marshal(long)
		reads(t, c, string(text), long)
		fails(t, c.Unmarshal([]byte(`{"V":"!!"}`), new(in[[]byte])), `at "/V", offset 5`)
	}
	reads(t, newCodec(t, codec.BytesFormat("base64url")), `"-_8"`, []byte{0xfb, 0xff})
	for _, text := range []string{`"-_8\n"`, `"-_8=\n"`, `"-_\r\n8=\r\n"`} {
		reads(t, newCodec(t, codec.BytesFormat("base64url")), text, []byte{0xfb, 0xff})
	}
}

func TestFormatTags(t *testing.T) {
	type tagged struct {
		Day  time.Time `briskjson:"format:Mon, 2 Jan 2006"`
		IP   net.IP    `briskjson:"format:hex"`
		Hash [2]byte   `briskjson:"format:hex"`
	}
	c := newCodec(t, codec.TimeFormat("unix"))
	bothWays(t, c, tagged{time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), net.IP{10, 0, 0, 1}, [2]byte{1, 2}}, `{"Day":"Thu, 29 Feb 2024","IP":"0a000001","Hash":"0102"}`)
	fails(t, c.Unmarshal([]byte(`{"Hash":"01"}`), new(tagged)), "/Hash", "1 bytes do not fit [2]uint8")

	for want, v := range map[string]any{
		"field N: a format applies only": &struct {
			N int `briskjson:"format:unix"`
		}{},
		`field D: "unix" is no format of a duration`: &struct {
			D []time.Duration `briskjson:"format:unix"`
		}{},
		"field T: a briskjson tag gives a format": &struct {
			T time.Time `briskjson:"fromat:unix"`
		}{},
	} {
		fails(t, marshalError(c, v), want)
		fails(t, c.Unmarshal([]byte("{}"), v), want)
	}
}

func TestTagsOfTheGenerator(t *testing.T) {
	type request struct {
		UserID int             `json:",required"`
		Count  int             `json:",!omitempty"`
		Note   string          `json:"n"`
		Rest   json.RawMessage `json:"-" briskjson:"unknown"`
	}
	c := newCodec(t, codec.SnakeCase(), codec.OmitEmpty())
	bothWays(t, c, request{UserID: 1, Rest: json.RawMessage(`{"z":1,"a":[]}`)}, `{"user_id":1,"count":0,"z":1,"a":[]}`)
	if e, ok := errors.AsType[*json.MissingKeyError](c.Unmarshal([]byte("{}"), new(request))); !ok || e.Key != "user_id" {
		t.Errorf("got %v", e)
	}
	if out, _ := json.Marshal(request{}); string(out) != `{"UserID":0,"Count":0,"n":""}` {
		t.Errorf("package json now gives %s", out)
	}
}

func TestGeneratedCode(t *testing.T) {
	keyed := fixture.Keyed{ID: 1, Name: "n", Secret: "s", MaxWait: time.Second}
	const own = `{"pk":1,"title":"n","hash":"s","maxWait":1000}`
	var back fixture.Keyed
	if out, err := keyed.MarshalJSON(); string(out) != own || err != nil || json.Unmarshal(out, &back) != nil || back != keyed {
		t.Errorf("got %s, %v, %+v", out, err, back)
	}
	if back = (fixture.Keyed{}); json.Unmarshal([]byte(`{"hash":"s",`), &back) == nil || back.Secret != "" {
		t.Errorf("bad syntax has left %+v", back)
	}
	bothWays(t, newCodec(t), keyed, own)
	writes(t, newCodec(t, codec.SnakeCase(), codec.TagKey("json")), keyed, `{"id":1,"title":"n","max_wait":1000}`)
}

func TestFunctions(t *testing.T) {
	type numbers struct {
		Quoted *float64 `json:",string"`
		Any    any
		Keys   map[string]float64
	}
	c := newCodec(t, codec.For(func(w *wire.Writer, f float64) { w.Text(fmt.Sprint(f)) }, func(r *wire.Reader, f *float64) { *f = float64(len(r.Text())) }))
	writes(t, c, numbers{new(1.5), []any{math.NaN()}, map[string]float64{"a": 2}}, `{"Quoted":"1.5","Any":["NaN"],"Keys":{"a":"2"}}`)
	reads(t, c, `{"Quoted":"abc","Any":1}`, numbers{Quoted: new(3.0), Any: 1.0})

	// The function goes before the type's methods, in its own direction only.
	c = newCodec(t, codec.For(func(w *wire.Writer, t time.Time) { w.Int(int64(t.Year())) }, nil))
	writes(t, c, in[*time.Time]{new(time.Time)}, `{"V":1}`)
	reads(t, c, `"0001-01-01T00:00:00Z"`, time.Time{})

	c = newCodec(t, codec.For(func(w *wire.Writer, n int) { w.Value(n) }, func(r *wire.Reader, n *int) { r.Value(n) }))
	fails(t, marshalError(c, 1), "writing function for type int", "without end")
	fails(t, c.Unmarshal([]byte("1"), new(int)), "reading function for type int", "without end")
}

func TestFailHasAPlace(t *testing.T) {
	cause := errors.New("no good")
	input := []byte(`{"V": [{"a/b": [1, 2]}]}`)
	for pointer, read := range map[string]func(*wire.Reader){
		"/V/0": func(r *wire.Reader) {
			for range r.Object() {
				r.Skip()
			}
			r.Fail(cause)
		},
		"/V/0/a~1b": func(r *wire.Reader) {
			for range r.Object() {
				r.Fail(cause)
			}
		},
		"/V/0/a~1b/0": func(r *wire.Reader) {
			for range r.Object() {
				for range r.Array() {
					r.Int()
					r.Fail(cause)
				}
			}
		},
	} {
		err := newCodec(t, codec.For(nil, func(r *wire.Reader, _ *Text) { read(r) })).Unmarshal(input, new(in[[]Text]))
		if e, ok := errors.AsType[*codec.Error](err); !ok || e.Pointer != pointer || !errors.Is(err, cause) || json.Explain(err, input).Offset != int(e.Offset) {
			t.Errorf("want %s, got %v", pointer, json.Explain(err, input))
		}
	}
}

func TestEveryWayInHasTheRules(t *testing.T) {
	c := newCodec(t, parts, codec.SnakeCase(), codec.ParseFlags(json.DisallowUnknownFields), codec.AppendFlags(json.NilSliceAsEmpty))
	const good, bad = `{"kind":"quote","parts":[]}`, `{"kind":"text","size":1}`
	first := func(all func(func(Part, error) bool)) (part Part, err error) {
		for part, err = range all {
			if err != nil {
				break
			}
		}
		return part, err
	}
	for name, decode := range map[string]func(string) (Part, error){
		"Unmarshal": func(s string) (p Part, err error) { return p, c.Unmarshal([]byte(s), &p) },
		"Read":      func(s string) (p Part, err error) { return p, c.Read(strings.NewReader("\ufeff"+s), &p, 0) },
		"Decoder":   func(s string) (p Part, err error) { return p, c.NewDecoder(strings.NewReader(s)).Decode(&p) },
		"Lines": func(s string) (Part, error) {
			return first(json.Lines[Part](strings.NewReader(s), json.Parallel(2), c))
		},
		"Elements": func(s string) (Part, error) { return first(json.Elements[Part](strings.NewReader("["+s+","+s+"]"), c)) },
	} {
		if part, err := decode(good); err != nil || !reflect.DeepEqual(part, Quote{[]Part{}}) {
			t.Errorf("%s: %#v, %v", name, part, err)
		}
		_, err := decode(bad)
		fails(t, err, `unknown field "size"`)
	}
	var sent strings.Builder
	appended, _ := c.Append([]byte("x"), Quote{})
	indented, _ := c.MarshalIndent(Quote{}, "", " ")
	if err := c.NewEncoder(&sent).Encode(Quote{}); err != nil || sent.String() != good+"\n" || string(appended) != "x"+good || !bytes.HasPrefix(indented, []byte("{\n \"kind\"")) {
		t.Errorf("got %q, %q, %q, %v", &sent, appended, indented, err)
	}
}

func TestCodecsAreApartAndConcurrent(t *testing.T) {
	var all sync.WaitGroup
	snake, camel := newCodec(t, codec.SnakeCase()), newCodec(t, codec.LowerCamelCase())
	for range 4 {
		all.Go(func() {
			for range 50 {
				bothWays(t, snake, fixture.Circle{RadiusMM: 1}, `{"radius_mm":1,"inner":null}`)
				bothWays(t, camel, fixture.Circle{RadiusMM: 1}, `{"radiusMM":1,"inner":null}`)
				if out, _ := json.Marshal(fixture.Circle{}); string(out) != `{"RadiusMM":0,"Inner":null}` {
					t.Errorf("package json gives %s", out)
				}
			}
		})
	}
	all.Wait()
}

func TestPlansGoWithTheirCodec(t *testing.T) {
	held := func() weak.Pointer[[64]byte] {
		captured := new([64]byte)
		c := newCodec(t, parts, codec.For(func(w *wire.Writer, _ fixture.Level) { w.Bytes(captured[:]) }, nil))
		fails(t, errors.Join(marshalError(c, fixture.Generated{}), c.Unmarshal([]byte(`{"UserID":""}`), new(fixture.Generated))), "UserID")
		return weak.Make(captured)
	}()
	for range 4 { // pools take two
		runtime.GC()
	}
	if held.Value() != nil {
		t.Error("something global refers to the Codec")
	}
}
