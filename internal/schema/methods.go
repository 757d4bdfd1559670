package schema

import "reflect"

// Methods is a set of the methods that affect a type's JSON.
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
	// v2Only are ignored by the original encoding/json.
	v2Only = AppendText | MarshalJSONTo | UnmarshalJSONFrom
	// Wire are ignored by both implementations of encoding/json.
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
	// Promoted are those methods of [Wire] and [LibraryCodecs] that come from an embedded field.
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

// pointerOnly returns the methods that only the pointer has.
func (s MethodSets) pointerOnly() Methods { return s.OnPointer &^ s.OnValue }

// Module is this module's path.
const Module = "github.com/briskjson/briskjson"

// The packages of the libraries' parameter types.
const (
	jwriterPath = Module + "/compat/easyjson/jwriter"
	jlexerPath  = Module + "/compat/easyjson/jlexer"
	fflibPath   = Module + "/compat/ffjson/fflib/v1"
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
	{MarshalEasyJSON, "MarshalEasyJSON", "*" + jwriterPath + ".Writer", ""},
	{UnmarshalEasyJSON, "UnmarshalEasyJSON", "*" + jlexerPath + ".Lexer", ""},
	{MarshalJSONBuf, "MarshalJSONBuf", fflibPath + ".EncodingBuffer", "error"},
	{MarshalUnknowns, "MarshalUnknowns", "*" + jwriterPath + ".Writer bool", ""},
	{UnmarshalUnknown, "UnmarshalUnknown", "*" + jlexerPath + ".Lexer string", ""},
}

// Signatures returns the signatures of the methods in m.
func (m Methods) Signatures() (all []Signature) {
	for _, s := range Signatures {
		if m.Has(s.Method) {
			all = append(all, s)
		}
	}
	return all
}

// methodRule says which form a type takes if it has any of the methods.
type methodRule struct {
	methods Methods
	form    Form
}

// firstRule returns the first rule in the profile's order that applies to a type with the given methods.
// It returns the zero rule, with [NoForm], if none does.
func (p *Profile) firstRule(dir Direction, methods Methods, use Use) methodRule {
	if use.Has(NoHook) {
		methods &^= MarshalJSONTo | UnmarshalJSONFrom
	}
	for _, rule := range p.methodOrder[dir] {
		if methods.Has(rule.methods) {
			return rule
		}
	}
	return methodRule{}
}

// MethodsOf returns those of t's methods that count under the profile.
func (p *Profile) MethodsOf(t Type) MethodSets {
	sets := t.Methods()
	// A promoted method that encoding/json has never heard of would hide the outer struct's own fields.
	sets = sets.Without(sets.Promoted &^ p.inheritedMethods)
	if p.usesFallback && (t.Kind() != reflect.Struct || !p.fallsBackFor(t)) {
		sets = sets.Without(textMethods)
	}
	return sets
}

// Callable returns all methods of *t that the profile may call in a direction, not only the first.
func (p *Profile) Callable(dir Direction, t Type) (methods Methods) {
	if p.MethodForm(dir, t, Addressable) == NoForm {
		return 0
	}
	for _, c := range p.methodOrder[dir] {
		methods |= c.methods
	}
	return methods & p.MethodsOf(t).OnPointer
}

// MethodForm returns the form of the hand-written method that encodes or decodes t, or [NoForm].
func (p *Profile) MethodForm(dir Direction, t Type, use Use) Form {
	if t.Kind() == reflect.Interface || SpecialOf(t) == NumberValue {
		return NoForm
	}
	sets := p.MethodsOf(t)
	methods := sets.OnPointer
	if dir == Encoding && !p.alwaysAddressable && !use.Has(Addressable) {
		// As in encoding/json, a value without an address lacks the pointer's methods. Those of wire and of the
		// libraries are the exception: they are called on a copy.
		methods = sets.OnValue | sets.OnPointer&(MarshalWire|LibraryCodecs)
	}
	if form := p.firstRule(dir, methods, use).form; form != NoForm && !p.prefersGenerated(dir, t, use) {
		return form
	}
	return NoForm
}

// prefersGenerated reports whether t has a generated method that beats its hand-written ones. That happens under
// -compat, since the libraries generate their methods whatever others a type has.
func (p *Profile) prefersGenerated(dir Direction, t Type, use Use) bool {
	code := t.Code()
	if code == nil || !p.preferredGenerated[dir].Has(code.Generated.OnPointer) {
		return false
	}
	return !p.isStandard() || code.Overrides && code.handles(dir, use)
}
