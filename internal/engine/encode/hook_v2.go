//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// A MarshalJSONTo method needs a real jsontext.Encoder. We give it one that has seen none of our output, and
// copy what it writes. To that coder each value is one more at the top level, or the first name of an
// object. The offsets and pointers in its errors are therefore wrong, and hookFailed corrects them.

// hookState is what a call keeps for MarshalJSONTo methods.
type hookState struct {
	coder *jsontext.Encoder
	relay hook.Relay
	// isReady says that the coder can take another value without a Reset.
	isReady bool
	// output has what the coder has flushed. Unless there is a pipe between them, the coder writes
	// into its spare capacity, so what a failed method has left unflushed is there too.
	output bytes.Buffer

	// at is where the method's output goes on in the call's buffer.
	at int
	// origin is where the value began. It is set once a part of the value has been streamed, or on an error.
	origin *origin
}

// clearOutput leaves zeros, which no coder writes, so that no earlier output can pass for a method's own.
func (h *hookState) clearOutput() {
	clear(h.output.Bytes())
	h.output.Reset()
}

// between returns what the coder has written between two of its offsets. That ends early if
// the coder has moved to a buffer of its own, and has not flushed it.
func (h *hookState) between(start, stop int64) []byte {
	text := h.output.Bytes()[start:min(stop, int64(h.output.Cap()))]
	if stop > int64(h.output.Len()) {
		text, _, _ = bytes.Cut(text, []byte{0})
	}
	return text
}

// origin is the position of a method's value in the whole output.
type origin struct {
	*jsonv2.SemanticError
	depth int
	// gap is the length of the delimiter and the space that would follow the value.
	gap int64
}

func (c *v2Call) originAt(i int) *origin {
	s := c.errorEncoderAt(i)
	o := &origin{SemanticError: s.semanticError(nil, nil), depth: s.StackDepth()}
	if s.WriteToken(jsontext.Null) == nil {
		o.gap = s.semanticError(nil, nil).ByteOffset - o.ByteOffset - int64(len("null"))
	}
	return o
}

// pipe is the writer of a method's coder in a call that streams, so that a long value is not held in memory.
type pipe struct{ c *v2Call }

func (p pipe) Write(text []byte) (n int, err error) {
	c, h := p.c, &p.c.hook
	defer c.catch(&err) // the method must get to return
	h.output.Write(text)
	if c.err == nil && h.output.Len() > streamChunk {
		if h.origin == nil {
			h.at = c.flush(h.at) // so that originAt has no comma left to move the path stack to
			h.origin = c.originAt(h.at)
		}
		h.at = c.copyFormatted(h.at, h.output.Bytes())
		h.clearOutput()
	}
	return len(text), nil
}

// copyFormatted writes whole tokens that a coder has written. It removes their space, which is added again later.
func (c *v2Call) copyFormatted(i int, text []byte) int {
	if c.settings.spacing != nil {
		return c.compact(i, text, noEscapes)
	}
	return c.Put(i, mem.String(text))
}

// newV2HookFunc is newHookFunc for v2.
func newV2HookFunc(tk typeKey) Func {
	t, use, otherwise := tk.Mem(), tk.Use, FuncFor(tk.WithUse(tk.Use|schema.NoHook))
	by := method{t.Type, "MarshalJSONTo"}
	return func(e *Encoder, i int, v mem.Ref) int {
		if end, declined := e.v2Call().callHook(i, v.Addr(t).(jsonv2.MarshalerTo), by, use); !declined {
			return end
		}
		return otherwise(e, i, v)
	}
}

