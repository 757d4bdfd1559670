package encode

import "io"

// Message says how a json.Encoder writes each value.
type Message struct {
	Flags          Flags
	Prefix, Indent string
	OmitNewline    bool
}

// Send writes v in one call to w. If that call fails, its error is also stored in broken.
func (engine *Engine) Send(w io.Writer, v any, m *Message, broken *error) error {
	e := engine.Get()
	out, err := m.run(e, v)
	if err == nil {
		if !m.OmitNewline {
			out = append(out, '\n')
		}
		_, err = w.Write(out)
		*broken = err
	}
	Release(e)
	return err
}

func (m *Message) run(e *Encoder, v any) ([]byte, error) {
	if m.Prefix != "" || m.Indent != "" {
		return RunIndented(e, v, m.Flags, m.Prefix, m.Indent)
	}
	return Run(e, v, m.Flags)
}

// Sender is the state of a json.Encoder.
type Sender struct {
	Message
	Engine *Engine
	Writer io.Writer
	// Err is that of the writer, once it has failed.
	Err error
}

// Handle is what a json.Encoder is. It has no exported field, since that would then be public.
type Handle struct {
	_    [0]func() // not comparable, like the standard Encoder
	core Sender
}

// Core returns the state behind h.
func (h *Handle) Core() *Sender { return &h.core }
