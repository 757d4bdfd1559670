//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// The files that end in _v2.go have what encoding/json/v2 does differently. Mostly that is its errors: nothing is
// checked in advance or undone, and the first error ends the call. So up to an error we must store
// what that package would, in the same order.

// V2Engine decodes under one list of options.
type V2Engine struct {
	v2opt.Settings
	roots *v2Roots
	flags Flags
	// allowingDuplicates is for a stdDecoder, which need not check names again. The others are laid over it for a method.
	allowingDuplicates, checkingDuplicates, stringTag jsonv2.Options
}

// NewV2Engine prepares for calls with the given settings.
func NewV2Engine(s *v2opt.Settings) *V2Engine {
	return &V2Engine{
		Settings: *s, roots: v2RootsFor(s.ForFuncs(schema.Decoding)), flags: v2Flags(s.V2Options), stringTag: hook.StringTag(),
		allowingDuplicates: jsonv2.JoinOptions(s.Options, jsontext.AllowDuplicateNames(true)),
		checkingDuplicates: jsontext.AllowDuplicateNames(s.Has(schema.AllowDuplicateNames)),
	}
}

func v2Flags(s schema.V2Options) Flags {
	if s.Has(schema.StringifyNumbers) && s.Has(schema.AllowDuplicateNames) {
		// A number is then an error in an interface. Any of the NumberFlags keeps it off the fast path.
		return UseNumber
	}
	return 0
}

// v2Call is the state that a call has beside that of its Decoder.
type v2Call struct {
	*Decoder
	options *V2Engine
	root    *v2Root
	// err is the error so far. Under the legacy option decoding goes on after most.
	err error
	// misplacedAt, if not negative, is the offset in the whole input of a token that is out of place. See [v2Call.misplaced].
	misplacedAt int64
	// interfaceDepth counts the values that are being decoded through interfaces.
	interfaceDepth int
	// declinedEnd is the end of the latest outermost array or object whose method has declined it.
	declinedEnd int
	// lastWhole is the latest value that was taken in one piece, as a method takes it.
	lastWhole span

	source source
	// windowAt is the offset of the Decoder's text in the whole input.
	windowAt int64
	position position
	coder    coderState
}

// v2Call returns the state of the call of package json/v2 that d is in.
func (d *Decoder) v2Call() *v2Call { return d.v2.(*v2Call) }

func (r *V2Engine) begin(data []byte) *v2Call {
	d := StandardEngine.acquire(data, r.flags, v2Rules)
	c, ok := d.v2.(*v2Call)
	if !ok {
		c = &v2Call{Decoder: d}
		c.strict.validator.Refill, d.v2 = c.refill, c
	}
	c.options, c.misplacedAt, c.windowAt, c.declinedEnd = r, -1, 0, 0
	c.strict.turnOn(!r.Has(schema.AllowDuplicateNames), !r.Has(schema.AllowInvalidUTF8))
	c.errs.count = 0
	c.source.buf, c.source.base, c.source.err = data, 0, io.EOF
	return c
}

// useOptions changes the options in the middle of a call.
func (c *v2Call) useOptions(r *V2Engine) {
	if c.options != r {
		c.options, c.flags = r, r.flags
		c.applyOptions()
	}
}

func (c *v2Call) applyOptions() {
	validator := &c.strict.validator
	validator.RejectDuplicates, validator.RejectInvalidUTF8 = !c.options.Has(schema.AllowDuplicateNames), !c.options.Has(schema.AllowInvalidUTF8)
}

// hasCoder reports whether the call reads from the caller's own decoder. See coder_v2.go.
func (c *v2Call) hasCoder() bool { return c.coder.Coder != nil }

func (c *v2Call) end() {
	c.position.reset()
	c.source.reset()
	c.err = nil
	if !pool.Keeps(2 * (c.position.path.Size() + cap(c.source.spare))) {
		c.v2, c.strict.validator.Refill = nil, nil
	}
	c.release()
}

// Unmarshal is the function of encoding/json/v2.
func (r *V2Engine) Unmarshal(data []byte, v any) error {
	root := r.roots.rootFor(v, 0)
	if root == nil || mem.Target(v).IsNil() {
		return jsonv2.Unmarshal(nil, v, r.Options)
	}
	c := r.begin(data)
	err := c.run(root, v)
	c.end() // if a user's method panics, the Decoder is dropped with its half-used scratch
	return err
}

// UnmarshalRead is the function of encoding/json/v2.
func (r *V2Engine) UnmarshalRead(in io.Reader, v any) error {
	root := r.roots.rootFor(v, 0)
	if root == nil || mem.Target(v).IsNil() || in == nil {
		return jsonv2.UnmarshalRead(in, v, r.Options)
	}
	c := r.begin(nil)
	c.source.open(in)
	c.position.follows = root.reachable().hook
	if r.Has(schema.LegacyErrors) {
		c.source.readAll()
		c.setWindow(0, len(c.source.buf))
	}
	err := c.run(root, v)
	c.end()
	return err
}

