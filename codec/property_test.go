package codec_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/codec/internal/fixture"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/wire"
)

func repeat(t *testing.T, usual int, check func(random.Source) error) {
	t.Helper()
	seeds := effort.Rand(t)
	for round := range effort.Rounds(t, usual) {
		if err := check(random.New(seeds.Uint64())); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}

func randomOptions(s random.Source) []codec.Option {
	all := []codec.Option{
		random.Pick(s, codec.SnakeCase(), codec.LowerCamelCase()), codec.OmitEmpty(), codec.OmitZero(),
		random.Pick(s, codec.TagKey("db"), codec.TagKey("db", "json")),
		codec.TimeFormat(random.Pick(s, "unix", "unixmilli", "unixmicro", "unixnano", "RFC1123", `"2006"01<02 15:04:05`)),
		codec.DurationFormat(random.Pick(s, "string", "sec", "milli", "micro", "nano")),
		codec.BytesFormat(random.Pick(s, "hex", "base64", "base64url", "base64rawurl")),
		codec.ParseFlags(json.ParseFlags(s.Uint32()) & (json.RejectDuplicateKeys | json.RejectInvalidUTF8 | json.DontMatchCaseInsensitiveStructFields)),
		codec.For(
			func(w *wire.Writer, l fixture.Level) { w.Text(strconv.Itoa(int(l))) },
			func(r *wire.Reader, l *fixture.Level) {
				n, err := strconv.ParseUint(r.Text(), 10, 8)
				if *l = fixture.Level(n); err != nil {
					r.Fail(err)
				}
			}),
	}
	chosen := []codec.Option{codec.For(writeURL, readURL)}
	for _, option := range all {
		if s.OneIn(2) {
			chosen = append(chosen, option)
		}
	}
	return chosen
}

// maker makes the same values of the generated types, or of their twins.
type maker struct {
	random.Source
	isPlain bool
}

func (m maker) union() codec.Option {
	if m.isPlain {
		return codec.Union("kind", map[string]fixture.Shape{"circle": fixture.Disc{}, "a<": &fixture.Plain{}, "b": &fixture.Plain{}})
	}
	return codec.Union("kind", map[string]fixture.Shape{"circle": fixture.Circle{}, "a<": &fixture.Generated{}, "b": &fixture.Generated{}})
}

func (m maker) time() time.Time { return time.Unix(m.Int64N(8e9)-2e9, 0).UTC() }

func (m maker) shape(depth int) fixture.Shape {
	switch {
	case depth == 0 || m.OneIn(4):
		return nil
	case m.OneIn(2):
		return m.record(depth - 1)
	case m.isPlain:
		return fixture.Disc{RadiusMM: m.IntN(3), Inner: m.shape(depth - 1)}
	}
	return fixture.Circle{RadiusMM: m.IntN(3), Inner: m.shape(depth - 1)}
}

// record has no empty container, since omitting one makes it nil.
func (m maker) record(depth int) fixture.Shape {
	v := &fixture.Generated{UserID: m.IntN(2), Kind: random.Pick(m.Source, "a<", "b"), Level: fixture.Level(m.IntN(3)), Main: m.shape(depth)}
	if m.OneIn(2) {
		v.Levels, v.Link, v.Seen = []fixture.Level{1, 255}, &url.URL{Scheme: "https", Host: "example.com", Path: "/<é"}, m.time()
		v.Wait, v.Blob = time.Duration(m.Uint64())>>m.IntN(64), fmt.Append(nil, "\xff\xfe", m.IntN(1000))
		v.Born = opt.Value[time.Time]{V: m.time().Truncate(24 * time.Hour), State: opt.Set}
	}
	if m.OneIn(2) {
		v.Stamps, v.Digest[1] = []*time.Time{nil, new(m.time().Add(7 * time.Millisecond))}, byte(m.Uint32())
		v.Limits, v.Unknown = map[string]time.Duration{"kind": time.Duration(m.Uint64())}, map[string]int{"more": 1}
		v.All, v.ByName = []fixture.Shape{m.shape(depth), m.shape(depth)}, map[string]fixture.Shape{"x": m.shape(depth)}
	}
	if spare := m.shape(depth); spare != nil {
		v.Spare = &spare
	}
	if m.isPlain {
		return (*fixture.Plain)(v)
	}
	return v
}

// sortedAndIndented moves most tags from their first place.
func sortedAndIndented(text []byte) []byte {
	var v any
	dec := std.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	_ = dec.Decode(&v) // a failure shows in the result
	text, _ = std.MarshalIndent(v, "", " ")
	return text
}

func roundTrip(c *codec.Codec, value fixture.Shape, s random.Source) (text []byte, err error) {
	if text, err = c.Marshal(value); err != nil {
		return nil, err
	}
	for _, input := range [][]byte{text, sortedAndIndented(text)} {
		var got fixture.Shape
		if err := c.Unmarshal(input, &got); err != nil {
			return nil, fmt.Errorf("%s: %w", input, err)
		}
		if a, b := dump.Value(value), dump.Value(got); a != b {
			return nil, fmt.Errorf("%s\n%s", input, dump.Contrast(a, b))
		}
		if err := survives(c, s.Damage(input)); err != nil {
			return nil, err
		}
	}
	return text, nil
}

func survives(c *codec.Codec, input []byte) error {
	var got fixture.Shape
	err := c.Unmarshal(input, &got)
	e, isPlaced := errors.AsType[*codec.Error](err)
	if isPlaced != (err != nil) {
		return fmt.Errorf("%#q gave %s, which has no place", input, dump.Error(err))
	}
	_, isSyntax := errors.Unwrap(err).(*json.SyntaxError) //nolint:errorlint // a cause may have one too
	if isSyntax == std.Valid(input) || isSyntax && got != nil {
		return fmt.Errorf("%#q gave %s and %s", input, dump.Error(err), dump.Value(got))
	}
	if isPlaced && json.Explain(err, input).Offset != int(e.Offset) {
		return fmt.Errorf("%#q: %v", input, json.Explain(err, input))
	}
	return nil
}

func TestRandomValuesUnderRandomOptions(t *testing.T) {
	repeat(t, 300, func(s random.Source) error {
		options := randomOptions(s)
		var texts [2][]byte
		seed := s.Uint64()
		for n := range texts {
			m := maker{random.New(seed), n == 1}
			c, err := codec.New(append(options, m.union())...)
			for round := 0; round < 4 && err == nil; round++ {
				var text []byte
				text, err = roundTrip(c, m.record(3), s)
				texts[n] = append(texts[n], text...)
			}
			if err != nil {
				return err
			}
		}
		if !bytes.Equal(texts[0], texts[1]) {
			return fmt.Errorf("generated code changes the JSON\n%s", dump.Contrast(string(texts[1]), string(texts[0])))
		}
		return nil
	})
}

func FuzzUnmarshal(f *testing.F) {
	var codecs []*codec.Codec
	for seed := range uint64(16) {
		m := maker{random.New(seed), seed%2 == 1}
		c := newCodec(f, append(randomOptions(m.Source), m.union())...)
		text, _ := c.Marshal(m.record(2))
		f.Add(sortedAndIndented(text), uint8(seed))
		codecs = append(codecs, c)
	}
	f.Fuzz(func(t *testing.T, input []byte, which uint8) {
		if err := survives(codecs[int(which)%len(codecs)], input); err != nil {
			t.Fatal(err)
		}
	})
}

func outcome(call func() (any, error)) (seen string) {
	defer func() {
		if recover() != nil {
			seen = "a specimen's method was promoted through a nil pointer"
		}
	}()
	v, err := call()
	return dump.Value(v) + dump.Error(err)
}

func TestNoOptionsGiveWhatPackageJSONGives(t *testing.T) {
	c := newCodec(t)
	repeat(t, 1500, func(s random.Source) error {
		s.Orderly = true
		typ := s.Type()
		if strings.Contains(typ.String(), "required") {
			return nil // only a Codec reads that tag
		}
		value, _ := s.Value(typ)
		doc := s.Document(reflect.New(typ).Elem())
		doc = random.Pick(s, doc, doc, s.Damage(doc))
		describe := func(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) string {
			return outcome(func() (any, error) { return marshal(value.Interface()) }) + outcome(func() (any, error) {
				v := reflect.New(typ).Interface()
				return v, unmarshal(doc, v)
			})
		}
		withoutPlace := func(data []byte, v any) error {
			err := c.Unmarshal(data, v)
			if e, ok := err.(*codec.Error); ok && e.Error() == e.Err.Error() { //nolint:errorlint // it must be the outermost
				return e.Err
			}
			return err
		}
		if want, got := describe(json.Marshal, json.Unmarshal), describe(c.Marshal, withoutPlace); got != want {
			return fmt.Errorf("%v, %#q\n%s", typ, doc, dump.Contrast(want, got))
		}
		return nil
	})
}
