package theirs

import (
	"encoding/json"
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

// Values has the kinds that easyjson writes in its own way.
type Values struct {
	Array     [3]byte
	Digests   map[string][4]byte
	Bytes     []byte
	Octets    []Octet
	OctetPair [2]Octet
	Number    json.Number
	Numbers   []*json.Number
	Raw       json.RawMessage
	Float     float64
	Time      time.Time
	Span      time.Duration
	Any       any
	Level     Level
	Word      Word
	WordRef   *Word
	Boxed     Boxed
	Boxes     map[string]Boxed
	ByWord    map[Word]int
	ByLevel   map[Level]bool
	ByInt     map[int8]string
	ByFloat   map[float64]int
	Leaves    []Leaf
	LeafRef   *Leaf
	Text      *string
	Plain     Plain
}

// Plain gets no methods, and is still written by easyjson's rules.
//
//easyjson:skip
type Plain struct {
	Array [2]byte
	Boxed Boxed
}

// Tags has the options that easyjson reads in its own way.
type Tags struct {
	Int      int64              `json:",string"`
	Float    float32            `json:",string"`
	Span     time.Duration      `json:",string"`
	Text     string             `json:",string"`
	Bool     bool               `json:",string"`
	Ref      *uint8             `json:",string,omitempty"`
	Ints     []int              `json:",string"`
	Nested   map[string][]*uint `json:",string"`
	Bytes    []byte             `json:",string"`
	Level    Level              `json:",string"`
	Dash     int                `json:"-,"`
	Odd      int                `json:"<it's>"`
	None     [0]int             `json:",omitempty"`
	Map      map[string]int     `json:",omitempty"`
	Exempt   int                `json:",omitempty,!omitempty"`
	TimeRef  *time.Time         `json:",omitzero"`
	Time     time.Time          `json:",omitzero"`
	Leaf     Leaf               `json:",omitzero,omitempty"`
	Slice    []int              `json:",omitzero"`
	Interned int                `json:",intern"`
}

// First is embedded.
type First struct {
	One    int
	Shared int `json:"inner"`
}

// Second is embedded through a pointer.
type Second struct{ Two int }

type third struct{ Three int }

// List is a named slice with methods.
//
//easyjson:json
type List []Leaf

// Names is a named slice without.
type Names []string

// Embedding has the fields that easyjson chooses and orders in its own way.
type Embedding struct {
	First
	Before int
	*Second
	third `json:"-"`
	Names
	Octet
	Shared int `json:"outer"`
	List   List
}

// Stamped gets methods in spite of those that it inherits.
type Stamped struct {
	time.Time
	Note string
}

// Methods holds types with easyjson's own methods, and keeps unknown members.
type Methods struct {
	Unknown
	Point    Point
	PointRef *Point `json:",omitempty"`
	Points   map[string]Point
	Count    OptionalInt `json:",omitempty"`
	Name     OptionalString
	Raw      Raw `json:",omitempty"`
	Stamped  Stamped
}
