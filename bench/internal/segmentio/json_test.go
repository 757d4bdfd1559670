package segmentio

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	theirs "github.com/segmentio/encoding/json"

	"github.com/briskjson/briskjson/bench/internal/workload"
	ours "github.com/briskjson/briskjson/json"
)

func TestConstants(t *testing.T) {
	got := fmt.Sprint(ours.EscapeHTML, ours.SortMapKeys, ours.TrustRawMessage, ours.DisallowUnknownFields, ours.UseNumber,
		ours.DontCopyString, ours.DontCopyNumber, ours.DontCopyRawMessage, ours.DontMatchCaseInsensitiveStructFields,
		ours.UseBigInt, ours.UseInt64, ours.UseUint64, ours.ZeroCopy, ours.Undefined, ours.Null, ours.Bool, ours.False,
		ours.True, ours.Num, ours.Uint, ours.Int, ours.Float, ours.String, ours.Unescaped, ours.Array, ours.Object)
	want := fmt.Sprint(theirs.EscapeHTML, theirs.SortMapKeys, theirs.TrustRawMessage, theirs.DisallowUnknownFields, theirs.UseNumber,
		theirs.DontCopyString, theirs.DontCopyNumber, theirs.DontCopyRawMessage, theirs.DontMatchCaseInsensitiveStructFields,
		theirs.UseBigInt, theirs.UseInt64, theirs.UseUint64, theirs.ZeroCopy, theirs.Undefined, theirs.Null, theirs.Bool, theirs.False,
		theirs.True, theirs.Num, theirs.Uint, theirs.Int, theirs.Float, theirs.String, theirs.Unescaped, theirs.Array, theirs.Object)
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func eachDocument(t *testing.T, test func(*testing.T, workload.Workload, []byte)) {
	for _, w := range workload.All() {
		t.Run(w.Name, func(t *testing.T) {
			document, err := w.Load()
			if err != nil {
				t.Fatal(err)
			}
			test(t, w, document)
		})
	}
}

func TestDocuments(t *testing.T) {
	eachDocument(t, func(t *testing.T, w workload.Workload, document []byte) {
		const flags = ours.ZeroCopy | ours.DontMatchCaseInsensitiveStructFields | ours.UseInt64 | ours.UseNumber
		input, value := append(bytes.Clone(document), " \n rest"...), w.NewPlain()
		wantRest, wantErr := theirs.Parse(input, value, theirs.ParseFlags(flags))
		want, err := theirs.Append([]byte("#"), value, theirs.SortMapKeys)
		if err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		for _, v := range []any{w.NewPlain(), w.NewGenerated()} {
			rest, parseErr := ours.Parse(input, v, flags)
			got, err := ours.Append([]byte("#"), v, ours.SortMapKeys)
			if parseErr != nil || err != nil || !bytes.Equal(rest, wantRest) || !bytes.Equal(got, want) {
				t.Errorf("%T differs: %v, %v", v, parseErr, err)
			}
		}
	})
}

type record struct {
	Name   string
	Number stdjson.Number
	Raw    stdjson.RawMessage
	Any    any
}

func TestParseWithEveryFlag(t *testing.T) {
	inputs := []string{
		`{"Name":"a","Number":1.50,"Raw":[1, 2],"Any":"b"} {}`, ` {"name":"a\n","NUMBER":1} `, `{"Other":1}`, `{"Name":1}`, `null 1`,
		`{"Any":[0,1,-1,1.0,1e2,9223372036854775807,9223372036854775808,-9223372036854775808,-9223372036854775809,18446744073709551616]}`,
		``, `{"Name":`, `{"Name":"a",}`, `{}x`,
	}
	for flags := range ours.UseUint64 << 1 {
		for _, input := range inputs {
			var got, want record
			rest, err := ours.Parse([]byte(input), &got, flags)
			wantRest, wantErr := theirs.Parse([]byte(input), &want, theirs.ParseFlags(flags))
			if (err == nil) != (wantErr == nil) || err == nil && (!reflect.DeepEqual(got, want) || !bytes.Equal(rest, wantRest)) {
				t.Fatalf("%s with flags %b:\ngot  %#v, %q, %v\nwant %#v, %q, %v", input, flags, got, rest, err, want, wantRest, wantErr)
			}
		}
	}
}

func TestZeroCopySharesTheSameFields(t *testing.T) {
	const text = `{"Name":"a1","Number":1,"Raw":[1],"Any":null}`
	for _, flags := range []ours.ParseFlags{0, ours.DontCopyString, ours.DontCopyNumber, ours.DontCopyRawMessage, ours.ZeroCopy} {
		var got, want record
		input := []byte(text)
		_, err := ours.Parse(input, &got, flags)
		_, wantErr := theirs.Parse(input, &want, theirs.ParseFlags(flags))
		copy(input, strings.ReplaceAll(text, "1", "2"))
		if !reflect.DeepEqual(got, want) || err != nil || wantErr != nil {
			t.Errorf("flags %b: got %+v, %v; want %+v, %v", flags, got, err, want, wantErr)
		}
	}
}

type encoder interface {
	Encode(any) error
	SetEscapeHTML(bool)
	SetSortMapKeys(bool)
	SetTrustRawMessage(bool)
	SetAppendNewline(bool)
}

func TestEncodingWithEveryFlag(t *testing.T) {
	const newline = ours.TrustRawMessage << 1
	for flags := range newline << 1 {
		values := []any{nil, "<é\u2028>", map[string]int{"<": 1}, record{Raw: []byte(`{"a":1}`)}, record{Raw: []byte(`[1,"<"]`)}, record{Raw: []byte(`[1,`)}}
		if flags&ours.SortMapKeys != 0 {
			values = append(values, map[string]any{"c": 1, "a": map[int]int{2: 0, 1: 0}, "b": 3})
		}
		for _, v := range values {
			encode := func(enc encoder) bool {
				enc.SetEscapeHTML(flags&ours.EscapeHTML != 0)
				enc.SetSortMapKeys(flags&ours.SortMapKeys != 0)
				enc.SetTrustRawMessage(flags&ours.TrustRawMessage != 0)
				enc.SetAppendNewline(flags&newline != 0)
				return enc.Encode(v) == nil
			}
			var got, want bytes.Buffer
			if encode(ours.NewEncoder(&got)) != encode(theirs.NewEncoder(&want)) || got.String() != want.String() {
				t.Errorf("Encode with flags %b: got %q, want %q", flags, &got, &want)
			}
			appended, err := ours.Append(nil, v, flags&^newline)
			wantAppended, wantErr := theirs.Append(nil, v, theirs.AppendFlags(flags&^newline))
			if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(appended, wantAppended) {
				t.Errorf("Append with flags %b: got %s, %v; want %s, %v", flags, appended, err, wantAppended, wantErr)
			}
		}
	}
}

type decoder interface {
	Decode(any) error
	DontCopyString()
	DontCopyNumber()
	DontCopyRawMessage()
	ZeroCopy()
	DontMatchCaseInsensitiveStructFields()
}

func TestDecoderMethods(t *testing.T) {
	const input = `{"Name":"a","number":1} {"name":"b","Number":2,"Raw":[3]}`
	for i, method := range []func(decoder){
		decoder.DontCopyString, decoder.DontCopyNumber, decoder.DontCopyRawMessage, decoder.ZeroCopy, decoder.DontMatchCaseInsensitiveStructFields,
	} {
		decode := func(d decoder) (all [3]record, errs [3]error) {
			method(d)
			for i := range all {
				errs[i] = d.Decode(&all[i])
			}
			return all, errs
		}
		got, errs := decode(ours.NewDecoder(strings.NewReader(input)))
		if want, _ := decode(theirs.NewDecoder(strings.NewReader(input))); !reflect.DeepEqual(got, want) || errs != [3]error{2: io.EOF} {
			t.Errorf("method %d: got %+v, %v; want %+v", i, got, errs, want)
		}
	}
}

func randomText(r *rand.Rand, parts ...string) (s string) {
	for range r.IntN(12) {
		s += parts[r.IntN(len(parts))]
	}
	return s
}

func TestEscaping(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		s := randomText(r, "a", "plain text", "é", "😀", "\u2028", "<", "\n", "\b", "\x7f", `"`, `\`, `\n`, `\u00e9`, `\ud83d`, `\ude00`)
		if got, want := ours.Escape(s), theirs.Escape(s); !bytes.Equal(got, want) {
			t.Fatalf("Escape(%q) = %s, want %s", s, got, want)
		}
		if got, want := ours.AppendEscape([]byte("#"), s, 0), theirs.AppendEscape([]byte("#"), s, 0); !bytes.Equal(got, want) {
			t.Fatalf("AppendEscape of %q = %s, want %s", s, got, want)
		}
		for _, quoted := range []string{s, `"` + s + `"`, `"` + s + "\xff\""} {
			if got, want := ours.Unescape([]byte(quoted)), theirs.Unescape([]byte(quoted)); !bytes.Equal(got, want) {
				t.Fatalf("Unescape(%q) = %q, want %q", quoted, got, want)
			}
		}
	}
}

