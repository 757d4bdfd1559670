package other

import (
	"encoding/json"

	"github.com/briskjson/briskjson/opt"
)

// Account uses the options that change JSON.
type Account struct {
	UserID  int            `json:",required"`
	Region  string         `json:",intern"`
	Note    string         `json:",nocopy"`
	Age     opt.Value[int] `json:",omitempty"`
	Blob    []byte
	Owner   Owner
	Unknown json.RawMessage `json:"-" briskjson:"unknown"`
}

// Owner is reached from Account, and has no methods of its own.
//
//briskjson:skip
type Owner struct{ FullName string }
