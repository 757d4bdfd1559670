package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/json"
)

const lenient = json.AllowComments | json.AllowTrailingCommas

// lexemes splits a text into strings, comments, and single other bytes. An unclosed string or comment takes all the rest.
var lexemes = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"?|//[^\r\n]*|/\*.*?(?:\*/|$)|.`)

// standardize is the model: it drops the comments and trailing commas that the flags allow.
func standardize(text string, flags json.ParseFlags) string {
	var kept []string
	var tokens []int // the indexes in kept of all but space
	for _, piece := range lexemes.FindAllString(strings.TrimPrefix(text, "\ufeff"), -1) {
		isComment := strings.HasPrefix(piece, "//") || len(piece) >= len("/**/") && strings.HasPrefix(piece, "/*") && strings.HasSuffix(piece, "*/")
		if isComment && flags&json.AllowComments != 0 {
			piece = " "
		}
		if n := len(tokens); flags&json.AllowTrailingCommas != 0 && (piece == "]" || piece == "}") && n >= 2 &&
			kept[tokens[n-1]] == "," && !slices.Contains([]string{"[", "{", ",", ":"}, kept[tokens[n-2]]) {
			kept[tokens[n-1]] = " "
		}
		if strings.Trim(piece, " \t\r\n") != "" {
			tokens = append(tokens, len(kept))
		}
		kept = append(kept, piece)
	}
	return strings.Join(kept, "")
}

// lenientWays are the calls that decode a text which is one value, and refuse any other.
var lenientWays = map[string]func(text string, v *any, flags json.ParseFlags) error{
	"Read": func(text string, v *any, flags json.ParseFlags) error {
		return json.Read(strings.NewReader(text), v, 0, flags|json.AllowInvalidUTF8)
	},
	"Parse": func(text string, v *any, flags json.ParseFlags) error {
		rest, err := json.Parse([]byte(text), v, flags)
		if len(rest) > 0 {
			return errors.New("there is more")
		}
		return err
	},
	"Decoder": func(text string, v *any, flags json.ParseFlags) error {
		return decodeOnly(strings.NewReader(text), v, flags)
	},
	"Decoder, slowly": func(text string, v *any, flags json.ParseFlags) error {
		return decodeOnly(iotest.OneByteReader(strings.NewReader(text)), v, flags)
	},
}

func decodeOnly(r io.Reader, v *any, flags json.ParseFlags) error {
	d := json.NewDecoder(r)
	d.SetFlags(flags)
	if err := d.Decode(v); err != nil {
		return err
	}
	if err := d.Decode(new(any)); err != io.EOF { //nolint:errorlint // only EOF itself ends a stream
		return fmt.Errorf("there is more: %w", err)
	}
	return nil
}

func checkLenient(text string, flags json.ParseFlags) error {
	var want any
	clean := standardize(text, flags)
	wantErr := std.Unmarshal([]byte(clean), &want)
	for way, decode := range lenientWays {
		var got any
		if err := decode(text, &got, flags); (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			return fmt.Errorf("%s of %q with flags %d gave %v, %w; want %v, %w", way, text, flags, got, err, want, wantErr)
		}
	}
	if !strings.Contains(text, "\n") && wantErr == nil {
		var got []any
		for value, err := range json.Lines[any](strings.NewReader(text), flags|json.AllowInvalidUTF8) {
			if got = append(got, value); err != nil {
				return fmt.Errorf("the line %q: %w", text, err)
			}
		}
		if !reflect.DeepEqual(got, []any{want}) {
			return fmt.Errorf("the line %q gave %v", text, got)
		}
	}
	list, isList := want.([]any)
	if !isList || wantErr != nil {
		return nil
	}
	got := []any{}
	for element, err := range json.Elements[any](iotest.HalfReader(strings.NewReader(text)), flags|json.AllowInvalidUTF8) {
		if got = append(got, element); err != nil {
			return fmt.Errorf("the elements of %q: %w", text, err)
		}
	}
	if !reflect.DeepEqual(got, list) {
		return fmt.Errorf("the elements of %q are %v", text, got)
	}
	return nil
}

