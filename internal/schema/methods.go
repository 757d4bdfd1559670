package schema

import "strings"

// Methods is a set of the methods that bear on a type's JSON.
type Methods uint16

// The methods, each with the signature that its interface gives it.
const (
	MarshalJSON Methods = 1 << iota
	UnmarshalJSON
	MarshalText
	UnmarshalText
	AppendText
	MarshalJSONTo
	UnmarshalJSONFrom
	MarshalWire
	UnmarshalWire
	IsZero
)

// Groups of methods.
const (
	Marshalers   = MarshalJSON | MarshalText | AppendText | MarshalJSONTo | MarshalWire
	Unmarshalers = UnmarshalJSON | UnmarshalText | UnmarshalJSONFrom | UnmarshalWire
	// V2Only are ignored by the original encoding/json.
	V2Only = AppendText | MarshalJSONTo | UnmarshalJSONFrom
	// Wire are ignored by both forms of encoding/json.
	Wire = MarshalWire | UnmarshalWire
)

// Module is this module's path.
const Module = "github.com/briskjson/briskjson"

// Signature describes a method by its name and types, which are written with full package paths.
type Signature struct {
	Method          Methods
	Name            string
	Params, Results string
}

// Signatures lists every method of [Methods].
var Signatures = []Signature{
	{MarshalJSON, "MarshalJSON", "", "[]byte error"},
	{UnmarshalJSON, "UnmarshalJSON", "[]byte", "error"},
	{MarshalText, "MarshalText", "", "[]byte error"},
	{UnmarshalText, "UnmarshalText", "[]byte", "error"},
	{AppendText, "AppendText", "[]byte", "[]byte error"},
	{MarshalJSONTo, "MarshalJSONTo", "*encoding/json/jsontext.Encoder", "error"},
	{UnmarshalJSONFrom, "UnmarshalJSONFrom", "*encoding/json/jsontext.Decoder", "error"},
	{MarshalWire, "MarshalWire", "*" + Module + "/wire.Writer", ""},
	{UnmarshalWire, "UnmarshalWire", "*" + Module + "/wire.Reader", ""},
	{IsZero, "IsZero", "", "bool"},
}

// Has reports whether m holds any of the methods in some.
func (m Methods) Has(some Methods) bool { return m&some != 0 }

// Describe names the methods of a pointer type, with a star before each one that
// the value lacks. Generated code records this text, so its form must not change.
func Describe(onValue, onPointer Methods) string {
	var names []string
	for _, s := range Signatures {
		if onValue.Has(s.Method) {
			names = append(names, s.Name)
		} else if onPointer.Has(s.Method) {
			names = append(names, "*"+s.Name)
		}
	}
	return strings.Join(names, " ")
}
