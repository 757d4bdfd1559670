//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package differ

import (
	"bytes"
	"cmp"
	std "encoding/json"
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	jsonv2 "github.com/briskjson/briskjson/json/v2"
)

// This file compares package json/v2 with encoding/json/v2.

type libraryV2 struct {
	marshal         func(any, ...stdv2.Options) ([]byte, error)
	marshalWrite    func(io.Writer, any, ...stdv2.Options) error
	unmarshal       func([]byte, any, ...stdv2.Options) error
	unmarshalRead   func(io.Reader, any, ...stdv2.Options) error
	unmarshalDecode func(*jsontext.Decoder, any, ...stdv2.Options) error
}

func (lib *library) v2() libraryV2 {
	if lib == oracle {
		return libraryV2{stdv2.Marshal, stdv2.MarshalWrite, stdv2.Unmarshal, stdv2.UnmarshalRead, stdv2.UnmarshalDecode}
	}
	return libraryV2{jsonv2.Marshal, jsonv2.MarshalWrite, jsonv2.Unmarshal, jsonv2.UnmarshalRead, jsonv2.UnmarshalDecode}
}

// Options holds the options of a call, and their names for a report.
type Options struct {
	Names []string
	List  []stdv2.Options
}

// With returns o with one more option.
func (o Options) With(name string, option stdv2.Options) Options {
	return Options{append(slices.Clip(o.Names), name), append(slices.Clip(o.List), option)}
}

// Switches are all the public options that are on or off.
var Switches = []func(bool) stdv2.Options{
	jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.EscapeForHTML, jsontext.EscapeForJS,
	jsontext.PreserveRawStrings, jsontext.CanonicalizeRawInts, jsontext.CanonicalizeRawFloats, jsontext.ReorderRawObjects,
	jsontext.Multiline, jsontext.SpaceAfterColon, jsontext.SpaceAfterComma,
	jsonv2.StringifyNumbers, jsonv2.MatchCaseInsensitiveNames, jsonv2.RejectUnknownMembers, jsonv2.OmitZeroStructFields,
	jsonv2.FormatNilSliceAsNull, jsonv2.FormatNilMapAsNull, jsonv2.Deterministic,
	std.CallMethodsWithLegacySemantics, std.FormatByteArrayAsArray, std.FormatBytesWithLegacySemantics, std.FormatDurationAsNano,
	std.MatchCaseSensitiveDelimiter, std.MergeWithLegacySemantics, std.OmitEmptyWithLegacySemantics, std.ParseBytesWithLooseRFC4648,
	std.ParseTimeWithLooseRFC3339, std.ReportErrorsWithLegacySemantics, std.StringifyWithLegacySemantics, std.UnmarshalArrayFromAnyLength,
}

// RandomOptions returns none, a few, or many options.
func RandomOptions(s random.Source) (o Options) {
	if s.OneIn(4) {
		o = o.With("DefaultOptionsV1", std.DefaultOptionsV1())
	}
	for range random.Pick(s, 0, 0, 1, 2, 3, 6, 20) {
		option, on := random.Pick(s, Switches...), !s.OneIn(3)
		name := runtime.FuncForPC(reflect.ValueOf(option).Pointer()).Name()
		o = o.With(fmt.Sprintf("%s(%t)", name[strings.LastIndex(name, ".")+1:], on), option(on))
	}
	if s.OneIn(10) {
		o = o.With("WithIndent", jsontext.WithIndent(random.Pick(s, "", "  ", strings.Repeat(" ", 40))))
	}
	if s.OneIn(20) {
		o = o.With("WithIndentPrefix", jsontext.WithIndentPrefix("\t "))
	}
	return o
}

// TypeV2 is [Type] for package json/v2, under random options.
func TypeV2(t reflect.Type, seed uint64, rounds int) error {
	return check(trial{typ: t, seed: seed, body: trial.encodeAndDecodeV2}, rounds)
}

func (t trial) encodeAndDecodeV2(s random.Source, shrink bool) error {
	s.Orderly = true
	pointer, _ := s.Value(t.typ)
	before := dump.Value(pointer.Interface())
	for _, v := range []any{pointer.Interface(), pointer.Elem().Interface()} {
		if err := MarshalV2(v, RandomOptions(s)); err != nil {
			return err
		}
	}
	if after := dump.Value(pointer.Interface()); after != before {
		return fmt.Errorf("encoding changed the value\n%s", dump.Contrast(before, after))
	}

	target, doc := t.randomCase(s)
	steps := make([]step, 4)
	for n, input := range [][]byte{doc, doc, s.Damage(doc), s.Damage(doc)} {
		options, seed := RandomOptions(s), s.Uint64()
		steps[n] = step{func(input []byte) error { return UnmarshalV2(input, target, options, seed) }, input}
	}
	return firstFailure(shrink, steps...)
}

