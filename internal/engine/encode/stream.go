package encode

import (
	"cmp"
	"io"
)

// streamChunk is how much output gathers before it goes to a stream's writer.
const streamChunk = 32 << 10

// streamState belongs to a call that sends its output to a writer whenever the buffer is full.
// A flush moves the rest of the output, so an offset that is kept across a write must have flushed added.
type streamState struct {
	w       io.Writer // nil unless the call streams
	flushed int       // the number of bytes that w has been given
	nesting int       // the number of brackets that are open after them; only v2 counts these
}

// Stream encodes v to w, a piece at a time.
func Stream(w io.Writer, v any, flags Flags) error {
	return stream(w, flags, func(e *Encoder) int { return e.Any(0, &v) })
}

// stream is [Stream] for a function that writes one value at offset 0.
func stream(w io.Writer, flags Flags, value func(*Encoder) int) error {
	e := Get()
	err := e.streamTo(w, flags, value)
	Release(e)
	return err
}

func (e *Encoder) streamTo(w io.Writer, flags Flags, value func(*Encoder) int) error {
	e.enlarge(0, streamChunk+slack)
	e.stream.w, e.limit = w, streamChunk
	rest, err := RunFunc(e, flags, value)
	if err == nil {
		_, err = w.Write(rest)
	}
	e.stream = streamState{}
	e.setBuffer(e.storage)
	return err
}

// flush sends what it may of the first i bytes, moves the rest to the start, and returns its length.
func (e *Encoder) flush(i int) int {
	n := i
	if e.v2 != nil {
		n = e.v2.flushable(i)
	}
	e.limit = len(e.storage) - slack
	if n == 0 {
		return i
	}
	if _, err := e.stream.w.Write(e.storage[:n]); err != nil {
		e.fail(err)
	}
	e.stream.flushed += n
	// The next flush scans the rest again. Waiting until that has doubled keeps the total work linear.
	e.limit = min(e.limit, 2*(i-n)+streamChunk)
	return copy(e.storage, e.storage[n:i])
}

// StreamEncoder is the state of a json.Encoder, which writes a sequence of values.
type StreamEncoder struct {
	Engine         *Engine // nil stands for the StandardEngine
	Writer         io.Writer
	Flags          Flags
	Prefix, Indent string
	OmitNewline    bool
	// Err is the writer's error, once it has failed.
	Err error
}

// Encode writes v in one call to the writer.
func (s *StreamEncoder) Encode(v any) (err error) {
	if s.Err != nil {
		return s.Err
	}
	var out []byte
	e := cmp.Or(s.Engine, StandardEngine).Get()
	if s.Prefix != "" || s.Indent != "" {
		out, err = runIndented(e, v, s.Flags, s.Prefix, s.Indent)
	} else {
		out, err = Run(e, v, s.Flags)
	}
	if err == nil {
		if !s.OmitNewline {
			out = append(out, '\n')
		}
		_, err = s.Writer.Write(out)
		s.Err = err
	}
	Release(e)
	return err
}

// PublicEncoder is embedded in json.Encoder. It has no exported field or method, since those would be public too.
type PublicEncoder struct {
	_     [0]func() // not comparable, like the standard Encoder
	state StreamEncoder
}

func (p *PublicEncoder) embedded() *PublicEncoder { return p }

// State returns the fields of p.
func State(p *PublicEncoder) *StreamEncoder { return &p.state }

// StateOf is [State] for a *json.Encoder, whose embedded field only package json can name.
func StateOf(public interface{ embedded() *PublicEncoder }) *StreamEncoder {
	return State(public.embedded())
}
