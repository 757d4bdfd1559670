// Package cases holds values and inputs whose JSON behaviour is easy to get wrong.
package cases

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Scalars has one field for each common scalar kind.
type Scalars struct {
	Bool bool    `json:"bool"`
	Int  int     `json:"int"`
	I8   int8    `json:"i8"`
	I64  int64   `json:"i64"`
	U8   uint8   `json:"u8"`
	U64  uint64  `json:"u64"`
	F32  float32 `json:"f32"`
	F64  float64 `json:"f64"`
	Str  string  `json:"str"`
}

// Floats switch to exponent form at thresholds that depend on their width.
type Floats struct {
	Wide   []float64
	Narrow []float32
}

// Dock is a plain struct that other types contain or embed.
type Dock struct {
	Bay  int    `json:"bay"`
	Gate string `json:"gate"`
}

// Nothing encodes as an empty object.
type Nothing struct{}

// Holder has one field for each kind that null resets.
type Holder struct {
	Ptr   *Dock
	Deep  **int
	List  []int
	Docks []Dock
	Table map[string]Dock
	Any   any
	Pair  [2]int
}

// Truck has promoted fields that are absent while the pointer is nil.
type Truck struct {
	Plate string `json:"plate"`
	*Dock
	Axles int `json:"axles"`
}

// Convoy reaches the fields of Dock through two pointers.
type Convoy struct{ *Truck }

type seal struct {
	Serial int `json:"serial"`
}

// Sealed promotes fields through a pointer that decoding cannot allocate.
type Sealed struct {
	*seal
	Intact bool `json:"intact"`
}

// Stamped promotes the exported fields of an unexported struct.
type Stamped struct {
	seal
	Ink string `json:"ink"`
}

// Sender and Receiver compete for names when embedded side by side.
type Sender struct {
	Name string
	Town string `json:"City"`
	Code int    `json:"from_code"`
}

// Receiver loses City to the tagged field of Sender.
type Receiver struct {
	Name string
	City string
	Code int `json:"to_code"`
}

// Waybill drops Name as ambiguous and keeps both Code fields under their tags.
type Waybill struct {
	Sender
	Receiver
}

// Override hides a promoted JSON name behind a field of another type.
type Override struct {
	*Dock
	Gate []int `json:"gate,omitempty"`
}

// Berth nests its embedded struct because the tag gives it a name.
type Berth struct {
	Dock `json:"dock"`
	Weight
	Nothing
}

// Weight is a named number; embedded, it is a field called Weight.
type Weight float64

// Remarks is left out entirely when it is empty.
type Remarks struct {
	Notes map[string]string `json:"notes,omitempty"`
}

// Crate has optional fields on both sides of a required one.
type Crate struct {
	Remarks
	Size  int   `json:"size"`
	Where *Dock `json:"where,omitempty"`
}

// Pallet embeds a struct that embeds another.
type Pallet struct{ Crate }

// Yard holds anonymous structs, one of which embeds a named struct.
type Yard struct {
	Slot struct {
		Dock
		Row int `json:"row"`
	} `json:"slot"`
	Lanes []struct {
		Open bool `json:"open,omitempty"`
	} `json:"lanes"`
	Zones map[string]*struct{ Cold bool } `json:"zones"`
}

// Dated takes over the JSON methods of its embedded time, hiding Label.
type Dated struct {
	time.Time
	Label string
}

// Quoted applies the string option; it has no effect on List.
type Quoted struct {
	Int   int64       `json:"int,string"`
	Uint  uint8       `json:"uint,string"`
	Float float64     `json:"float,string"`
	Bool  bool        `json:"bool,string"`
	Str   string      `json:"str,string"`
	Ptr   *int        `json:"ptr,string"`
	Num   json.Number `json:"num,string"`
	List  []int       `json:"list,string"`
}

// Sparse applies omitempty to every kind.
type Sparse struct {
	Flag   *bool           `json:",omitempty"`
	Addr   uintptr         `json:",omitempty"`
	Float  float64         `json:",omitempty"`
	Struct struct{ N int } `json:",omitempty"`
	None   [0]int          `json:",omitempty"`
	One    [1]int          `json:",omitempty"`
	Any    any             `json:",omitempty"`
	Maps   []map[int]bool  `json:",omitempty"`
	Token  Token           `json:",omitempty"`
}

