package compat

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	theirs "github.com/mailru/easyjson/jlexer"

	ours "github.com/briskjson/briskjson/compat/easyjson/jlexer"
)

// lexer is the part of both lexers that moves between values.
type lexer interface {
	Delim(c byte)
	IsDelim(c byte) bool
	IsNull() bool
	WantComma()
	WantColon()
	UnsafeFieldName(skipUnescape bool) string
	Consumed()
	GetPos() int
	Ok() bool
	Error() error
}

var (
	readers = strings.Fields(`String StringIntern UnsafeString UnsafeBytes Bytes Bool Null Raw SkipRecursive Interface
		JsonNumber Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Float32 Float64 IntStr Int8Str Int16Str
		Int32Str Int64Str UintStr Uint8Str Uint16Str Uint32Str Uint64Str UintptrStr Float32Str Float64Str`)
	numbers = strings.Fields(`0 -0 1 -1 127 128 -128 -129 255 256 32767 -32769 65536 2147483648 -2147483648 4294967296
		999999999999999999 9223372036854775807 9223372036854775808 -9223372036854775808 18446744073709551615
		18446744073709551616 1.0 1e2 -1.5E-3 0.1 16777217 3.4028236e38 1e39 1e999 5e-324 0.30000000000000004`)
	others = append(strings.Fields(`true false null "" "aGk=" "a\u0047k=" "+1" "NaN" "é\n\"\\\/" "\ud83d\ude00"
		"\ud800" "\ud800\u0041" "\udc00\ud83d\ude00" "\u00E9"`), "\"\xff\"", `"`+strings.Repeat("abcd", 40)+`"`)
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func document(r *rand.Rand, depth int) string {
	space := pick(r, []string{"", "", " ", "\n\t "})
	switch kind := r.IntN(7); {
	case kind < 4 && depth > 0:
		parts := make([]string, r.IntN(5))
		for i := range parts {
			if parts[i] = document(r, depth-1); kind < 2 {
				parts[i] = pick(r, []string{`"k":`, `"\u006b" :`}) + parts[i]
			}
		}
		if kind < 2 {
			return space + "{" + strings.Join(parts, ",") + space + "}"
		}
		return space + "[" + strings.Join(parts, space+",") + "]"
	case kind%3 == 0:
		return space + pick(r, numbers)
	case kind%3 == 1:
		return space + `"` + pick(r, numbers) + `"`
	}
	return space + pick(r, others)
}

// walk reads one value by methods chosen at random, often the wrong ones, and logs what they give.
func walk(r *rand.Rand, l lexer, log *strings.Builder) {
	fmt.Fprintln(log, "null", l.IsNull())
	switch guess := r.IntN(12); {
	case guess == 0, guess > 2 && l.Ok() && l.IsDelim('['):
		for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
			walk(r, l, log)
		}
		l.Delim(']')
	case guess == 1, guess > 2 && l.Ok() && l.IsDelim('{'):
		for l.Delim('{'); !l.IsDelim('}'); l.WantComma() {
			fmt.Fprintln(log, "key", l.UnsafeFieldName(guess%2 == 0))
			l.WantColon()
			walk(r, l, log)
		}
		l.Delim('}')
	default:
		name := pick(r, readers)
		for _, result := range reflect.ValueOf(l).MethodByName(name).Call(nil) {
			fmt.Fprintf(log, "%s %#v\n", name, result)
		}
	}
	if l.Ok() {
		fmt.Fprintln(log, "at", l.GetPos())
	}
}

func transcript(seed uint64, l lexer) string {
	var log strings.Builder
	walk(rand.New(rand.NewPCG(seed, 0)), l, &log)
	l.Consumed()
	fmt.Fprintf(&log, "%T %[1]v\n", l.Error())
	fmt.Fprint(&log, reflect.ValueOf(l).MethodByName("GetNonFatalErrors").Call(nil)[0])
	return log.String()
}

func TestLexerMatchesOnValidJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(30000) {
		data, many := []byte(document(r, r.IntN(4))+strings.Repeat(" ", r.IntN(2)*60)), r.IntN(3) > 0
		got := transcript(seed, &ours.Lexer{Data: data, UseMultipleErrors: many})
		if want := transcript(seed, &theirs.Lexer{Data: data, UseMultipleErrors: many}); got != want {
			t.Fatalf("%q, UseMultipleErrors %v:\n%s\nwant\n%s", data, many, got, want)
		}
	}
}

func TestLexerNeverAcceptsMalformedJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for seed := range uint64(30000) {
		data := []byte(document(r, 3))
		data[r.IntN(len(data))] = pick(r, []byte("{}[],:\"\\0.-e\n"))
		l := &ours.Lexer{Data: data, UseMultipleErrors: seed%2 == 0}
		if log := transcript(seed, l); l.Ok() && !json.Valid(data) {
			t.Fatalf("took %q:\n%s", data, log)
		}
	}
}

func TestSyntaxErrorsMatch(t *testing.T) {
	for _, text := range []string{
		``, `[`, `[1,`, `[1,]`, `[1 2]`, `{"a" 1}`, `{"a":}`, `]`, `tru`, `nullx`, `1x`, `1.2.3`, `"abc`, `"\q"`,
		`"\u12"`, `{1:2}`, `1 2`, `[1, 2, #, 4, 5, 6, 7, 8, 9]`, `[[1,,2]]`, `[{"a":1}`,
	} {
		for name, read := range map[string]func(lexer){
			"Interface": func(l lexer) { l.(interface{ Interface() any }).Interface() },
			"Raw":       func(l lexer) { l.(interface{ Raw() []byte }).Raw() },
		} {
			got, want := &ours.Lexer{Data: []byte(text)}, &theirs.Lexer{Data: []byte(text)}
			for _, l := range []lexer{got, want} {
				read(l)
				l.Consumed()
			}
			// Where easyjson sees nothing wrong, only the failure matters.
			if got.Ok() || !want.Ok() && got.Error().Error() != want.Error().Error() {
				t.Errorf("%s of %s: got %v, want %v", name, text, got.Error(), want.Error())
			}
		}
	}
}
