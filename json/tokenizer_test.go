package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

func TestTokenizerPlaces(t *testing.T) {
	var got []string
	for tok := json.NewTokenizer([]byte(` [{}, 1, {"a": "b", "c": [null]}] `)); tok.Next(); {
		got = append(got, fmt.Sprintf("%s%d.%d%s", tok.Value, tok.Depth, tok.Index, map[bool]string{true: "k"}[tok.IsKey]))
	}
	const want = `[0.0 {1.0 }1.0 ,1.0 11.1 ,1.1 {1.2 "a"2.0k :2.0 "b"2.0 ,2.0 "c"2.1k :2.1 [2.1 null3.0 ]2.1 }1.2 ]0.0`
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestTokenizerValues(t *testing.T) {
	for input, want := range map[string]struct {
		kind, class json.Kind
		values      string // of Bool, Int, Uint, Float and String
	}{
		`null`:                 {json.Null, json.Null, "false 0 0 0 "},
		`true`:                 {json.True, json.Bool, "true 0 0 0 "},
		`false`:                {json.False, json.Bool, "false 0 0 0 "},
		`12`:                   {json.Uint, json.Num, "false 12 12 12 "},
		`-12`:                  {json.Int, json.Num, "false -12 0 -12 "},
		`1e1`:                  {json.Float, json.Num, "false 0 0 10 "},
		`10000000000000000000`: {json.Uint, json.Num, "false 0 10000000000000000000 1e+19 "},
		`"a"`:                  {json.Unescaped, json.String, "false 0 0 0 a"},
		`"\u00e9"`:             {json.String, json.String, "false 0 0 0 é"},
		`[`:                    {json.Array, json.Array, "false 0 0 0 "},
		`{`:                    {json.Object, json.Object, "false 0 0 0 "},
		`:`:                    {json.Undefined, json.Undefined, "false 0 0 0 "},
	} {
		tok := json.NewTokenizer([]byte(input))
		ok := tok.Next()
		values := fmt.Sprintf("%v %v %v %v %s", tok.Bool(), tok.Int(), tok.Uint(), tok.Float(), tok.String())
		if !ok || tok.Kind() != want.kind || tok.Kind().Class() != want.class || values != want.values {
			t.Errorf("%s: got kind %d and %q, want %v", input, tok.Kind(), values, want)
		}
	}
}

func TestTokenizerErrors(t *testing.T) {
	for input, offset := range map[string]int{`[1}`: 2, `1,`: 1, `]`: 0, `[tru]`: 1, `["a`: 1, `{"\x"`: 1, `[-]`: 1, `[1 x]`: 3, `[1,23`: 5, `{"a":[] `: 8} {
		tok := json.NewTokenizer([]byte(input))
		for tok.Next() {
		}
		e, ok := errors.AsType[*json.SyntaxError](tok.Err)
		if !ok || tok.Next() || len(input)-tok.Remaining() != offset || e.Offset < int64(offset) {
			t.Errorf("%s: got %v with %d bytes left", input, tok.Err, tok.Remaining())
		}
		if tok.Reset([]byte("1")); !tok.Next() || tok.Depth != 0 {
			t.Errorf("%s: Reset did not clear %v", input, tok.Err)
		}
	}
}

func TestTokenizerRefusesNumbersThatDoNotFit(t *testing.T) {
	numbers := []string{"0", "-1", "1.5", "1e3", "9223372036854775807", "9223372036854775808", "-9223372036854775809", "30000000000000000000", "1e999"}
	for _, number := range numbers {
		for target, read := range map[any]func(*json.Tokenizer){
			new(int64):   func(tok *json.Tokenizer) { tok.Int() },
			new(uint64):  func(tok *json.Tokenizer) { tok.Uint() },
			new(float64): func(tok *json.Tokenizer) { tok.Float() },
		} {
			input := []byte(`["a", ` + number + `]`)
			tok := json.NewTokenizer(input)
			for tok.Next() {
				read(tok)
			}
			fits := stdjson.Unmarshal([]byte(number), target) == nil
			e, _ := errors.AsType[*json.UnmarshalTypeError](tok.Err)
			if fits != (tok.Err == nil) || !fits && (e == nil || e.Offset != int64(len(input)-1)) {
				t.Errorf("%s as %T: got %v", number, target, tok.Err)
			}
		}
	}
}

func TestUnescapeTellsBadInputFromAnEmptyString(t *testing.T) {
	for input, isString := range map[string]bool{`""`: true, `"",1`: true, `"a"`: true, ``: false, `"`: false, `"a`: false, `"\x"`: false, `12`: false} {
		if got := json.Unescape([]byte(input)); (got != nil) != isString {
			t.Errorf("%s: got %#v", input, got)
		}
	}
}

func TestEscapingAgreesWithEncodingJSON(t *testing.T) {
	parts := []string{"a", "plain text ", "é", "😀", "\u2028", "<", "\n", "\x00", "\xff", `"`, `\`, `\n`, `\u00e9`, `\ud83d`, `\ude00`}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var s string
		for range r.IntN(1 << r.IntN(9)) {
			s += parts[r.IntN(len(parts))]
		}
		escaped, _ := stdjson.Marshal(s)
		if got := json.Escape(s); string(got) != string(escaped) {
			t.Fatalf("Escape(%q) = %s, want %s", s, got, escaped)
		}
		for _, quoted := range []string{string(escaped), `"` + s + `"`} {
			var want string
			if stdjson.NewDecoder(strings.NewReader(quoted+" ")).Decode(&want) != nil {
				want = ""
			}
			if got := json.AppendUnescape([]byte("#"), []byte(quoted), 0); string(got) != "#"+want {
				t.Fatalf("AppendUnescape of %q = %q, want %q", quoted, got, want)
			}
		}
	}
	if got := json.AppendUnescape(nil, []byte("\"a\xff\""), json.RejectInvalidUTF8); got != nil {
		t.Errorf("invalid UTF-8 gave %q", got)
	}
}
