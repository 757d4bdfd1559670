//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	jsonv2 "encoding/json/v2"
	"io"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// V2Engine encodes under one list of the options of encoding/json/v2. The encode functions write compact
// JSON, and any space is added as that leaves the buffer.
type V2Engine struct {
	v2opt.Settings
	engine  *Engine
	flags   Flags
	escapes *scan.EscapeSet
	// spacing is nil for compact output.
	spacing   *spacing
	stringTag jsonv2.Options
	// forCoder says that the engine belongs to a [CoderEngine].
	forCoder bool
}

// NewV2Engine prepares for calls with the given settings.
func NewV2Engine(s *v2opt.Settings) *V2Engine {
	v2 := &V2Engine{
		Settings: *s, engine: sharedV2Engine(s.ForFuncs(schema.Encoding)), stringTag: hook.StringTag(),
		escapes: scan.NewEscapeSet(s.Has(schema.EscapeForHTML), s.Has(schema.EscapeForJS), !s.Has(schema.AllowInvalidUTF8)),
	}
	if s.Has(schema.Deterministic) {
		v2.flags |= SortMapKeys
	}
	if !s.Has(schema.FormatNilSliceAsNull) {
		v2.flags |= NilSliceAsEmpty
	}
	if !s.Has(schema.FormatNilMapAsNull) {
		v2.flags |= NilMapAsEmpty
	}
	if s.Has(schema.Multiline | schema.SpaceAfterColon | schema.SpaceAfterComma) {
		v2.spacing = &spacing{
			afterColon: s.Has(schema.SpaceAfterColon), afterComma: s.Has(schema.SpaceAfterComma), multiline: s.Has(schema.Multiline),
			prefix: s.Prefix, indent: s.Indent, depthChecked: true,
		}
	}
	return v2
}

var v2Engines sync.Map // from schema.V2Options to *Engine

// sharedV2Engine returns the one Engine for all lists that agree on the options which encode functions are built from.
func sharedV2Engine(options schema.V2Options) *Engine {
	engine := newEngine(&typeinfo.Config{Profile: schema.V2Profile(options)}, buildV2)
	if quotesNumbers, checksNames := options.Has(schema.StringifyNumbers), stringsMayCollide(options); quotesNumbers || checksNames {
		engine.needsFunc = func(v any) bool {
			switch v.(type) {
			case float64, int:
				return quotesNumbers
			case map[string]any:
				return checksNames
			}
			return false
		}
	}
	shared, _ := v2Engines.LoadOrStore(options, engine)
	return shared.(*Engine)
}

// buildV2 is the builder for the rules of encoding/json/v2.
func buildV2(tk typeKey, shape schema.Shape) Func {
	t := tk.Mem()
	if shape.Steps.Has(schema.Copy) {
		shape.Steps = 0
		return withCopy(t, buildV2(tk, shape))
	}
	switch shape.Form {
	case schema.Time, schema.Bytes, schema.Pointer, schema.Slice, schema.Array:
		return buildStandard(tk, shape)
	case schema.Scalar:
		return ScalarFunc(t)
	case schema.StringOption:
		return newV2QuotedFunc(t)
	case schema.Number:
		return newV2NumberFunc(tk)
	case schema.Raw:
		return encodeV2Raw
	case schema.HookMethod:
		return newV2HookFunc(tk)
	case schema.JSONMethod:
		return newV2MarshalerFunc(t, tk.Use)
	case schema.AppendMethod, schema.TextMethod:
		return newV2TextFunc(t, shape.Form == schema.AppendMethod, tk.Use)
	case schema.Struct:
		return newV2StructFunc(tk.WithUse(shape.Use))
	case schema.Map:
		return newV2MapFunc(tk)
	case schema.Interface:
		return newV2InterfaceFunc(t, shape.Use)
	case schema.NonStringKey:
		return newV2NonStringKeyFunc(tk)
	case schema.InvalidStringOption:
		return newV2ErrorFunc(t.Type, v2err.InvalidStringOption)
	case schema.DurationWithoutFormat:
		return newV2ErrorFunc(t.Type, v2err.DurationWithoutFormat)
	default:
		return newV2ErrorFunc(t.Type, v2err.None)
	}
}

