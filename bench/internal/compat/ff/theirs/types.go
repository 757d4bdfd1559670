package theirs

import (
	"encoding/json"
	"net"
	"strconv"
	"strings"
	"time"
)

// Level is an integer with text methods.
type Level int16

// MarshalText writes the level after an L.
func (l Level) MarshalText() ([]byte, error) { return []byte("L" + strconv.Itoa(int(l))), nil }

// UnmarshalText reads what MarshalText writes.
func (l *Level) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(strings.TrimPrefix(string(text), "L"), 10, 16)
	*l = Level(n)
	return err
}

// Word is a string with text methods on the pointer.
type Word string

// MarshalText writes the word after a hash.
func (w *Word) MarshalText() ([]byte, error) { return []byte("#" + *w), nil }

// UnmarshalText reads what MarshalText writes.
func (w *Word) UnmarshalText(text []byte) error {
	*w = Word(strings.TrimPrefix(string(text), "#"))
	return nil
}

// Boxed has JSON methods on the pointer, which show whether null reaches them.
type Boxed int32

// MarshalJSON writes an array of one number.
func (b *Boxed) MarshalJSON() ([]byte, error) { return json.Marshal([1]int32{int32(*b)}) }

// UnmarshalJSON reads what MarshalJSON writes.
func (b *Boxed) UnmarshalJSON(data []byte) error {
	var box [1]int32
	err := json.Unmarshal(data, &box)
	*b = Boxed(box[0])
	return err
}

// Octet is a named byte.
type Octet byte

// Leaf is held by the other types.
type Leaf struct {
	A int    `json:"a,omitempty"`
	B string `json:"b"`
}

// Values has the kinds that ffjson writes in its own way.
type Values struct {
	Array   [3]int
	Bytes   []byte
	Octets  []Octet
	Address net.IP
	Number  json.Number
	Raw     json.RawMessage
	Float   float64
	Time    time.Time
	Any     any
	Level   Level
	Levels  []Level
	Ref     *Level
	Word    Word
	Boxed   Boxed
	ByName  map[string]Level
	Leaves  []Leaf
	LeafRef *Leaf
	ByLeaf  map[string]*Leaf
	Plain   Plain
	Point   Point
}

// Plain gets no methods, and so follows encoding/json.
//
// ffjson: skip
type Plain struct {
	Level Level
	Zero  int `json:",omitzero"`
}

// Tags has the options that ffjson reads in its own way.
type Tags struct {
	Int   int64   `json:",string"`
	Float float32 `json:",string"`
	Text  string  `json:",string"`
	Bool  bool    `json:",string"`
	Ref   *uint8  `json:",string,omitempty"`
	Ints  []int   `json:",string"`
	Level Level   `json:",string"`
	Dash  int     `json:"-,"`
	Zero  int     `json:",omitzero"`
}

// First is embedded.
type First struct{ One int }

type second struct{ Two int }

// Embedding has the fields that ffjson chooses and orders in its own way.
type Embedding struct {
	First
	second
	After int
}