// compareTokens leaves out IsKey in an array just after an object began or ended, where
// segmentio may still expect a key.
func compareTokens(t *testing.T, input []byte) {
	t.Helper()
	got, want := ours.NewTokenizer(input), theirs.NewTokenizer(input)
	for stale := false; ; {
		// segmentio reports nothing for input that ends with a bracket open.
		isOpen := got.Depth > 0 || got.Delim == '[' || got.Delim == '{'
		more := got.Next()
		isCutOff := !more && isOpen && got.Remaining() == 0
		if more != want.Next() || (got.Err != nil) != (want.Err != nil || isCutOff) {
			t.Fatalf("%.80q: ended with %v, want %v", input, got.Err, want.Err)
		}
		if !more {
			return
		}
		same := got.Delim == want.Delim && bytes.Equal(got.Value, want.Value) && got.Depth == want.Depth && got.Index == want.Index &&
			(got.IsKey == want.IsKey || stale && want.IsKey) && got.Remaining() == want.Remaining() &&
			uint(got.Kind()) == uint(want.Kind()) && uint(got.Kind().Class()) == uint(want.Kind().Class()) && got.Bool() == want.Bool() &&
			got.Value.Null() == want.Value.Null() && got.Value.True() == want.Value.True() && got.Value.False() == want.Value.False() &&
			got.Value.Number() == want.Value.Number() && got.Value.String() == want.Value.String()
		switch got.Kind() {
		case ours.Uint:
			same = same && got.Uint() == want.Uint() && got.Int() == want.Int()
		case ours.Int:
			same = same && got.Int() == want.Int()
		case ours.Float:
			same = same && got.Float() == want.Float()
		case ours.String, ours.Unescaped:
			same = same && bytes.Equal(got.String(), want.String()) && bytes.Equal(got.Value.Unquote(), want.Value.Unquote())
		}
		if !same {
			t.Fatalf("%.80q: token %s differs with %d bytes left", input, got.Value, got.Remaining())
		}
		stale = got.Delim == '}' || got.Delim == '[' || stale && got.Delim != ':' && got.Delim != '{'
	}
}