var (
	lenientFlags   = []json.ParseFlags{lenient, json.AllowComments, json.AllowTrailingCommas}
	lenientSamples = []string{
		"// a\n[1, /* \"b */ {\"c\": [2,], /***/ },\r\n] // d", `["//", "/*", "\"/*", "\\" /* , */ , ]`, "\ufeff/* \xff */ {}", "1 // a\r", `"a"/**/`,
		`[,]`, `[1,,]`, `{,}`, `{"a":,}`, `{"a",}`, `[1/**/2]`, `tr/**/ue`, `[1] /*`, `[1] /*/`, `[1] /`, `[1,/]`, `1,`, `[1 / 2]`, `# a`, "// a",
	}
)

func TestLenientInputAgreesWithAModel(t *testing.T) {
	parts := []string{"[", "]", "]", "{", "}", ",", ",", ":", " ", "\n", "\r", "1", `"a"`, `"a":`, `"`, `\`, "/", "*", "//", "/*", "*/", "/* , */", "// ]\n", "null"}
	r := effort.Rand(t)
	texts := slices.Clone(lenientSamples)
	for range effort.Rounds(t, 3000) {
		text := lenientSamples[r.IntN(3)]
		for range r.IntN(3) {
			at := r.IntN(len(text))
			text = text[:at] + parts[r.IntN(len(parts))] + text[at+r.IntN(2):]
		}
		texts = append(texts, text)
	}
	for _, text := range texts {
		for _, flags := range lenientFlags {
			if err := checkLenient(text, flags); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func FuzzLenient(f *testing.F) {
	for n, text := range lenientSamples {
		f.Add(text, uint8(n))
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		if err := checkLenient(text, lenientFlags[int(which)%len(lenientFlags)]); err != nil {
			t.Fatal(err)
		}
	})
}

func TestLenientErrorsMatchTheFile(t *testing.T) {
	const head = "\ufeff{ // é, [\r\n  \"List\": [1, 2,], /* {\r\n */ "
	type settings struct {
		List []int
		Port int
	}
	for _, c := range []struct{ tail, at, path, hint string }{
		{`"Port": "x",}`, `"x"`, "$.Port", ""},
		{`"Size": 1}`, `"Size"`, "$.Size", ""},
		{`"Port": 'x'} // z`, `'x'`, "$.Port", "double quotes"},
		{`"Port": } // z`, `} //`, "$.Port", ""},
		{`"Port": 1 /* z`, `/* z`, "$.Port", "not closed"},
		{`"Port": 1 / 2}`, `/ 2`, "$.Port", ""},
	} {
		for way, decode := range map[string]func(string) error{
			"Read": func(s string) error {
				return json.Read(strings.NewReader(s), new(settings), 0, lenient|json.DisallowUnknownFields)
			},
			"Decoder": func(s string) error {
				d := json.NewDecoder(strings.NewReader(s))
				d.SetFlags(lenient | json.DisallowUnknownFields)
				return d.Decode(new(settings))
			},
		} {
			text := head + c.tail
			x := json.Explain(decode(text), []byte(text))
			if x.Line != 3 || x.Offset != strings.LastIndex(text, c.at) || x.Path != c.path || !strings.Contains(x.String(), c.hint) {
				t.Errorf("%s, %s: offset %d, %v", way, c.tail, x.Offset, x)
			}
		}
	}
	// What a flag has not allowed is still the error.
	for flags, at := range map[json.ParseFlags]string{json.AllowComments: "], /*", json.AllowTrailingCommas: "// é"} {
		text := head + "}"
		if x := json.Explain(json.Read(strings.NewReader(text), new(any), 0, flags), []byte(text)); x.Offset != strings.Index(text, at) {
			t.Errorf("offset %d, %v", x.Offset, x)
		}
	}
	if err := json.Read(strings.NewReader("# a\n1"), new(any), 0, lenient); !strings.Contains(fmt.Sprint(err), "a comment goes from //") {
		t.Errorf("got %v", err)
	}
}

