// Package decoding compares encoding/json/v2 in a whole build with its original code, which the same program still has.
package decoding

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

// original is the option that keeps a call from the engine.
type original struct{ jsonv2.Options }

func (original) ExperimentalSupportFormatTag() bool { return false }

// A run is one call, with the log of all that its methods and its reader have seen.
type run struct {
	log strings.Builder
	// choices decides what the methods do, and misbehaves is how rarely they break a rule.
	choices    random.Source
	misbehaves int
	depth      int
	// isPooled says that the Decoder has a buffer of any size. Where that ends decides what the original quotes in a syntactic error,
	// which names it garbles, and the offset that it gives to some errors of methods.
	isPooled bool
}

// current is the run that the methods belong to.
var current *run

func (r *run) note(seen ...any) { fmt.Fprintln(&r.log, seen...) }

var offsets = regexp.MustCompile(`( after offset |ByteOffset:)\d+`)

func (r *run) describe(err error) string {
	if !r.isPooled {
		return dump.Error(err)
	}
	if _, isSyntactic := errors.AsType[*jsontext.SyntacticError](err); isSyntactic {
		return "bad syntax"
	}
	return offsets.ReplaceAllString(dump.Error(err), "")
}

// inspect logs all that a Decoder shows.
func (r *run) inspect(in *jsontext.Decoder) {
	var levels []any
	for n := range in.StackDepth() + 1 {
		kind, length := in.StackIndex(n)
		levels = append(levels, kind, length)
	}
	isQuoted, _ := jsonv2.GetOption(in.Options(), jsonv2.StringifyNumbers)
	repeats, isSet := jsonv2.GetOption(in.Options(), jsontext.AllowDuplicateNames)
	r.note("at", in.InputOffset(), levels, in.StackPointer(), isQuoted, repeats, isSet)
}

var errRefused = errors.New("refused")

// method is what every UnmarshalJSONFrom method and function here does. Inner is for a nested call.
func (r *run) method(in *jsontext.Decoder, inner any) (err error) {
	r.inspect(in)
	defer r.inspect(in)
	if r.depth++; r.depth > 20 { // A function may be given the same value again and again.
		r.depth--
		return in.SkipValue()
	}
	defer func() { r.depth-- }()
	s := r.choices
	if s.OneIn(r.misbehaves) {
		return r.misbehave(in, inner)
	}
	switch s.IntN(8) {
	case 0:
		return errors.ErrUnsupported
	case 1:
		value, err := in.ReadValue()
		r.note(string(value))
		return err
	case 2:
		err = jsonv2.UnmarshalDecode(in, inner, random.Pick(s, jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsonv2.RejectUnknownMembers)(s.OneIn(2)))
	case 3:
		err = r.byTokens(in)
	default:
		err = jsonv2.UnmarshalDecode(in, inner)
	}
	if r.note(r.describe(err)); err != nil && s.OneIn(2) {
		return fmt.Errorf("wrapped: %w", err)
	}
	return err
}

// byTokens reads the brackets and keys of a value itself.
func (r *run) byTokens(in *jsontext.Decoder) error {
	opener, err := in.ReadToken()
	for kind := opener.Kind(); err == nil && (kind == '[' || kind == '{'); {
		if in.PeekKind() == kind+2 {
			_, err = in.ReadToken()
			break
		}
		if kind == '{' {
			if _, err = in.ReadToken(); err != nil {
				break
			}
		}
		var v any
		err = jsonv2.UnmarshalDecode(in, &v)
		r.note(dump.Value(v))
	}
	return err
}

func (r *run) misbehave(in *jsontext.Decoder, inner any) (err error) {
	switch r.choices.IntN(7) {
	case 0:
		return errRefused
	case 1:
		_, err = in.ReadToken()
		return err
	case 2:
		return errors.Join(jsonv2.UnmarshalDecode(in, inner), errRefused)
	case 3:
		r.note(r.describe(jsonv2.UnmarshalDecode(in, new(int))))
	case 4:
		r.note(r.describe(jsonv2.UnmarshalDecode(in, inner)))
	case 5:
		defer func() { r.note(recover()) }()
		return jsonv2.UnmarshalDecode(in, random.Pick[any](r.choices, new(explosive), new([]explosive), new(map[string]explosive)))
	}
	return nil
}

type explosive struct{}

func (*explosive) UnmarshalJSON([]byte) error { panic("exploded") }

// wrapper is like the generic types that users write.
type wrapper[T any] struct{ Value T }

func (w *wrapper[T]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	return current.method(in, &w.Value)
}

// key has a method that is called where a name is due.
type key struct{ Name string }

func (k *key) UnmarshalJSONFrom(in *jsontext.Decoder) error { return current.method(in, &k.Name) }

func functionFor[T any]() *jsonv2.Unmarshalers {
	return jsonv2.UnmarshalFromFunc(func(in *jsontext.Decoder, v T) error { return current.method(in, v) })
}