// Quota counts as zero when it is negative.
type Quota int

// IsZero is asked by the omitzero option.
func (q Quota) IsZero() bool { return q < 0 }

// Window counts as zero when it is empty, through a pointer receiver.
type Window struct{ From, To int }

// IsZero is asked by the omitzero option.
func (w *Window) IsZero() bool { return w.From == w.To }

// Zeroes applies omitzero to every kind.
type Zeroes struct {
	At     time.Time      `json:"at,omitzero"`
	Dock   Dock           `json:"dock,omitzero"`
	List   []int          `json:"list,omitzero"`
	Table  map[string]int `json:"table,omitzero"`
	Pair   [2]int         `json:"pair,omitzero"`
	Both   []int          `json:"both,omitempty,omitzero"`
	Quota  Quota          `json:"quota,omitzero"`
	Window Window         `json:"window,omitzero"`
	Maybe  *Quota         `json:"maybe,omitzero"`
}

// Grade is an integer written as a run of stars.
type Grade int

// MarshalText implements encoding.TextMarshaler.
func (g Grade) MarshalText() ([]byte, error) { return []byte(strings.Repeat("*", int(g))), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *Grade) UnmarshalText(b []byte) error {
	if strings.Trim(string(b), "*") != "" {
		return errors.New("grade is not made of stars")
	}
	*g = Grade(len(b))
	return nil
}

// Region is a string with text methods that change its case.
type Region string

// MarshalText implements encoding.TextMarshaler.
func (r Region) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(r))), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Region) UnmarshalText(b []byte) error {
	*r = Region(strings.ToLower(string(b)))
	return nil
}

// Shelf has JSON methods only, which map keys do not use.
type Shelf string

// MarshalJSON implements json.Marshaler.
func (s Shelf) MarshalJSON() ([]byte, error) { return []byte(`"shelf"`), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Shelf) UnmarshalJSON([]byte) error {
	*s = "decoded"
	return nil
}

// Keys has a map for each kind of key.
type Keys struct {
	Str    map[string]int     `json:",omitempty"`
	Int    map[int]string     `json:",omitempty"`
	I8     map[int8]bool      `json:",omitempty"`
	U64    map[uint64]bool    `json:",omitempty"`
	Ptr    map[uintptr]bool   `json:",omitempty"`
	Grade  map[Grade]int      `json:",omitempty"`
	Region map[Region]int     `json:",omitempty"`
	Shelf  map[Shelf]Shelf    `json:",omitempty"`
	Addr   map[netip.Addr]int `json:",omitempty"`
}

// Token has a marshaler that applies only where the value is addressable.
type Token int

// MarshalJSON implements json.Marshaler.
func (t *Token) MarshalJSON() ([]byte, error) {
	return []byte(`"t` + strconv.Itoa(int(*t)) + `"`), nil
}

// Tokens places Token where it is and is not addressable.
type Tokens struct {
	Field Token
	Array [1]Token
	Slice []Token
	Map   map[string]Token
	Nil   *Token
}

// Verbatim returns its content as its JSON, valid or not.
type Verbatim string

// MarshalJSON implements json.Marshaler.
func (v Verbatim) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// Tally is a map that encodes as its size.
type Tally map[string]int

// MarshalJSON implements json.Marshaler.
func (t Tally) MarshalJSON() ([]byte, error) { return []byte(strconv.Itoa(len(t))), nil }

// Seen records the exact bytes given to its unmarshaler.
type Seen struct{ Calls []string }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Seen) UnmarshalJSON(b []byte) error {
	s.Calls = append(s.Calls, string(b))
	return nil
}

// Hooks has fields with their own JSON or text methods.
type Hooks struct {
	Seen     Seen             `json:"seen"`
	SeenPtr  *Seen            `json:"seenPtr,omitempty"`
	Grade    Grade            `json:"grade"`
	Verbatim []Verbatim       `json:"verbatim,omitempty"`
	Tallies  map[string]Tally `json:"tallies,omitempty"`
}

// Fee adds a member by encoding a method-less copy of itself.
type Fee struct {
	Cents int `json:"cents"`
}