// MarshalV2 compares Marshal and MarshalWrite. Where the order of a map is free, it only counts each byte.
func MarshalV2(v any, o Options) error {
	sorted := o.With("Deterministic(true)", stdv2.Deterministic(true))
	isMultiline, _ := stdv2.GetOption(stdv2.JoinOptions(o.List...), jsontext.Multiline)
	hasHook := strings.Contains(dump.Value(v), "Stream") // Each specimen with MarshalJSONTo has that in its name.
	err := experiment(func(lib *library) string {
		out, err := lib.v2().marshal(v, sorted.List...)
		seen := fmt.Sprintf("%#q, nil: %t; %s", out, out == nil && err == nil, describeFailure(err, false))
		var stream strings.Builder
		if streamErr := lib.v2().marshalWrite(&stream, v, sorted.List...); streamErr != nil || err != nil {
			return seen + "; MarshalWrite: " + describeFailure(streamErr, isMultiline && hasHook)
		}
		unsorted, err := lib.v2().marshal(v, o.List...)
		slices.Sort(unsorted)
		return fmt.Sprintf("%s; MarshalWrite is the same: %t; in any order: %q, %v", seen, stream.String() == string(out), unsorted, err)
	}).compare()
	if err != nil {
		return fmt.Errorf("Marshal with %v\nvalue: %s\n%w", o.Names, dump.Clip(dump.Value(v)), err)
	}
	return nil
}

var offsets = regexp.MustCompile(`(ffset:? ?)\d+`)

// describeFailure leaves out the offsets that docs/v2.md says can differ, for a MarshalJSONTo method.
func describeFailure(err error, inIndentedStream bool) string {
	if text := dump.Error(err); !inIndentedStream && !strings.Contains(text, "error calling MarshalJSONTo") {
		return text
	}
	return offsets.ReplaceAllString(dump.Error(err), "$1")
}

// UnmarshalV2 compares Unmarshal, UnmarshalRead and UnmarshalDecode. The seed chooses how the input arrives.
func UnmarshalV2(input []byte, target Target, o Options, seed uint64) error {
	// With legacy errors the standard package goes on after a nested call has failed, which leaves its decoder in an invalid state.
	probe, _ := target()
	if err := ignoringPanic(func() error { return stdv2.Unmarshal(input, probe, o.List...) }); err != nil && strings.Contains(err.Error(), "in an invalid state") {
		return nil
	}
	return cmp.Or(
		compareDecoding(fmt.Sprint("Unmarshal with ", o.Names), input, target, func(lib *library, data []byte, destination any) string {
			return dump.Error(lib.v2().unmarshal(data, destination, o.List...))
		}),
		compareDecoding(fmt.Sprint("UnmarshalRead with ", o.Names), input, target, func(lib *library, data []byte, destination any) string {
			return readInPieces(lib, data, destination, o, seed)
		}),
		compareDecoding(fmt.Sprint("UnmarshalDecode with ", o.Names), input, target, func(lib *library, data []byte, destination any) string {
			return decodeWithin(lib, data, destination, o, random.New(seed))
		}))
}

// Some errors of the standard package depend on how much of the input has arrived.
var (
	quotesLaterInput = regexp.MustCompile(`invalid (surrogate pair|escape sequence|character '(\\[xuU]|[^ -~]))`)
	twoDelimiters    = regexp.MustCompile(`[,:]\s*[,:]`)
)

// readInPieces calls UnmarshalRead. A name that the standard decoder has moved in its buffer can come out
// garbled in the pointer of a syntactic error, so of that only the depth counts.
func readInPieces(lib *library, data []byte, destination any, o Options, seed uint64) string {
	err := lib.v2().unmarshalRead(newChunkedReader(data, seed), destination, o.List...)
	switch {
	case err == nil:
	case quotesLaterInput.MatchString(err.Error()), twoDelimiters.Match(data):
		return "an error"
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		e.JSONPointer = jsontext.Pointer(strings.Repeat("/", strings.Count(string(e.JSONPointer), "/")))
	}
	return dump.Error(err)
}

// decodeWithin calls UnmarshalDecode in the middle of a document, with the options split between the decoder and the call.
func decodeWithin(lib *library, data []byte, destination any, o Options, s random.Source) string {
	split, before := s.IntN(len(o.List)+1), random.Pick(s, ``, `1 `, `[`, `{"a":[0, `, `{"b":1,"c": `)
	in := jsontext.NewDecoder(bytes.NewBuffer(slices.Concat([]byte(before), data)), o.List[:split]...)
	for in.InputOffset() < int64(len(strings.TrimRight(before, " ,:"))) {
		if _, err := in.ReadToken(); err != nil {
			return err.Error()
		}
	}
	outcome := dump.Error(lib.v2().unmarshalDecode(in, destination, o.List[split:]...))
	outcome += fmt.Sprint("; then at ", in.InputOffset(), in.StackPointer())
	// A caller may read on, also after an error. The decoder must then refuse where the standard one does.
	for {
		if _, err := in.ReadToken(); err != nil {
			return outcome + "; reading on: " + dump.Error(err)
		}
	}
}

// A chunkedReader gives its bytes in pieces of random sizes, and may then fail.
type chunkedReader struct {
	rest    []byte
	longest int
	sizes   random.Source
	end     error
}

var errBrokenConnection = errors.New("the connection broke")

func newChunkedReader(data []byte, seed uint64) *chunkedReader {
	s := random.New(seed)
	// Pieces of one byte would take too long on a large document.
	longest := random.Pick(s, 1, 3, 40, 1<<20) + len(data)>>10
	return &chunkedReader{data, longest, s, random.Pick(s, io.EOF, io.EOF, io.EOF, errBrokenConnection)}
}

func (r *chunkedReader) Read(p []byte) (int, error) {
	n := copy(p, r.rest[:min(len(r.rest), r.sizes.IntN(r.longest+1))])
	r.rest = r.rest[n:]
	if len(r.rest) == 0 {
		return n, r.end
	}
	return n, nil
}

// ignoringPanic returns the error of a call, or nil if that panics.
func ignoringPanic(call func() error) error {
	defer func() { _ = recover() }()
	return call()
}
