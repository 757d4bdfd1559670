// Package hook calls the methods MarshalJSONTo and UnmarshalJSONFrom, which this module calls hooks.
// They need the real coders of encoding/json/jsontext.
//
// Under the rules of encoding/json, a pooled [Reader] or [Writer] gives the method a coder that holds
// just its one value. Under those of v2 the engines own the coder, and call the method through a Relay.
package hook

// Settings are those options of a method's coder that differ from the defaults of encoding/json.
type Settings uint8

// The settings.
const (
	Quoted Settings = 1 << iota // the field has the string option

	KeepHTML
	UnsortedKeys
	NilSliceAsEmpty
	NilMapAsEmpty

	UseNumber
	RejectUnknown
	CaseSensitive
)

// If returns s if on is set, and otherwise nothing.
func (s Settings) If(on bool) Settings {
	if on {
		return s
	}
	return 0
}
