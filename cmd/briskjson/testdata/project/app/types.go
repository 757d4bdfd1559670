package app

//go:generate briskjson -all -std_marshalers

import (
	"encoding/json"
	"strings"
	"sync"
	"time"

	"example.com/p/other"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/wire"
)

type Page[K comparable, V any] struct {
	Items []V
	Index map[K]V
	Next  *Page[K, V]
	One   opt.Value[V] `json:",omitzero"`
}

type Blank[_ any, T any] struct{ V T }

type Twin[T any] struct{ A []T }

type Twins[T any] struct {
	Twin[T]
	B Twin[[]T]
}

type Pages = Page[string, tree]

type Set[T comparable] = map[T]bool

type tree struct {
	Children []tree
	ByName   map[string]*tree
}

type Own struct{ A string }

func (o Own) MarshalJSON() ([]byte, error) { return json.Marshal(strings.ToUpper(o.A)) }

type Pair struct{ X, Y int64 }

func (p Pair) MarshalWire(w *wire.Writer)    { w.Int(p.X*10 + p.Y) }
func (p *Pair) UnmarshalWire(r *wire.Reader) { n := r.Int(); p.X, p.Y = n/10, n%10 }

type Wired struct {
	A Pair
	B []*Pair
}

type Locked struct {
	mu sync.Mutex
	A  int
}

type Optional struct {
	A opt.Value[any] `json:",omitzero"`
	B []opt.Value[*time.Time]
	C opt.Value[tree] `json:",omitzero"`
}

type Everything struct {
	Pages Pages
	Set   Set[int8]
	Err   error
	Own   Own
	other.Plain
	Private other.Private
}