func (c *v2Call) callHook(i int, m jsonv2.MarshalerTo, by method, use schema.Use) (end int, declined bool) {
	h, isName := &c.hook, use.Has(schema.AsKey)
	pipes := c.stream.w != nil && !isName
	c.prepareCoder(pipes, isName)
	options := make([]jsonv2.Options, 0, 1)
	if use.Has(schema.Quoted) {
		options = append(options, c.settings.stringTag)
	}
	start := h.coder.OutputOffset()
	h.at, h.relay.Legacy = i, c.isLegacy()
	declined, err := h.relay.Write(h.coder, m, options...)
	if c.err != nil {
		c.unwind()
	}
	if declined {
		return i, true
	}

	stop := h.coder.OutputOffset()
	if isName && err == nil {
		c.nameMethod = by
		_ = errors.Join(h.coder.WriteToken(jsontext.Null), h.coder.WriteToken(jsontext.EndObject)) // ending the object makes the coder flush
	}
	text := h.output.Bytes()
	if !pipes {
		text = h.between(start, stop)
	}
	if err != nil {
		return c.hookFailed(start, text, by, isName, err), false
	}
	end = c.copyFormatted(h.at, text)
	h.origin = nil
	if stop-start > scan.MaxDepth/2 && c.stream.w == nil { // with what is around it, the value may nest too deeply
		c.checkNesting(end)
	}
	return end, false
}

// prepareCoder makes the coder ready for a value, or for a name.
func (c *v2Call) prepareCoder(pipes, isName bool) {
	// With this much to spare, a coder seldom needs a buffer of its own.
	const capacity = 8 << 10
	h := &c.hook
	if pipes {
		h.clearOutput()
	}
	if h.isReady && !isName && h.output.Len() < capacity/2 {
		return
	}
	if h.coder == nil {
		h.coder = new(jsontext.Encoder)
	}
	h.clearOutput()
	h.output.Grow(capacity)
	if pipes {
		h.coder.Reset(pipe{c}, c.settings.Options)
	} else {
		h.coder.Reset(&h.output, c.settings.Options)
	}
	h.isReady = !isName
	if isName {
		_ = h.coder.WriteToken(jsontext.BeginObject) // it always fits
	}
}

// hookFailed ends the call with the error of a method, which has written text from the offset start of its coder on.
func (c *v2Call) hookFailed(start int64, text []byte, by method, isName bool, err error) int {
	h := &c.hook
	if h.origin == nil {
		h.origin = c.originAt(h.at)
	}
	if c.stream.w == nil && len(text) > 0 {
		c.partialLen = c.copyFormatted(h.at, text)
	}

	stop, depth := h.coder.OutputOffset(), h.origin.depth
	if isName {
		depth-- // the coder has indented by one already
	}
	kind, length := h.coder.StackIndex(h.coder.StackDepth())
	// move corrects a position. Each line of the method's output lacks the indents of the enclosing values.
	move := func(offset *int64, pointer *jsontext.Pointer) {
		lines := bytes.Count(text, []byte("\n"))
		switch {
		case kind == 0 && stop > start && *offset == stop:
			*offset += h.origin.gap
		case *offset > stop && (kind == '[' || kind == '{' && length%2 == 0) && c.settings.Has(schema.Multiline):
			lines++ // that of the token which did not get written
		}
		if isName && c.settings.Has(schema.Multiline) { // the origin has the first line's indentation
			lines, *offset = lines-1, *offset-int64(len("\n"+c.settings.Prefix+c.settings.Indent))
		}
		*offset += h.origin.ByteOffset - start + int64(lines*depth*len(c.settings.Indent))
		*pointer = h.origin.JSONPointer + *pointer
	}
	moveIfFromCoder := func(err error) error {
		if e := v2err.Syntactic(err); e != nil && e.ByteOffset >= stop {
			return v2err.Move(new(*e), move)
		}
		return err
	}

	if c.isLegacy() {
		return c.fail(by.wrapError(errorEncoder{c: c}, moveIfFromCoder(err)))
	}
	if e := v2err.Semantic(err); e != nil {
		moved, given := *e, h.relay.Given()
		move(&moved.ByteOffset, &moved.JSONPointer)
		e.Err = moveIfFromCoder(e.Err)
		if !given.Offset {
			e.ByteOffset = moved.ByteOffset
		}
		if !given.Pointer {
			e.JSONPointer = moved.JSONPointer
		}
	}
	return c.fail(err)
}