func bytesFunctionFor[T any]() *jsonv2.Unmarshalers {
	return jsonv2.UnmarshalFunc(func(text []byte, _ T) error {
		if current.note("bytes", string(text)); current.choices.OneIn(current.misbehaves) {
			return errRefused
		}
		return nil
	})
}

var functions = []func() *jsonv2.Unmarshalers{
	functionFor[*int], functionFor[*string], functionFor[*bool], functionFor[*float64], functionFor[*uint8], functionFor[*any],
	functionFor[*[]int], functionFor[*time.Time], functionFor[fmt.Stringer], functionFor[any], functionFor[*map[string]any],
	bytesFunctionFor[*time.Duration], bytesFunctionFor[*int64], bytesFunctionFor[*[]string], bytesFunctionFor[*jsontext.Value],
}

// randomOptions mostly returns options that the engine follows.
func randomOptions(s random.Source) (o differ.Options) {
	if s.OneIn(2) {
		o = differ.RandomOptions(s)
	}
	if !s.OneIn(10) {
		o = o.With("no legacy errors", jsonv2.JoinOptions(json.ReportErrorsWithLegacySemantics(false), json.StringifyWithLegacySemantics(false)))
	}
	if s.OneIn(2) {
		first, second := s.IntN(len(functions)), s.IntN(len(functions))
		o = o.With(fmt.Sprint("functions ", first, second), jsonv2.WithUnmarshalers(jsonv2.JoinUnmarshalers(functions[first](), functions[second]())))
	}
	return o
}

// pieces is a reader that logs each time that it would have had to wait for its next piece.
type pieces struct {
	piece, rest []byte
	longest     int
	sizes       random.Source
}

var errBroken = errors.New("the connection broke")

func (p *pieces) Read(b []byte) (int, error) {
	if len(p.piece) == 0 {
		current.note("waits with", len(p.rest), "to come")
		if p.sizes.OneIn(400) {
			return 0, errBroken
		}
		if len(p.rest) == 0 {
			return 0, io.EOF
		}
		n := min(len(p.rest), 1+p.sizes.IntN(p.longest))
		p.piece, p.rest = p.rest[:n], p.rest[n:]
	}
	n := copy(b, p.piece)
	p.piece = p.piece[n:]
	return n, nil
}

// A call decodes the input in some way.
type call func(s random.Source, input []byte, destination any, options []jsonv2.Options)

func unmarshal(_ random.Source, input []byte, destination any, options []jsonv2.Options) {
	current.note(current.describe(jsonv2.Unmarshal(input, destination, options...)))
}

func unmarshalRead(s random.Source, input []byte, destination any, options []jsonv2.Options) {
	from := random.Pick[io.Reader](s, bytes.NewBuffer(input), bytes.NewReader(input), strings.NewReader(string(input)))
	if s.OneIn(2) {
		from = &pieces{rest: input, longest: random.Pick(s, 1, 40, 200, 1<<20), sizes: s}
	}
	current.isPooled = true
	current.note(current.describe(jsonv2.UnmarshalRead(from, destination, options...)))
}

// unmarshalDecode decodes in the middle of a document, and then reads on.
func unmarshalDecode(s random.Source, input []byte, destination any, options []jsonv2.Options) {
	before := random.Pick(s, ``, `1 `, `[`, `{"a":[0, `, `{"b":1,"c": `)
	input = slices.Concat([]byte(before), input, []byte(random.Pick(s, ``, ` 2`, `,3]`, `,"b":4}`)))
	// This leaves the Decoder with a buffer that it need not grow, so that both runs read the same pieces.
	in := jsontext.NewDecoder(strings.NewReader(`"` + strings.Repeat("x", 2*len(input)+5000) + `"`))
	_, _ = in.ReadValue()
	var from io.Reader = &pieces{rest: input, longest: random.Pick(s, 3, 40, 200, 1<<20, 1<<20), sizes: s}
	if s.OneIn(3) {
		from = bytes.NewBuffer(input)
	}
	split := s.IntN(len(options) + 1)
	in.Reset(from, options[:split]...)
	for in.InputOffset() < int64(len(strings.TrimRight(before, " ,:"))) {
		if _, err := in.ReadToken(); err != nil {
			return
		}
	}
	current.note(current.describe(jsonv2.UnmarshalDecode(in, destination, options[split:]...)))
	for err := error(nil); err == nil; {
		current.inspect(in)
		_, err = in.ReadToken()
		current.note(current.describe(err))
	}
}