// v2Call is the state that a call of package json/v2 has beside its Encoder. It implements v2Handler.
type v2Call struct {
	*Encoder
	settings *V2Engine
	// out is the user's writer, if the call streams. The path leads to the end of what that has been given.
	out  countingWriter
	path scan.PathStack
	// partialLen is how much of the buffer a failed call returns, as the standard package does.
	partialLen int

	// validator checks rawText, and also holds the names of the maps that are being written.
	validator scan.Validator
	rawText   scan.Text
	// writtenFields is a stack of bit sets, one for each open struct with a fallback. See fieldNames.
	writtenFields []uint64
	// nameMethod is the method that has just written a name, if one has.
	nameMethod method
	hook       hookState
	forCoder   *coderCall
}

// v2Call returns the state of the call of package json/v2 that e is in.
func (e *Encoder) v2Call() *v2Call { return e.v2.(*v2Call) }

func (v2 *V2Engine) begin() *v2Call {
	e := v2.engine.Get()
	if e.v2 == nil {
		if e.idleV2 == nil {
			e.idleV2 = &v2Call{Encoder: e}
		}
		e.v2, e.idleV2 = e.idleV2, nil
		e.v2Call().settings = nil // another engine has changed the flags since
	}
	c := e.v2Call()
	if c.settings != v2 {
		c.settings, e.flags, e.escapes = v2, v2.flags, v2.escapes
		c.validator.RejectDuplicates, c.validator.RejectInvalidUTF8 = !v2.Has(schema.AllowDuplicateNames), !v2.Has(schema.AllowInvalidUTF8)
	}
	return c
}

// end must come before the Encoder is released. It drops this state if that has grown too large to keep.
func (c *v2Call) end() {
	c.hook.isReady = false
	if !pool.Keeps(4 * (c.rawText.Size() + c.validator.Keys.Size() + c.hook.output.Cap())) {
		c.v2 = nil
	}
}

// Marshal is the function of encoding/json/v2. With an error it returns what the standard package would have written.
func (v2 *V2Engine) Marshal(v any) ([]byte, error) {
	c := v2.begin()
	out, err := Run(c.Encoder, v, v2.flags)
	c.end()
	if err != nil {
		if c.isLegacy() {
			return nil, v2err.LegacyMarshaling(err)
		}
		out = c.storage[:c.partialLen]
	}
	if v2.spacing == nil {
		return c.takeOutput(out), err
	}
	spaced := Get()
	out = spaced.output(spaced.addSpace(0, out, v2.spacing, 0))
	Release(c.Encoder)
	return spaced.takeOutput(out), err
}

// MarshalWrite is the function of encoding/json/v2.
func (v2 *V2Engine) MarshalWrite(w io.Writer, v any) error {
	c := v2.begin()
	c.out.w = w
	err := c.streamTo(c, v2.flags, func(e *Encoder) int { return e.Any(0, &v) })
	c.out = countingWriter{}
	c.path.Reset()
	c.end()
	Release(c.Encoder)
	if err != nil && v2.Has(schema.LegacyErrors) {
		return v2err.LegacyMarshaling(err)
	}
	return err
}

// flushable stops before the last comma, since what follows may yet be taken back or be the position of an error.
func (c *v2Call) flushable(i int) int {
	n := c.path.Advance(c.storage[:i])
	if deep := c.depth.deep; deep != nil && n > 0 {
		c.checkNesting(max(n, deep.scanned))
		deep.scanned -= n
	}
	return n
}

// Write passes what the Encoder flushes on to the user's writer.
func (c *v2Call) Write(text []byte) (int, error) {
	if err := c.writeSpaced(&c.out, text); err != nil {
		return 0, v2err.Writing(err)
	}
	c.stream.nesting = c.path.Depth()
	return len(text), nil
}

// writeSpaced writes the text that follows the flushed output, with the space that the options ask for.
func (c *v2Call) writeSpaced(w io.Writer, text []byte) error {
	if c.settings.spacing == nil {
		_, err := w.Write(text)
		return err
	}
	return stream(w, 0, func(e *Encoder) int { return e.addSpace(0, text, c.settings.spacing, c.stream.nesting) })
}

type countingWriter struct {
	w     io.Writer
	count int64
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.count += int64(len(p))
	return w.w.Write(p)
}
