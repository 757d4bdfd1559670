package specimen

import (
	"fmt"

	"github.com/briskjson/briskjson/json"
)

// Reentrant calls briskjson from its methods, on a type that contains it.
type Reentrant struct {
	Words []string
	Next  *Reentrant           `json:",omitempty"`
	Named map[string]Reentrant `json:",omitempty"`
}

type plainReentrant Reentrant

// MarshalJSON implements json.Marshaler.
func (r Reentrant) MarshalJSON() ([]byte, error) { return json.Marshal(plainReentrant(r)) }

// UnmarshalJSON implements json.Unmarshaler.
func (r *Reentrant) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, (*plainReentrant)(r)) }

// Panicky has methods that panic for some values.
type Panicky uint8

// MarshalJSON implements json.Marshaler.
func (t Panicky) MarshalJSON() ([]byte, error) {
	if t%4 == 1 {
		panic("panicky")
	}
	return fmt.Append(nil, uint8(t)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Panicky) UnmarshalJSON(b []byte) error {
	*t = Panicky(checksum(b))
	if *t%4 == 1 {
		panic("panicky")
	}
	return nil
}

// PanickyList makes a panic likely while scratch of every kind is in use.
type PanickyList []struct {
	Secret string
	Table  map[string][]*Panicky
	Pairs  map[int]struct{ Last *Panicky }
}

// Recovering calls briskjson from its methods, and recovers from the panics below.
type Recovering struct{ PanickyList }

// MarshalJSON implements json.Marshaler.
func (r Recovering) MarshalJSON() (out []byte, err error) {
	defer func() {
		if recover() != nil {
			out = []byte(`"recovered"`)
		}
	}()
	return json.Marshal(r.PanickyList)
}

// UnmarshalJSON implements json.Unmarshaler.
func (r *Recovering) UnmarshalJSON(b []byte) error {
	defer func() {
		if recover() != nil {
			r.PanickyList = PanickyList{{Secret: "recovered"}}
		}
	}()
	return json.Unmarshal(b, &r.PanickyList)
}
