// Package format2 is a frozen sample of generated code in format 2.
package format2

import (
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// Scalars has each type that a fast function handles itself, and keys of each length.
type Scalars struct {
	B                            bool  `json:",omitempty"`
	Integer                      int   `json:",omitempty"`
	AnIntegerOfFourBytes         int32 `json:"an_integer_of_four_bytes"`
	AKeyThatIsTooLongToBeSpelled int64 `json:"a key that is too long to be spelled"`
	Wide                         int64
	Unsigned                     uint16
	Float                        float64
	Text                         string `json:"<text>,omitempty"`
	Name                         string `json:"name,omitempty"`
	Level                        Level
}

// Level is a scalar of this package.
type Level int

// Parts has what a fast function leaves to the engine.
type Parts struct {
	Count   *int               `json:"count,omitempty"`
	Next    *Parts             `json:"next,omitempty"`
	When    time.Time          `json:"when,omitzero"`
	Items   []Item             `json:"items,omitempty"`
	ByName  map[string]Scalars `json:"by_name"`
	Quoted  int                `json:",string"`
	Foreign specimen.Point
	Hooked  specimen.PointerJSON
	Inline  struct{ X, Y int }
	*Scalars
}

// Item has no methods of its own.
//
//briskjson:skip
type Item struct{ SKU string }

// Page is generic.
type Page[T any] struct {
	Items []T
	Next  *Page[T]
}

// List is no struct.
//
//briskjson:json
type List []Item
