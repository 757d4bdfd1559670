package schema

import "reflect"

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
	IsDefined
	MarshalEasyJSON
	UnmarshalEasyJSON
	MarshalJSONBuf
	MarshalUnknowns
	UnmarshalUnknown
)

// Groups of methods.
const (
	// Marshalers and Unmarshalers are those that the standard profile may call.
	Marshalers   = MarshalJSON | MarshalText | AppendText | MarshalJSONTo | MarshalWire
	Unmarshalers = UnmarshalJSON | UnmarshalText | UnmarshalJSONFrom | UnmarshalWire
	// V2Only are ignored by the original encoding/json.
	V2Only = AppendText | MarshalJSONTo | UnmarshalJSONFrom
	// Wire are ignored by both forms of encoding/json.
	Wire = MarshalWire | UnmarshalWire
	// LibraryCodecs are the marshalers and unmarshalers of easyjson and ffjson.
	LibraryCodecs = MarshalEasyJSON | UnmarshalEasyJSON | MarshalJSONBuf
	// Library are all the methods whose parameters have the types of those libraries.
	Library = LibraryCodecs | MarshalUnknowns | UnmarshalUnknown

	textMethods = MarshalText | AppendText | UnmarshalText
)

// Has reports whether m holds any of the methods in some.
func (m Methods) Has(some Methods) bool { return m&some != 0 }

// MethodSets are the methods of a type, and of a pointer to it.
type MethodSets struct {
	OnValue, OnPointer Methods
	// Promoted are those of Wire and LibraryCodecs that come from an embedded field.
	Promoted Methods
}

// Without returns the sets less some methods.
func (s MethodSets) Without(some Methods) MethodSets {
	return MethodSets{s.OnValue &^ some, s.OnPointer &^ some, s.Promoted &^ some}
}

// With returns the union of the sets.
func (s MethodSets) With(more MethodSets) MethodSets {
	return MethodSets{s.OnValue | more.OnValue, s.OnPointer | more.OnPointer, s.Promoted | more.Promoted}
}

// NeedAddress returns the methods that only the pointer has.
func (s MethodSets) NeedAddress() Methods { return s.OnPointer &^ s.OnValue }

// Module is this module's path.
const Module = "github.com/briskjson/briskjson"

// The packages of the libraries' parameter types.
const (
	JWriterPath = Module + "/compat/easyjson/jwriter"
	JLexerPath  = Module + "/compat/easyjson/jlexer"
	FFLibPath   = Module + "/compat/ffjson/fflib/v1"
)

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
	{IsDefined, "IsDefined", "", "bool"},
	{MarshalEasyJSON, "MarshalEasyJSON", "*" + JWriterPath + ".Writer", ""},
	{UnmarshalEasyJSON, "UnmarshalEasyJSON", "*" + JLexerPath + ".Lexer", ""},
	{MarshalJSONBuf, "MarshalJSONBuf", FFLibPath + ".EncodingBuffer", "error"},
	{MarshalUnknowns, "MarshalUnknowns", "*" + JWriterPath + ".Writer bool", ""},
	{UnmarshalUnknown, "UnmarshalUnknown", "*" + JLexerPath + ".Lexer string", ""},
}

// Signatures returns those of the methods in m, in order.
func (m Methods) Signatures() (all []Signature) {
	for _, s := range Signatures {
		if m.Has(s.Method) {
			all = append(all, s)
		}
	}
	return all
}

// call says which form a type takes if it has any of some methods.
type call struct {
	methods Methods
	form    Form
}

// MethodsOf returns those of t's methods that count under the profile.
func (p *Profile) MethodsOf(t Type) MethodSets {
	sets := t.Methods()
	// A promoted method that encoding/json has never heard of would hide the outer struct's own fields.
	sets = sets.Without(sets.Promoted &^ p.promotes)
	if p.leavesOthers && (t.Kind() != reflect.Struct || !p.leaves(t)) {
		sets = sets.Without(textMethods)
	}
	return sets
}

// Callable returns all methods of a pointer to t that the profile may call in a direction.
func (p *Profile) Callable(dir Direction, t Type) (methods Methods) {
	if p.Calls(dir, t, Addressable) == NoForm {
		return 0
	}
	for _, c := range p.calls[dir] {
		methods |= c.methods
	}
	return methods & p.MethodsOf(t).OnPointer
}

// Calls returns the form in which one of t's own methods takes over, or [NoForm].
func (p *Profile) Calls(dir Direction, t Type, use Use) Form {
	if t.Kind() == reflect.Interface || SpecialOf(t) == NumberValue {
		return NoForm
	}
	sets := p.MethodsOf(t)
	methods := sets.OnPointer
	if dir == Encoding && !p.isAddressable(use) {
		// Whether a value has an address decides only where it does in encoding/json.
		methods = sets.OnValue | sets.OnPointer&(MarshalWire|LibraryCodecs)
	}
	if use.Has(NoHook) {
		methods &^= MarshalJSONTo | UnmarshalJSONFrom
	}
	for _, c := range p.calls[dir] {
		if methods.Has(c.methods) && !p.overrules(dir, t, use) {
			return c.form
		}
	}
	return NoForm
}

// overrules reports whether t has a generated method that a caller would prefer to the hand-written
// ones, as it does where a library's profile generates regardless of those.
func (p *Profile) overrules(dir Direction, t Type, use Use) bool {
	code := t.Code()
	if code == nil || !p.prefers[dir].Has(code.Generated.OnPointer) {
		return false
	}
	if p.IsStandard() {
		return code.Overrides && code.handles(dir, use)
	}
	return true
}

func (c *Code) handles(dir Direction, use Use) bool {
	return c.Covers[dir] && (dir == Decoding || !c.Profile.AddressOnly() || use.Has(Addressable))
}