func TestTokenizer(t *testing.T) {
	eachDocument(t, func(t *testing.T, _ workload.Workload, document []byte) { compareTokens(t, document) })
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		compareTokens(t, []byte(randomText(r, "[", "[", "{", "{", "]", "}", ",", ":", " ", "\n", `"a"`, `"é\n"`, "\"\x7f\"", `"`, "12 ", "-3 ", "0.5 ", "1e3 ", "- ", "true", "false", "null", "nul", "x")))
	}
}

// TestKnownFaults fails if segmentio mends one, so that the docs can follow.
func TestKnownFaults(t *testing.T) {
	check := func(fault string, got, segmentio, want any) {
		t.Helper()
		if got != want || segmentio == want {
			t.Errorf("%s: got %v, and from segmentio %v; want %v only from us", fault, got, segmentio, want)
		}
	}
	a, b := ours.NewTokenizer([]byte(`[{},1]`)), theirs.NewTokenizer([]byte(`[{},1]`))
	for range 5 {
		a.Next()
		b.Next()
	}
	check("IsKey after an empty object", a.IsKey, b.IsKey, false)

	const wraps = "30000000000000000000"
	a.Reset([]byte(wraps))
	b.Reset([]byte(wraps))
	a.Next()
	b.Next()
	check("Uint out of range", a.Uint(), b.Uint(), uint64(0))

	var got, segmentio any
	_, _ = ours.Parse([]byte(wraps), &got, ours.UseUint64)
	_, _ = theirs.Parse([]byte(wraps), &segmentio, theirs.UseUint64)
	check("UseUint64 out of range", got, segmentio, 3e19)

	compacted, _ := ours.Append(nil, stdjson.RawMessage(`[1, 2]`), 0)
	spaced, _ := theirs.Append(nil, stdjson.RawMessage(`[1, 2]`), 0)
	check("RawMessage without EscapeHTML", string(compacted), string(spaced), `[1,2]`)

	check("AppendUnquote with escapes", string(ours.RawValue(`"\n"`).AppendUnquote([]byte("#"))), string(theirs.RawValue(`"\n"`).AppendUnquote([]byte("#"))), "#\n")
	check("Unquote of no string", panics(func() { ours.RawValue("1").Unquote() }), panics(func() { theirs.RawValue("1").Unquote() }), false)
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}