// run decodes all of the input.
func (c *v2Call) run(root *v2Root, v any) error {
	if c.options.Has(schema.LegacyErrors) && !c.isValid() {
		if c.source.reader == nil { // A decoder on a stream may hold, and so quote, only a part of a bad character.
			return jsonv2.Unmarshal(c.source.buf, new(jsontext.Value), c.options.Options)
		}
		return jsonv2.UnmarshalRead(&sourceReader{source: &c.source}, new(jsontext.Value), c.options.Options)
	}
	end := c.decode(root, v)
	switch {
	case c.err == io.EOF: //nolint:errorlint // only EOF itself is taken so
		c.err = &jsontext.SyntacticError{ByteOffset: c.source.base + int64(len(c.source.buf)), Err: io.ErrUnexpectedEOF}
	case c.err == nil && (end != c.text.Len || c.source.reader != nil):
		return c.source.expectEnd(c.windowAt + int64(end))
	}
	return c.result(v)
}

func (c *v2Call) decode(root *v2Root, v any) int {
	if c.root != root { // testing first spares most calls the cost of storing a pointer
		c.root = root
	}
	c.forecast.start(root.root)
	return root.decode(c.Decoder, 0, mem.Target(v))
}

func (c *v2Call) isValid() bool {
	if c.source.err != io.EOF { //nolint:errorlint // as readers are told to return it
		return false
	}
	end := c.strict.validator.Skip(&c.text, 0, c.depthLeft)
	return end != 0 && c.text.SkipSpace(end) == c.text.Len
}

func (c *v2Call) result(v any) error {
	if c.err != nil && c.err != io.EOF && c.isLegacy() { //nolint:errorlint // only EOF itself is taken so
		return v2err.LegacyUnmarshaling(reflect.TypeOf(v), c.err)
	}
	return c.err
}

// UnmarshalDecode is the function of encoding/json/v2. The options of r are the decoder's, with the given ones laid over them.
// It does nothing unless the decoder holds all of an array or object, since more cannot be seen without taking it,
// and unless a failure can be repeated, since only the standard package can leave the decoder as a failure must.
func (r *V2Engine) UnmarshalDecode(in *jsontext.Decoder, v any, options []jsonv2.Options) (done bool, err error) {
	root := r.roots.rootFor(v, 0)
	if root == nil || mem.Target(v).IsNil() || !root.isRepeatable(mem.Target(v)) {
		return false, nil
	}
	if !r.checksLike(in) || !scan.IsOpener(byte(in.PeekKind())) { // a failed peek is remembered, in the decoder's own words
		return false, nil
	}
	unread, depthLeft := bytes.TrimLeft(in.UnreadBuffer(), delimiters), scan.MaxDepth-in.StackDepth()
	end := scan.Skip(unread, 0, depthLeft)
	if kind, length := in.StackIndex(in.StackDepth()); end == 0 || kind == '{' && length%2 == 0 {
		return false, nil
	}

	c := r.begin(unread[:end])
	c.depthLeft = depthLeft
	if done = !r.Has(schema.LegacyErrors) || c.isValid(); done {
		c.decode(root, v)
		err = c.leave(in, root, v, options)
	}
	c.end()
	return done, err
}

// leave brings the caller's decoder to where decoding has ended, and returns the error.
func (c *v2Call) leave(in *jsontext.Decoder, root *v2Root, v any, options []jsonv2.Options) error {
	if c.err == nil {
		_, err := in.ReadValue()
		return err
	}
	// The standard package fails in the same way on a spare value. It gives the error its place
	// in the whole stream, and makes the decoder refuse to go on in the objects that are left open.
	if err := jsonv2.UnmarshalDecode(in, reflect.New(root.typ.Type).Interface(), options...); err != nil {
		return err
	}
	// We have stopped early, so this is no success, whatever the standard package makes of the text.
	return c.result(v)
}

// checksLike reports whether the decoder by itself refuses just what r does, and in the same words, as it must to follow us.
func (r *V2Engine) checksLike(in *jsontext.Decoder) bool {
	repeats, _ := jsonv2.GetOption(in.Options(), jsontext.AllowDuplicateNames)
	invalid, _ := jsonv2.GetOption(in.Options(), jsontext.AllowInvalidUTF8)
	legacy, _ := jsonv2.GetOption(in.Options(), json.ReportErrorsWithLegacySemantics)
	return legacy == r.Has(schema.LegacyErrors) && repeats == r.Has(schema.AllowDuplicateNames) && invalid == r.Has(schema.AllowInvalidUTF8)
}
