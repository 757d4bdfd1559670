package encode

import "io"

// Message says how a json.Encoder writes each value.
type Message struct {
	Flags          Flags
	Prefix, Indent string
	OmitNewline    bool
}

// Send writes v in one call to w. If that call fails, its error is also stored in broken.
func (b *Base) Send(w io.Writer, v any, m *Message, broken *error) error {
	e := b.Get()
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
