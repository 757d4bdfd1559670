package schema

// Use says where a value stands, as far as that changes its JSON: what its field's tag says, and how it was reached.
type Use uint32

// The bits of a Use.
const (
	// Addressable says that the value has an address, so that methods with pointer receivers can encode it.
	Addressable Use = 1 << iota
	// Quoted says that its field has the string option.
	Quoted
	// IgnoreMethods says that only its kind counts, since its methods cannot be called or have been ruled out already.
	IgnoreMethods
	// NoHook says that its MarshalJSONTo or UnmarshalJSONFrom has returned errors.ErrUnsupported.
	NoHook
	// NoCopy and Intern say that its field has the option nocopy or intern.
	NoCopy
	Intern

	// behindUnnamed and behindNamed say that it is decoded through a pointer such as *T, or such as type P *T.
	behindUnnamed
	behindNamed
	// dropEmpty says that a map which is empty after decoding becomes nil.
	dropEmpty
	// writtenAsStandard says that an opt.Value is encoded by the standard profile.
	writtenAsStandard
	// inGeneratedCode says that it has just been delegated to the profile of its own generated code.
	inGeneratedCode
	// AsKey says that it is a map's key, which encoding/json/v2 handles as it does a value.
	AsKey

	// firstFormat is the lowest of the remaining bits, which number the format in its field's tag; see [formatUse].
	firstFormat

	formatBits     = ^(firstFormat - 1)
	sharingOptions = NoCopy | Intern

	// InGeneratedCode is the use of a value under the profile of its own generated code.
	InGeneratedCode = IgnoreMethods | inGeneratedCode
)

// Has reports whether u has any of the bits in some.
func (u Use) Has(some Use) bool { return u&some != 0 }

// For returns the bits of u that matter in a direction, so that uses which mean the same are equal.
func (u Use) For(dir Direction) Use {
	if dir == Decoding {
		return u &^ (Addressable | writtenAsStandard | inGeneratedCode)
	}
	return u & (Addressable | Quoted | IgnoreMethods | NoHook | writtenAsStandard | inGeneratedCode | AsKey | formatBits)
}

// Shape says how a value is read or written, one level deep.
type Shape struct {
	Form  Form
	Steps Steps
	// Use is for the next question: that about the elements, the target or the fields, or, for a form
	// that asks again, about the same value.
	Use Use
	// Keys is the form of the keys of a [Map].
	Keys KeyForm
	// Format names the format of a [Formatted] value.
	Format string
	// Err is the reason for the form [Invalid].
	Err *RuleError
}

// Form is a way in which a value is read or written.
type Form uint8

// The forms. Their order matters to [Form.IsStandardMethod] and [Form.NeedsLibrary].
const (
	NoForm Form = iota // no rule has applied yet

	// Forms of every profile.

	Unsupported   // a channel, a function or a complex number
	Scalar        // a boolean, a number or a string
	StringOption  // a value under the string option of encoding/json
	Bytes         // bytes as a string of base64
	Struct        // an object, by [Profile.Members]
	Pointer       // null, or the target
	Slice         // null, or an array
	Array         // an array of a fixed length
	Map           // null, or an object whose keys go by [Shape.Keys]
	Interface     // null, or the value that it holds
	Time          // a time.Time
	Duration      // a time.Duration
	Number        // a json.Number
	Raw           // a json.RawMessage
	WireMethod    // call MarshalWire or UnmarshalWire
	HookMethod    // call MarshalJSONTo or UnmarshalJSONFrom
	JSONMethod    // call MarshalJSON or UnmarshalJSON
	AppendMethod  // call AppendText
	TextMethod    // call MarshalText or UnmarshalText
	GeneratedCode // ask again under the profile of the type's own generated code

	// Errors of encoding/json/v2.

	InvalidStringOption   // the string option is on a type to which it does not apply
	DurationWithoutFormat // a time.Duration has no format
	NonStringKey          // a map's key would not be written as a string

	// Forms of generated code and of a Codec.

	AsStandard     // ask again under the profile with which the call started
	Optional       // an opt.Value, without calling its methods
	PlainBytes     // bytes as a string with no base64, under -byte
	NoCopyString   // a string that points into the input
	InternedString // a string that shares its memory with equal ones
	Formatted      // a time, a duration or bytes in [Shape.Format]
	Wrapper        // a struct whose JSON is that of its only field, which is embedded and has a rule
	Invalid        // a rule cannot apply, for the reason in [Shape.Err]

	// Forms of a Codec.

	Function // call the function given to codec.For
	Union    // an interface whose content is chosen by a tag
	Tagged   // a union's variant whose tag is checked or added around its own JSON, as it is for all but a plain struct with an [InternalTag]

	// Forms of easyjson and ffjson, whose code is in package compat/internal/bridge.

	EasyMethod        // call MarshalEasyJSON or UnmarshalEasyJSON
	BufferMethod      // call MarshalJSONBuf
	LenientJSONMethod // call MarshalJSON, and write null for an empty result
	LibraryInterface  // an interface whose content may have the library's method
	NumberAsText      // a json.Number as a string
	ByteArray         // a [N]byte as a string
	InQuotes          // a scalar inside a string
	MaybeInQuotes     // a scalar that is read with or without quotes
	TextOrScalar      // read a string by UnmarshalText, and anything else as a scalar
)

// IsStandardMethod reports whether the form is the call of a method that the standard profile knows.
func (f Form) IsStandardMethod() bool { return WireMethod <= f && f <= TextMethod }

// NeedsLibrary reports whether only a library's package can run the form.
func (f Form) NeedsLibrary() bool { return f >= EasyMethod }

// KeyForm is a way in which a map's keys are read or written.
type KeyForm uint8

// The forms of keys.
const (
	// StandardKeys follow the rules of encoding/json.
	StandardKeys KeyForm = iota
	// KeysByKind are read as if they had no methods.
	KeysByKind
	// LibraryKeys go by MarshalText, else by their kind, else by any marshaler that gives a string.
	LibraryKeys
	// KeysByRule go by the function or the format that a Codec has for their type.
	KeysByRule
)

// Steps are small things to do before or after a value's [Form] is read or written.
type Steps uint8

// The steps. All but Copy are for decoding.
const (
	// SkipNull leaves the destination alone for null.
	SkipNull Steps = 1 << iota
	// Clear makes the destination zero first, and ClearElements each element that a slice reuses.
	Clear
	ClearElements
	// NilIfEmpty makes a map nil afterwards, if it is empty.
	NilIfEmpty
	// NilIfQuotedNull makes a pointer nil afterwards, if its value was the string "null".
	NilIfQuotedNull
	// Copy encodes a copy, since methods may write to a value that is shared or read-only.
	Copy
)

// Has reports whether s has any of the steps in some.
func (s Steps) Has(some Steps) bool { return s&some != 0 }
