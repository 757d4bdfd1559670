package format2

import (
	"encoding/json"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/internal/test/released/format2/other"
	"github.com/briskjson/briskjson/opt"
)

// Account uses the options that change JSON.
type Account struct {
	UserID  int            `json:",required"`
	Age     opt.Value[int] `json:",omitempty"`
	Blob    []byte
	Item    Item
	Strict  *other.Strict   `json:",omitempty"`
	Older   *Older          `json:",omitempty"`
	unknown json.RawMessage `json:"-" briskjson:"unknown"`
}

// Proxied has methods that were written for easyjson.
//
//briskjson:noencoder
type Proxied struct {
	easyjson.UnknownFieldsProxy
	KnownKey int
}

// Report is only written.
//
//briskjson:nodecoder
type Report struct{ RowCount int }

// Tagged is generic, and its options do not reach the parameter.
type Tagged[T any] struct {
	FirstItem Item
	AnyItem   T
}
