package specimen

import (
	"encoding/json"
	"time"
)

// These are named types of the basic kinds.
//
//nolint:revive // one comment serves them all
type (
	Bool             bool
	Int              int32
	Octet            uint8
	Float            float32
	Word             string
	Blob             []byte
	Words            []Word
	Table            map[Word]any
	IntPointer       *int
	NamedPointerJSON *PointerJSON
	Anything         any
)

// These are defined from types that encoding/json treats specially, and so are treated as ordinary ones.
//
//nolint:revive // one comment serves them all
type (
	BareTime   time.Time
	BareRaw    json.RawMessage
	BareNumber json.Number
)

// Point has names that collide with those of random structs.
type Point struct {
	A    int
	B    float64 `json:"b,omitempty"`
	Name string  `json:"name"`
}

// Tree is a map of itself.
type Tree map[string]Tree

// Nest is a slice of itself.
type Nest []Nest

// Chain points to itself.
type Chain struct {
	A    int8   `json:"a"`
	Next *Chain `json:"next,omitempty"`
}

// Folder and File contain each other.
type Folder struct {
	Name  string
	Files []File
}

// File and Folder contain each other.
type File struct {
	Links map[string]*Folder `json:",omitempty"`
	Size  uint16             `json:",string"`
}

// SelfEmbedding hides the fields of its own embedded copy.
type SelfEmbedding struct {
	*SelfEmbedding
	A int
}

type hidden struct {
	A    string
	Kind []int `json:"kind"`
}

// HiddenByValue promotes the fields of an unexported struct.
type HiddenByValue struct {
	hidden
	B bool
}

// HiddenByPointer promotes fields through a pointer that decoding cannot set.
type HiddenByPointer struct {
	*hidden
	B bool
}

// FilledHidden returns a value whose pointer is set, which reflection cannot make.
func FilledHidden(a string, b bool) HiddenByPointer { return HiddenByPointer{&hidden{A: a}, b} }

// HiddenButTagged gives an unexported embedded struct a name.
type HiddenButTagged struct {
	hidden `json:"inner"`
	B      bool
}

// RivalMethods has no methods, because those of its parts cancel out.
type RivalMethods struct {
	ValueJSON
	IntJSON
}
