// Package hook calls the methods MarshalJSONTo and UnmarshalJSONFrom, which need the real
// coders of encoding/json/jsontext. A coder is pooled, and holds just the one value.
package hook

// Settings are what a method can learn from its coder's options, where that is not the
// default of encoding/json.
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
