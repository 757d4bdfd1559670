//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	jsonv2 "encoding/json/v2"
	"io"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// The files named v2 run the profile of encoding/json/v2. Its plans write compact JSON, and
// any space is added afterwards.

// V2Engine encodes under one list of options.
type V2Engine struct {
	v2opt.Settings
	plans *v2Plans
	flags Flags
	marks *scan.EscapeSet
	// spacing is nil for compact output.
	spacing   *spacing
	stringTag jsonv2.Options
}

// NewV2Engine prepares for calls with the given settings.
func NewV2Engine(s *v2opt.Settings) *V2Engine {
	r := &V2Engine{
		Settings: *s, plans: v2PlansFor(s.ForPlans(schema.Encoding)), flags: inVersion2, stringTag: hook.StringTag(),
		marks: scan.NewEscapeSet(s.Has(schema.EscapeForHTML), s.Has(schema.EscapeForJS), !s.Has(schema.AllowInvalidUTF8)),
	}
	if s.Has(schema.Deterministic) {
		r.flags |= SortMapKeys
	}
	if !s.Has(schema.FormatNilSliceAsNull) {
		r.flags |= NilSliceAsEmpty
	}
	if !s.Has(schema.FormatNilMapAsNull) {
		r.flags |= NilMapAsEmpty
	}
	if !s.Has(schema.Multiline | schema.SpaceAfterColon | schema.SpaceAfterComma) {
		return r
	}
	r.spacing = &spacing{prefix: s.Prefix, indent: s.Indent, isUnlimited: true}
	if s.Has(schema.Multiline) {
		r.spacing.newline = "\n"
	}
	if s.Has(schema.SpaceAfterColon) {
		r.spacing.afterColon = 1
	}
	if s.Has(schema.SpaceAfterComma) {
		r.spacing.afterComma = 1
	}
	return r
}

// v2Call is the state that a call has beside that of its Encoder.
type v2Call struct {
	*Encoder
	rules *V2Engine
	// wholeTarget is the plan for the target of wholeType, the latest pointer type of a whole value under these rules.
	wholeType   uintptr
	wholeTarget encodeFunc
	// out is the call's writer, if it has one. The trail leads to the end of what that has got.
	out   countingWriter
	trail scan.PathStack
	// kept is the length of the output that a failed call leaves in the buffer.
	kept int

	// check and text are for raw values. The names are also those of the maps being written.
	check scan.Validator
	text  scan.Text
	// written has a bit for each field that the open structs with a fallback have written.
	written []uint64
	// namer is the method that has just written a name, if one has.
	namer  method
	hooked hooked
}

type countingWriter struct {
	to    io.Writer
	count int64
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.count += int64(len(p))
	return w.to.Write(p)
}

// call returns the state of the call of package json/v2 that e is in.
func (e *Encoder) call() *v2Call {
	c, _ := e.version2.(*v2Call)
	return c
}

func (r *V2Engine) begin() *v2Call {
	e := Get()
	c := e.call()
	if c == nil {
		c = &v2Call{Encoder: e}
		e.version2 = c
	}
	if c.rules != r || e.flags != r.flags {
		c.rules, c.wholeType, e.flags, e.marks = r, 0, r.flags, r.marks
		c.check.RejectDuplicates, c.check.RejectInvalidUTF8 = !r.Has(schema.AllowDuplicateNames), !r.Has(schema.AllowInvalidUTF8)
	}
	return c
}

// end must come before the Encoder is released.
func (c *v2Call) end() {
	c.hooked.isReady = false
	if !pool.Keeps(4 * (c.text.Size() + c.check.Keys.Size() + c.hooked.output.Cap())) {
		c.version2 = nil
	}
}

// run encodes v. If that fails, it returns as much as the standard package would have written.
func (c *v2Call) run(v any) (out []byte, err error) {
	defer func() {
		if err = c.err; c.unwinding {
			_ = recover()
			out = c.storage[:c.kept]
		}
	}()
	if id := mem.TypeID(v); id == c.wholeType && id != 0 {
		return c.output(c.wholeTarget(c.Encoder, 0, mem.Target(v))), nil
	}
	return c.output(c.content(0, v, 0)), nil
}

func (r *V2Engine) result(err error) error {
	if err != nil && r.Has(schema.LegacyErrors) {
		return v2err.LegacyMarshaling(err)
	}
	return err
}

// Marshal is the function of encoding/json/v2.
func (r *V2Engine) Marshal(v any) ([]byte, error) {
	c := r.begin()
	out, err := c.run(v)
	c.end()
	switch {
	case err != nil && r.Has(schema.LegacyErrors):
		return nil, r.result(err)
	case r.spacing == nil:
		return c.detach(out), err
	}
	spaced := Get()
	out = spaced.output(spaced.space(0, out, r.spacing, 0))
	Release(c.Encoder)
	return spaced.detach(out), err
}

// MarshalWrite is the function of encoding/json/v2.
func (r *V2Engine) MarshalWrite(w io.Writer, v any) error {
	c := r.begin()
	c.enlarge(0, streamChunk+slack)
	c.out, c.drains, c.limit = countingWriter{to: w}, true, streamChunk
	rest, err := c.run(v)
	if err == nil {
		err = c.send(rest, &c.out)
	}
	c.out, c.drains, c.flushed, c.flushedDepth = countingWriter{}, false, 0, 0
	c.trail.Reset()
	c.adopt(c.storage)
	c.end()
	Release(c.Encoder)
	return r.result(err)
}

// send writes text, which starts where the trail ends, with any space added.
func (c *v2Call) send(text []byte, w io.Writer) (err error) {
	if c.rules.spacing == nil {
		_, err = w.Write(text)
	} else {
		err = stream(w, 0, func(e *Encoder) int { return e.space(0, text, c.rules.spacing, c.flushedDepth) })
	}
	if err != nil {
		return v2err.Writing(err)
	}
	return nil
}

// drain stops before the last comma, since what follows may yet be taken back or be the place of an error.
func (c *v2Call) drain(i int) int {
	end := c.trail.Advance(c.storage[:i])
	if end == 0 {
		c.limit = len(c.storage) - slack
		return i
	}
	if c.deep != nil {
		c.track(max(end, c.deep.scanned))
		c.deep.scanned -= end
	}
	if err := c.send(c.storage[:end], &c.out); err != nil {
		c.fail(err)
	}
	c.flushed, c.flushedDepth = c.flushed+end, c.trail.Depth()
	i = copy(c.storage, c.storage[end:i])
	c.limit = min(len(c.storage)-slack, 2*i+streamChunk)
	return i
}