// compare makes a call on the original code and on the engine.
func compare(decode call, seed uint64, input []byte, target differ.Target, o differ.Options) error {
	observe := func(last jsonv2.Options) (seen string, panicked bool) {
		s := random.New(seed)
		current = &run{choices: random.New(s.Uint64()), misbehaves: random.Pick(s, 4, 20, 1000)}
		defer func() {
			if p := recover(); p != nil {
				seen, panicked = fmt.Sprint(current.log.String(), "panic: ", p), true
			}
		}()
		destination, watched := target()
		decode(s, bytes.Clone(input), destination, append(slices.Clip(o.List), last))
		return current.log.String() + dump.Value(destination) + dump.Value(watched), false
	}
	want, panicked := observe(original{})
	if panicked {
		return nil
	}
	if got, _ := observe(nil); got != want {
		destination, _ := target()
		return fmt.Errorf("options: %v\ninto: %s\ninput: %s\n%s", o.Names, dump.Clip(dump.Value(destination)), dump.Clip(fmt.Sprintf("%#q", input)), dump.Contrast(want, got))
	}
	return nil
}

// compareOn tries each call on a document for a t, and on a damaged one.
func compareOn(t *testing.T, s random.Source, typ reflect.Type, doc []byte) {
	t.Helper()
	target := differ.Target(func() (any, []any) { return reflect.New(typ).Interface(), nil })
	if seed := s.Uint64(); s.OneIn(3) {
		target = func() (any, []any) {
			pointer, inside := random.New(seed).Value(typ)
			return pointer.Interface(), inside
		}
	}
	if doc == nil {
		destination, _ := target()
		doc = s.Document(reflect.ValueOf(destination).Elem())
	}
	if len(doc) > 1 && strings.Contains("[{", string(doc[0])) && !s.OneIn(8) { // The engine is not offered short values.
		doc = slices.Concat(doc[:1], bytes.Repeat([]byte(" "), 64), doc[1:])
	}
	o := randomOptions(s)
	for _, input := range [][]byte{doc, s.Damage(doc)} {
		for n, decode := range []call{unmarshal, unmarshalRead, unmarshalDecode, unmarshalDecode} {
			if err := compare(decode, s.Uint64(), input, target, o); err != nil {
				t.Fatalf("call %d: %v", n, err)
			}
		}
	}
}

func TestRandomTypes(t *testing.T) {
	seeds := effort.Rand(t)
	for range effort.Rounds(t, 150) {
		s := random.New(seeds.Uint64())
		compareOn(t, s, s.Type(), nil)
	}
}

type node struct {
	N     wrapper[int]
	Q     wrapper[int] `json:",string"`
	S     *wrapper[string]
	Raw   jsontext.Value
	List  []wrapper[int]
	Pair  [2][]wrapper[any]
	Map   map[string]wrapper[[]int]
	Keys  map[key]int
	Any   any
	Nodes []wrapper[node]
	Next  *node
	Whole wrapper[map[string]node]
}

// nodeDocument returns a document that mostly suits a node.
func nodeDocument(s random.Source, depth int) string {
	list := func(element func() string) string {
		elements := make([]string, s.IntN(4))
		for n := range elements {
			elements[n] = element()
		}
		return strings.Join(elements, random.Pick(s, ",", " , "))
	}
	number := func() string { return random.Pick(s, "1", "-20", "300", "null") }
	other := func() string { return string(s.JSON()) }
	inner := func() string { return nodeDocument(s, depth+1) }
	name := func() string { return fmt.Sprintf(`"k\"%d\\":`, s.IntN(20)) }
	members := []struct {
		name  string
		value func() string
	}{
		{"N", number}, {"Q", func() string { return `"7"` }}, {"S", s.StringLiteral}, {"Raw", other}, {"Any", other}, {"unknown", other},
		{"List", func() string { return "[" + list(number) + "]" }},
		{"Pair", func() string { return "[[" + list(other) + "],[" + list(number) + "]]" }},
		{"Map", func() string { return "{" + list(func() string { return name() + "[" + list(number) + "]" }) + "}" }},
		{"Keys", func() string { return "{" + list(func() string { return name() + number() }) + "}" }},
		{"Nodes", func() string { return "[" + list(inner) + "]" }}, {"Next", inner},
		{"Whole", func() string { return "{" + list(func() string { return name() + inner() }) + "}" }},
	}
	var chosen []string
	for _, n := range s.Perm(len(members))[:s.IntN(max(1, 6-2*depth))] {
		if s.OneIn(40) {
			members[n].value = other
		}
		chosen = append(chosen, `"`+members[n].name+`": `+members[n].value())
	}
	return "{" + strings.Join(chosen, ",") + "}"
}

func TestMethods(t *testing.T) {
	seeds := effort.Rand(t)
	for range effort.Rounds(t, 300) {
		s := random.New(seeds.Uint64())
		switch doc := nodeDocument(s, 0); s.IntN(4) {
		case 0:
			compareOn(t, s, reflect.TypeFor[wrapper[node]](), []byte(doc))
		case 1:
			compareOn(t, s, reflect.TypeFor[[]wrapper[node]](), []byte("["+doc+","+nodeDocument(s, 0)+"]"))
		default:
			compareOn(t, s, reflect.TypeFor[node](), []byte(doc))
		}
	}
}
