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

// A MarshalJSONTo method gets a real coder that has seen none of our output. To it each value is one
// more at the top, or the first name of an object. The method's errors are moved to their true place.

// hooked is what a call keeps for such methods.
type hooked struct {
	coder *jsontext.Encoder
	relay hook.Relay
	// isReady says that the coder can take another value.
	isReady bool
	// output has what the coder has flushed. Unless there is a pipe between them, the coder
	// writes in its spare room, so that what a failed method has left unflushed is there too.
	output bytes.Buffer

	// at is where the output goes on in the call's buffer.
	at int
	// origin is where the value began, once a part of it has been passed on.
	origin *origin
}

// empty leaves zeros in the spare room, which no coder writes. So no earlier output can pass for a method's own.
func (h *hooked) empty() {
	clear(h.output.Bytes())
	h.output.Reset()
}

// between returns what the coder has written between two of its offsets. That ends early if
// the coder has moved to a buffer of its own, and has not flushed it.
func (h *hooked) between(start, stop int64) []byte {
	text := h.output.Bytes()[start:min(stop, int64(h.output.Cap()))]
	if stop > int64(h.output.Len()) {
		text, _, _ = bytes.Cut(text, []byte{0})
	}
	return text
}

// origin is the place of a method's value in the whole output.
type origin struct {
	*jsonv2.SemanticError
	depth int
	// gap is the length of the delimiter and the space that would follow the value.
	gap int64
}

func (c *v2Call) originAt(i int) *origin {
	s := c.standInAt(i)
	o := &origin{SemanticError: s.before(nil, nil), depth: s.StackDepth()}
	if s.WriteToken(jsontext.Null) == nil {
		o.gap = s.before(nil, nil).ByteOffset - o.ByteOffset - int64(len("null"))
	}
	return o
}

// pipe is the writer of a method's coder in a call that has a writer, so that a long value is not held.
type pipe struct{ c *v2Call }

func (p pipe) Write(text []byte) (n int, err error) {
	c, h := p.c, &p.c.hooked
	defer c.catch(&err) // the method must get to return
	if h.output.Write(text); c.err == nil && h.output.Len() > streamChunk {
		if h.origin == nil {
			h.at = c.drain(h.at) // after which finding the origin leaves the trail as it is
			h.origin = c.originAt(h.at)
		}
		h.at = c.copyFromHook(h.at, h.output.Bytes())
		h.empty()
	}
	return len(text), nil
}

// copyFromHook writes whole tokens that a coder has written.
func (c *v2Call) copyFromHook(i int, text []byte) int {
	if c.rules.spacing != nil {
		return c.compact(i, text, noEscapes)
	}
	return c.Put(i, mem.String(text))
}

// planV2Hook encodes by calling MarshalJSONTo, and as if there were none where it declines.
func planV2Hook(tk typeKey) encodeFunc {
	t, use, otherwise := tk.Mem(), tk.Use, FuncFor(tk.WithUse(tk.Use|schema.NoHook))
	by := method{t.Type, "MarshalJSONTo"}
	return func(e *Encoder, i int, v mem.Ref) int {
		m, _ := v.Addr(t).(jsonv2.MarshalerTo)
		if end, declined := e.call().callHook(i, m, by, use); !declined {
			return end
		}
		return otherwise(e, i, v)
	}
}

func (c *v2Call) callHook(i int, m jsonv2.MarshalerTo, by method, use schema.Use) (end int, declined bool) {
	h, isName := &c.hooked, use.Has(schema.AsKey)
	pipes := c.drains && !isName
	c.readyCoder(pipes, isName)
	options := make([]jsonv2.Options, 0, 1)
	if use.Has(schema.Quoted) {
		options = append(options, c.rules.stringTag)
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
		c.namer = by
		_ = errors.Join(h.coder.WriteToken(jsontext.Null), h.coder.WriteToken(jsontext.EndObject)) // which flushes
	}
	text := h.output.Bytes()
	if !pipes {
		text = h.between(start, stop)
	}
	if err != nil {
		return c.hookFailed(start, text, by, isName, err), false
	}
	end = c.copyFromHook(h.at, text)
	if h.origin = nil; stop-start > scan.MaxDepth/2 && !c.drains { // with what is around it, it may nest too deeply
		c.track(end)
	}
	return end, false
}

func (c *v2Call) readyCoder(pipes, isName bool) {
	// With this much to spare, a coder seldom needs a buffer of its own.
	const room = 8 << 10
	h := &c.hooked
	if pipes {
		h.empty()
	}
	if h.isReady && !isName && h.output.Len() < room/2 {
		return
	}
	if h.coder == nil {
		h.coder = new(jsontext.Encoder)
	}
	h.empty()
	if h.output.Grow(room); pipes {
		h.coder.Reset(pipe{c}, c.rules.Options)
	} else {
		h.coder.Reset(&h.output, c.rules.Options)
	}
	if h.isReady = !isName; isName {
		_ = h.coder.WriteToken(jsontext.BeginObject) // it always fits
	}
}

// hookFailed ends the call with the error of a method, which has written text from the given offset of its coder on.
func (c *v2Call) hookFailed(start int64, text []byte, by method, isName bool, err error) int {
	h := &c.hooked
	if h.origin == nil {
		h.origin = c.originAt(h.at)
	}
	if c.drains = false; c.out.to == nil && len(text) > 0 {
		c.kept = c.copyFromHook(h.at, text)
	}

	stop, depth := h.coder.OutputOffset(), h.origin.depth
	if isName {
		depth-- // the coder has indented by one already
	}
	kind, length := h.coder.StackIndex(h.coder.StackDepth())
	move := func(offset *int64, pointer *jsontext.Pointer) {
		lines := bytes.Count(text, []byte("\n"))
		switch {
		case kind == 0 && stop > start && *offset == stop:
			*offset += h.origin.gap
		case *offset > stop && (kind == '[' || kind == '{' && length%2 == 0) && c.rules.Has(schema.Multiline):
			lines++ // that of the token which did not get written
		}
		if isName && c.rules.Has(schema.Multiline) { // the origin has the first line's margin
			lines, *offset = lines-1, *offset-int64(len("\n"+c.rules.Prefix+c.rules.Indent))
		}
		*offset += h.origin.ByteOffset - start + int64(lines*depth*len(c.rules.Indent))
		*pointer = h.origin.JSONPointer + *pointer
	}
	moveIfFromCoder := func(err error) error {
		if e := v2err.Syntactic(err); e != nil && e.ByteOffset >= stop {
			return v2err.Move(new(*e), move)
		}
		return err
	}

	if c.isLegacy() {
		return c.fail(by.blame(standIn{c: c}, moveIfFromCoder(err)))
	}
	if e := v2err.Semantic(err); e != nil {
		moved, given := *e, h.relay.Given()
		move(&moved.ByteOffset, &moved.JSONPointer)
		if e.Err = moveIfFromCoder(e.Err); !given.Offset {
			e.ByteOffset = moved.ByteOffset
		}
		if !given.Pointer {
			e.JSONPointer = moved.JSONPointer
		}
	}
	return c.fail(err)
}