func TestLenientInputIsLeftAsItWas(t *testing.T) {
	const text = `{"a":[1,/*b*/],} /* c */ 2 /usr//bin`
	input := []byte(text)
	var got map[string]json.RawMessage
	rest, err := json.Parse(input, &got, lenient|json.ZeroCopy)
	if err != nil || string(got["a"]) != "[1      ]" || string(rest) != "2 /usr//bin" || string(input) != text {
		t.Errorf("got %q, %q, %v, and the input is %q", got, rest, err, input)
	}

	d := json.NewDecoder(strings.NewReader(`[0, 1 /* a */, [2,],] http://example.com`))
	_, err = d.Token()
	d.SetFlags(lenient) // That is in the middle of what has been read.
	var values []any
	for err == nil && d.More() {
		values = append(values, nil)
		err = d.Decode(&values[len(values)-1])
	}
	closer, _ := d.Token()
	if rest, _ = io.ReadAll(d.Buffered()); err != nil || fmt.Sprint(values, closer) != "[0 1 [2]] ]" || string(rest) != " http://example.com" {
		t.Errorf("got %v, %v, %q, %v", values, closer, rest, err)
	}
}

func TestLenientLines(t *testing.T) {
	const text = "// head\n[1,] // one\n/*\n[2]\n*/\n[\"open // \n[3, /* x */ \"y\",]\n[4] /* never closed\n[5]\n"
	var got []string
	for value, err := range json.Lines[[]int](strings.NewReader(text), lenient) {
		if e, ok := errors.AsType[*json.RecordError](err); ok && e.Text != nil {
			x := json.Explain(err, []byte(text))
			got = append(got, fmt.Sprintf("%d:%d:%d", e.Number, x.Line, x.Column))
		} else {
			got = append(got, fmt.Sprint(value, errors.Is(err, io.ErrUnexpectedEOF)))
		}
	}
	if want := []string{"[1] false", "6:6:11", "7:7:13", "[4] false", "[] true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAQuotedNumberIsReadAsTheNumber(t *testing.T) {
	for _, number := range []string{"0", "-0", "7", "-128", "255", "256", "1.0", "1e2", "-1.5e-3", "1e39", "1e999", "9223372036854775808", "18446744073709551616"} {
		for _, sample := range []any{int8(0), uint8(0), 0, int64(0), uint64(0), float32(0), 0.0, time.Duration(0)} {
			want, got := reflect.New(reflect.TypeOf(sample)), reflect.New(reflect.TypeOf(sample))
			wantErr := std.Unmarshal([]byte(number), want.Interface())
			_, err := json.Parse([]byte(`"`+number+`"`), got.Interface(), json.AllowQuotedNumbers)
			if (err == nil) != (wantErr == nil) || err == nil && !got.Elem().Equal(want.Elem()) || err != nil && !strings.Contains(err.Error(), "number "+number) {
				t.Errorf("%s as a %T: got %v, %v; want %v, %v", number, sample, got.Elem(), err, want.Elem(), wantErr)
			}
		}
	}
	for _, text := range []string{`""`, `" 1"`, `"1 "`, `"+1"`, `"01"`, `"0x1"`, `"1_0"`, `"1,5"`, `"NaN"`, `"Inf"`, `"null"`, `"1\"`, `"1`} {
		for _, v := range []any{new(int), new(uint), new(float64)} {
			if _, err := json.Parse([]byte(text), v, json.AllowQuotedNumbers); err == nil {
				t.Errorf("%s was read into a %T", text, v)
			}
		}
	}
	var v []any
	if _, err := json.Parse([]byte(`["1",1]`), &v, json.AllowQuotedNumbers); err != nil || v[0] != "1" || v[1] != 1.0 {
		t.Errorf("got %v, %v", v, err)
	}
}

func TestCommentsHideNoRecord(t *testing.T) {
	long := strings.Repeat("*", 200)
	for text, want := range map[string]string{
		"1\nGET /api/* failed\n2\n[3, /* a\n4 /* b */\n":              "1 | line 2: GET /api/* failed | 2 | line 4: [3, /* a | 4",
		"[GET] /*\n1\n404 /*\n2\n/* a */\n3":                          "line 1: [GET] /* | 1 | line 3: 404 /* | 2 | 3",
		"[1] /* off:\r\n2\r\n*/ [3] /*\n4\n*/":                        "[1] | [3]",
		"1\n\ufeff/* off:\n2\n*/\n3":                                  "1 | 3",
		"1\n[2] /* open\n3\n4\n":                                      "1 | [2] | line 2: ",
		"/*\n*/[http://a.b, 1] // c\n\"/*\"\n2":                       "line 2: [http://a.b, 1] // c | /* | 2",
		"\ufeff/* " + long + "\n" + long + "\n1\n" + long + "*/ 2\n3": "2 | 3",
		"[\"" + long + "\"] /*\n1\n/* " + long:                        "line 1:  | 1 | line 3: ",
	} {
		for n, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			for v, err := range json.Lines[any](r, lenient, json.Parallel(2-n), json.MaxRecordSize(64)) {
				if e, ok := errors.AsType[*json.RecordError](err); ok {
					v = fmt.Sprintf("line %d: %s", e.Number, e.Text)
					if x := json.Explain(err, []byte(text)); x.Line != e.Number {
						t.Errorf("%q: %v", text, x)
					}
				}
				got = append(got, fmt.Sprint(v))
			}
			if got := strings.Join(got, " | "); got != want {
				t.Errorf("%q gave %q, want %q", text, got, want)
			}
		}
	}
}

