// Package other is the part of the frozen sample that lies in another package than its holders.
package other

import (
	"encoding/json"
	"net/netip"
	"strings"
	"time"
)

// Scalars has every kind that has a primitive of its own.
type Scalars struct {
	B                                  bool
	I                                  int
	I8                                 int8
	I16                                int16
	I32                                int32
	I64                                int64
	U                                  uint
	U8                                 uint8
	U16                                uint16
	U32                                uint32
	U64                                uint64
	Address                            uintptr
	F32                                float32
	F64                                float64
	Text                               string `json:"a_key_of_over_sixteen_bytes"`
	Marked                             string `json:"<a&b>"`
	AKeyThatIsLongerThanThirtyTwoBytes string
	Quoted                             int64  `json:",string"`
	Twice                              string `json:",string"`
	Weight                             Weight
	Bytes                              []byte
	When                               time.Time
	Span                               time.Duration
	Number                             json.Number
	Raw                                json.RawMessage
	Any                                any
	Host                               netip.Addr
}

// Weight is a named float.
type Weight float64

// Shout has text methods.
type Shout struct{ text string }

// MarshalText writes the text in capitals.
func (s Shout) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(s.text)), nil }

// UnmarshalText reads the text in lower case.
func (s *Shout) UnmarshalText(b []byte) error {
	s.text = strings.ToLower(string(b))
	return nil
}

// Echo has JSON methods, both on the pointer.
type Echo struct{ Last string }

// MarshalJSON writes a list of the last input.
func (e *Echo) MarshalJSON() ([]byte, error) { return json.Marshal([]string{e.Last}) }

// UnmarshalJSON keeps its input.
func (e *Echo) UnmarshalJSON(b []byte) error {
	e.Last = string(b)
	return nil
}

// Base is embedded by pointer.
type Base struct{ ID int }

type hidden struct{ Secret int }

// Containers has every container, and every way to leave a field out.
type Containers struct {
	*Base
	*hidden
	Next    *Containers `json:",omitempty"`
	Count   *int
	Name    *string
	At      *time.Time
	List    []Scalars `json:",omitempty"`
	Echoes  []Echo
	Pair    [2]float32
	Labels  map[string]string
	Signed  map[int8]bool
	Natural map[uint16]Shout
	Loud    map[Shout]int
	Echo    Echo
	Inline  struct{ N []int } `json:",omitzero"`
	Since   time.Time         `json:",omitzero"`
	Page    Page[Base]
}

// Ring contains itself through an embedded pointer.
type Ring struct{ *Link }

// Link is the next part of a Ring.
type Link struct{ Next Ring }

// Page is generic.
type Page[T any] struct {
	Items []T
	First T `json:",omitempty"`
}

// Wide has too many fields for one function.
type Wide struct {
	A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, C0, C1, C2 int
	C3, C4, C5, C6, C7, C8, C9, D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, E0, E1, E2, E3, E4, E5 int
	E6, E7, E8, E9, F0, F1, F2, F3, F4, F5, F6, F7, F8, F9, G0, G1, G2, G3, G4, G5, G6, G7, G8 int
}