// MarshalJSON implements json.Marshaler.
func (f Fee) MarshalJSON() ([]byte, error) {
	type plain Fee
	return json.Marshal(struct {
		plain
		Unit string `json:"unit"`
	}{plain(f), "cent"})
}

// Dynamic has empty and non-empty interface fields.
type Dynamic struct {
	Any  any
	Err  error
	Str  fmt.Stringer
	Text encoding.TextMarshaler
}

// Octet is a named byte; a slice of it is still base64.
type Octet uint8

// Blob is a named byte slice.
type Blob []byte

// Binary has byte slices, which are base64, and byte arrays, which are not.
type Binary struct {
	Slice  []byte
	Blob   Blob
	Octets []Octet
	Array  [3]byte
	Grid   [][2]uint8
}

// Known has standard types with JSON forms of their own.
type Known struct {
	Raw  json.RawMessage `json:"raw"`
	Num  json.Number     `json:"num"`
	At   time.Time       `json:"at"`
	Wait time.Duration   `json:"wait,omitempty"`
	Big  *big.Int        `json:"big"`
}

// Route is a named slice.
type Route []Weight

// Index is a named map.
type Index map[string][]*Dock

// Quay has the fields of Dock under another type name.
type Quay Dock

// Pier is another name for Dock.
type Pier = Dock

// Labels is another name for an unnamed map.
type Labels = map[string]string

// Named reaches named and aliased types through pointers.
type Named struct {
	Route  *Route
	Index  *Index
	Quay   Quay
	Labels Labels
	Pier
}

// Page is a generic list.
type Page[T any] struct {
	Items []T `json:"items"`
	First T   `json:"first,omitempty"`
}

// Lookup is a generic map.
type Lookup[K comparable, V any] map[K]V

// Catalog embeds one generic instance and contains others.
type Catalog struct {
	Page[*Dock]
	Bytes  Page[byte]               `json:"bytes"`
	Nested Lookup[Grade, Page[int]] `json:"nested"`
}

// Hop refers to itself through a pointer.
type Hop struct {
	Name string `json:"name"`
	Next *Hop   `json:"next,omitempty"`
}

// Trip embeds a recursive struct.
type Trip struct {
	Hop
	Days int `json:"days"`
}

// Loop embeds a pointer to itself; the inner fields are hidden.
type Loop struct {
	*Loop
	Turn int
}

// Tree is a map of itself.
type Tree map[string]Tree

// OddTags has names with punctuation, other scripts and invalid characters.
type OddTags struct {
	Skipped int `json:"-"`
	Dash    int `json:"-,"`
	Space   int `json:"two words"`
	Punct   int `json:"$ref.%d/x"`
	Markup  int `json:"<a&b>"`
	Greek   int `json:"Βάρος"`
	Digit   int `json:"0"`
	Unknown int `json:"unknown,nosuchoption"`
	Bare    int `json:""`
	hidden  int
}

// BadTag has a tag name that contains a backslash.
type BadTag struct {
	Slash int `json:"a\\b"`
}

// Folded has names that differ only by case, or that fold outside ASCII.
type Folded struct {
	Lower int `json:"sku"`
	Upper int `json:"SKU"`
	Kilos int `json:"kilos"`
	Snake int `json:"unit_price"`
}

// Wide has many fields; keys still match without regard to case.
type Wide struct {
	Aa, Ab, Ac, Ad, Ae, Af, Ag, Ah, Ai, Aj int
	Ba, Bb, Bc, Bd, Be, Bf, Bg, Bh, Bi, Bj int
}

type (
	in  struct{ N int }
	out []in
	v1  map[string]out
)

// Reserved has field, tag and type names that resemble Go keywords and imports.
type Reserved struct {
	Type    string `json:"type"`
	Func    int    `json:"func"`
	Range   in     `json:"range"`
	Json    out    `json:"json"`
	Strconv v1     `json:"strconv"`
	Error   bool   `json:"nil"`
}

// Guarded has fields that JSON never sees.
type Guarded struct {
	mu    sync.Mutex //nolint:unused // Generated code must not copy it.
	Done  chan int   `json:"-"`
	Call  func()     `json:"-"`
	Count int        `json:"count"`
}

// Unsupported has a field that JSON cannot represent.
type Unsupported struct {
	OK   int
	Call func()
}