func TestALongCommentEndsWhereverItIsCut(t *testing.T) {
	for n := range 40 {
		var got []string
		for v, err := range json.Lines[int](iotest.OneByteReader(strings.NewReader("/*"+strings.Repeat("a", n)+"*/1")), lenient, json.MaxRecordSize(8)) {
			got = append(got, fmt.Sprint(v, err))
		}
		if !slices.Equal(got, []string{"1 <nil>"}) {
			t.Errorf("a comment of %d bytes gave %q", n, got)
		}
	}
}

func TestEveryErrorOfAStreamIsExplainedOnItsLine(t *testing.T) {
	parts := []string{"[", "[", "]", "{", "}", ",", "    ", "\n", "\n", "\r", "1", `"a"`, `"a":`, `"`, "//", "/*", "*/", "\ufeff", "\xff"}
	r := effort.Rand(t)
	for range effort.Rounds(t, 3000) {
		var text []byte
		for range r.IntN(12) {
			text = append(text, parts[r.IntN(len(parts))]...)
		}
		flags, limit := append(lenientFlags[:3:3], 0)[r.IntN(4)], json.MaxRecordSize(1+r.IntN(20))
		for _, err := range json.Lines[[]int](bytes.NewReader(text), flags, limit) {
			// Explain counts a CR alone as the end of a line too, and passes over a line that has only space.
			e, _ := errors.AsType[*json.RecordError](err)
			if x := json.Explain(err, text); e != nil && x.Line != e.Number && (e.Text != nil && !bytes.Contains(text, []byte("\r")) || x.Line < e.Number) {
				t.Fatalf("%q with flags %d: %v", text, flags, x)
			}
		}
		for _, err := range json.Elements[[]int](bytes.NewReader(text), flags, limit) {
			if x := json.Explain(err, text); err != nil && x.Line == 0 {
				t.Fatalf("the elements of %q with flags %d: %v", text, flags, x)
			}
		}
	}
}

// loopOver runs the usual loop over the values of a stream or, after its bracket, of an array.
func loopOver(text string, flags json.ParseFlags) (err error) {
	d := json.NewDecoder(strings.NewReader(text))
	if d.SetFlags(flags); text[0] == '[' {
		_, err = d.Token()
	}
	for err == nil && d.More() {
		err = d.Decode(new(any))
	}
	return err
}

func TestExplainingALoopOverComments(t *testing.T) {
	for _, c := range []struct {
		text, at string
		flags    json.ParseFlags
	}{
		{"[{} // a\n,{}]", "// a", 0},
		{"[{}, // a\n{\"b\":}]", "// a", 0},
		{"[\n // a\n {},\n // b\n {\"c\":}\n]", "}\n]", lenient},
		{"{}\n/* open\n{}\n", "/* open", lenient},
	} {
		if x := json.Explain(loopOver(c.text, c.flags), []byte(c.text)); x.Line == 0 || x.Offset != strings.Index(c.text, c.at) {
			t.Errorf("%q: offset %d, %v", c.text, x.Offset, x)
		}
	}

	text := "[ // [,\n{},{\"A\":1,\n" + strings.Repeat("  // \"old\": 1,\n", 600) + `"B":"x",}]`
	var last error
	for _, last = range json.Elements[struct{ A, B int }](strings.NewReader(text), lenient) {
		continue
	}
	if x := json.Explain(last, []byte(text)); x.Line != 603 || x.Path != "$[1].B" {
		t.Errorf("got %v", x)
	}
}
