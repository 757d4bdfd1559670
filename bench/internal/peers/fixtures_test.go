package peers

import (
	"errors"
	"fmt"
	"strings"
)

// This file has the types that the probes encode and decode. Their methods give results that show which one was called.

type pointerText struct{ S string }

func (*pointerText) MarshalText() ([]byte, error) { return []byte("hidden"), nil }

func (p *pointerText) UnmarshalText(text []byte) error {
	p.S = "text(" + string(text) + ")"
	return nil
}

type pointerJSON struct{ S string }

func (*pointerJSON) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }

func (p *pointerJSON) UnmarshalJSON(text []byte) error {
	p.S = "json(" + string(text) + ")"
	return nil
}

type both struct{ S string }

func (*both) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }
func (both) MarshalText() ([]byte, error)  { return []byte("text"), nil }

func (b *both) UnmarshalJSON([]byte) error {
	b.S = "json"
	return nil
}

func (b *both) UnmarshalText([]byte) error {
	b.S = "text"
	return nil
}

type word string

func (w word) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(w))), nil }

func (w *word) UnmarshalText(text []byte) error {
	*w = word(strings.ToLower(string(text)))
	return nil
}

type price int

func (p price) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%d.5", p), nil }

func (p *price) UnmarshalJSON([]byte) error {
	*p = 100
	return nil
}

// level has the size of a pointer, since some versions of goccy store one there for null.
type level int

func (l *level) UnmarshalText(text []byte) error {
	*l = level(10 + len(text))
	return nil
}

type (
	letter       byte
	counter      int
	set          map[string]bool
	verbatim     string
	appender     struct{}
	failing      struct{}
	intPointer   *int
	namedPointer *pointerJSON
)

var errOwn = errors.New("the program's own error")

func (l letter) MarshalText() ([]byte, error)        { return []byte{'a' + byte(l)}, nil }
func (c *counter) MarshalJSON() ([]byte, error)      { return fmt.Appendf(nil, "[%d]", *c), nil }
func (set) MarshalJSON() ([]byte, error)             { return []byte("[]"), nil }
func (v verbatim) MarshalJSON() ([]byte, error)      { return []byte(v), nil }
func (appender) AppendText(b []byte) ([]byte, error) { return append(b, "appended"...), nil }
func (failing) MarshalJSON() ([]byte, error)         { return nil, errOwn }

// These are embedded. The methods of Left and Right cancel each other in rivals.
type (
	Left   struct{ L int }
	Right  struct{ R int }
	rivals struct {
		Left
		Right
	}

	inner    struct{ X int }
	Near     struct{ X int }
	Far      struct{ X int }
	Middle   struct{ Far }
	Holder   struct{ A pointerJSON }
	Optional struct {
		A int `json:"A,omitempty"`
	}
	Hiding    struct{ *inner }
	twoDepths struct {
		Middle
		Near
	}
)

func (Left) MarshalJSON() ([]byte, error)  { return []byte(`"left"`), nil }
func (Right) MarshalJSON() ([]byte, error) { return []byte(`"right"`), nil }
func (*Left) UnmarshalJSON([]byte) error   { return nil }
func (*Right) UnmarshalJSON([]byte) error  { return nil }
