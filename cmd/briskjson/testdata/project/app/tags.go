package app

//go:generate briskjson

import (
	"encoding/json"

	"github.com/briskjson/briskjson/opt"
)

type Maybe struct{ N int }

func (m Maybe) IsDefined() bool { return m.N > 0 }
func (m Maybe) IsZero() bool    { return m.N >= 0 }

type Tagged struct {
	ID     int            `json:"id,required"`
	View   string         `json:"view,nocopy,omitempty"`
	Views  []*string      `json:"views,nocopy,omitempty"`
	Shared string         `json:"shared,intern,omitempty"`
	Maybe  Maybe          `json:"maybe,omitempty"`
	Either Maybe          `json:"either,omitempty,omitzero"`
	Opt    opt.Value[int] `json:"opt,omitempty"`
}

//briskjson:json
type Narrow struct {
	*Tagged
	Rest json.RawMessage `json:"-" briskjson:"unknown"`
}
