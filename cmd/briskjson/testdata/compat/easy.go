package p

import (
	"encoding/json"
	"time"

	"github.com/briskjson/briskjson/compat/easyjson"
)

//go:generate briskjson -all -compat easyjson

type Doc struct {
	ID    int `json:"id,required"`
	Text  string
	Ints  []int
	Map   map[string]int
	Echo  *Echo           `json:",omitempty"`
	Any   any             `json:",omitempty"`
	Raw   json.RawMessage `json:",omitempty"`
	Hooks *Hooked         `json:",omitempty"`
}

type Twins struct {
	A struct{ V [1]byte }
	B struct{ V [1]byte }
}

type Stamped struct {
	time.Time
	Note string
}

type Page[T any] struct{ Items []T }

type Open struct {
	*easyjson.UnknownFieldsProxy
}
