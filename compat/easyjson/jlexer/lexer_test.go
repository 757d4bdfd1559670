package jlexer_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
)

func Example() {
	l := jlexer.Lexer{Data: []byte(`{"name": "tea", "tags": ["hot"], "cups": 2}`)}
	for l.Delim('{'); !l.IsDelim('}'); l.WantComma() {
		key := l.UnsafeFieldName(false)
		switch l.WantColon(); key {
		case "name":
			fmt.Println(l.String())
		case "cups":
			fmt.Println(l.Int())
		default:
			l.SkipRecursive()
		}
	}
	l.Delim('}')
	l.Consumed()
	fmt.Println(l.Error())
	// Output:
	// tea
	// 2
	// <nil>
}

func ExampleLexer_GetNonFatalErrors() {
	l := jlexer.Lexer{Data: []byte(`[1, "two", 300, 4]`), UseMultipleErrors: true}
	for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
		l.Uint8()
	}
	for _, err := range l.GetNonFatalErrors() {
		fmt.Println(err)
	}
	// Output:
	// parse error: expected number near offset 4 of '"two"'
	// parse error: strconv.ParseUint: parsing "300": value out of range near offset 11 of '300'
}

var seeds = []string{
	`{"a": [1, -0.5e+3, true, false, null], "b": {"c": "\n\u00e9\ud83d\ude00\ud800\u0041"}, "": []}`,
	`["` + strings.Repeat("long text ", 12) + `", "` + strings.Repeat("x", 70) + `\"\\", 12345678901234567890, {}]`,
	`01`, `1.`, `-.5`, `-`, `1e`, `"\q"`, "\"\n\"", `[1,]`, `[1}]`, `{"a" 1}`, `[,1]`, `nul`, "\x00",
}

// checkAgainstStandard requires the lexer to accept what encoding/json does, with the same value.
func checkAgainstStandard(t *testing.T, data []byte) {
	skipper := jlexer.Lexer{Data: data}
	skipper.SkipRecursive()
	if skipper.Consumed(); skipper.Ok() != json.Valid(data) {
		t.Fatalf("skipping %q: %v", data, skipper.Error())
	}
	var want any
	err := json.Unmarshal(data, &want)
	l := jlexer.Lexer{Data: data}
	got := l.Interface()
	if l.Consumed(); l.Ok() != (err == nil) || l.Ok() && utf8.Valid(data) && !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: got %v, %v, want %v, %v", data, got, l.Error(), want, err)
	}
}

func TestMutatedDocuments(t *testing.T) {
	const alphabet = "{}[],:\"\\u01-.eE \n\x00n"
	r := rand.New(rand.NewPCG(1, 2))
	for range 30000 {
		data := []byte(seeds[r.IntN(2)])
		for range r.IntN(3) {
			data[r.IntN(len(data))] = alphabet[r.IntN(len(alphabet))]
		}
		if r.IntN(8) == 0 {
			data = data[:r.IntN(len(data))]
		}
		checkAgainstStandard(t, data[:len(data):len(data)])
	}
}

func FuzzLexer(f *testing.F) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(checkAgainstStandard)
}

func TestNestingIsLimited(t *testing.T) {
	for _, depth := range []int{10000, 10001} {
		checkAgainstStandard(t, []byte(strings.Repeat("[", depth)+strings.Repeat("]", depth)))
	}
}

func TestLexingIsLazy(t *testing.T) {
	l := jlexer.Lexer{Data: []byte(`[{"a":1},#`)}
	l.Delim('[')
	if raw := l.Raw(); string(raw) != `{"a":1}` || !l.Ok() {
		t.Fatalf("got %s, %v", raw, l.Error())
	}
	l.WantComma()
	l.Skip()
	if got, want := fmt.Sprintf("%T %[1]v", l.Error()), `*jlexer.LexerError parse error: syntax error near offset 9 of '[{"a":1},#'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClosingDelimiterIsNoValue(t *testing.T) {
	l := jlexer.Lexer{Data: []byte(`[}]`)}
	l.Delim('[')
	if raw := l.Raw(); l.Ok() {
		t.Errorf("got %s", raw)
	}
}

func TestOnlyUnsafeStringsShareTheInput(t *testing.T) {
	l := jlexer.Lexer{Data: []byte(`"\n" "ab" "cd" "ef"`)}
	l.Skip()
	copied, interned, shared := l.String(), l.StringIntern(), l.UnsafeBytes()
	clear(l.Data)
	if copied != "ab" || interned != "cd" || string(shared) != "\x00\x00" {
		t.Errorf("got %q, %q, %q", copied, interned, shared)
	}
}
