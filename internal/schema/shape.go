package schema

import "reflect"

// Use says where a value stands, as far as that changes its JSON.
type Use uint32

// The parts of a Use.
const (
	// Addressable lets methods with pointer receivers encode it.
	Addressable Use = 1 << iota
	// Quoted is the string option of its field.
	Quoted
	// IgnoreMethods says that only its structure counts: its methods are out of reach, or have had their turn.
	IgnoreMethods
	// NoHook says that its MarshalJSONTo or UnmarshalJSONFrom has declined.
	NoHook
	// NoCopy and Intern are those options of its field.
	NoCopy
	Intern

	// behindUnnamed and behindNamed tell through which kind of pointer it is decoded.
	behindUnnamed
	behindNamed
	// dropEmpty makes an empty map nil.
	dropEmpty
	// writtenAsStandard leaves the encoding of an opt.Value to the standard profile.
	writtenAsStandard
	// inGeneratedCode says that its own code has just been given it.
	inGeneratedCode
	// AsKey says that it is a map's key, which encoding/json/v2 handles as it does a value.
	AsKey

	// firstFormat is the least of the remaining bits, which hold the number of its field's format.
	firstFormat

	formatBits = ^(firstFormat - 1)
	sharing    = NoCopy | Intern

	// InGeneratedCode is the use of a value under the profile of its own code.
	InGeneratedCode = IgnoreMethods | inGeneratedCode
)

// Has reports whether u has any of the parts in some.
func (u Use) Has(some Use) bool { return u&some != 0 }

// For returns the parts of u that bear on a direction.
func (u Use) For(dir Direction) Use {
	if dir == Decoding {
		return u &^ (Addressable | writtenAsStandard | inGeneratedCode)
	}
	return u & (Addressable | Quoted | IgnoreMethods | NoHook | writtenAsStandard | inGeneratedCode | AsKey | formatBits)
}

// Form is a way in which a value is read or written.
type Form uint8

// The forms of every profile.
const (
	NoForm Form = iota
	Unsupported
	Scalar
	// StringOption is a value under the string option of encoding/json.
	StringOption
	Bytes
	Struct
	Pointer
	Slice
	Array
	Map
	Interface
	Time
	Duration
	Number
	Raw
	WireMethod
	HookMethod
	JSONMethod
	AppendMethod
	TextMethod
	// GeneratedCode hands the value to its own generated code, and to the profile of that.
	GeneratedCode
)

// The forms that only encoding/json/v2 has.
const (
	// InvalidStringOption is a type to which the string option does not apply, and DurationWithoutFormat a duration.
	InvalidStringOption = GeneratedCode + 1 + iota
	DurationWithoutFormat
	// NonStringKey is a map's key that is written as no string.
	NonStringKey
)

// The forms that only generated code has.
const (
	// AsStandard hands the value, and all that it holds, to the standard profile.
	AsStandard = NonStringKey + 1 + iota
	Optional
	PlainBytes
	NoCopyString
	InternedString
	// Formatted is a time, a duration or some bytes in the shape's Format.
	Formatted
	// Wrapper is a struct that is read and written as its one field is, which is embedded and has a rule.
	Wrapper
	// Invalid is a type to which a rule cannot apply, for the reason in the shape's Mistake.
	Invalid
)

// The forms that only a Codec has.
const (
	// Function is a type that the user's function handles, and Union an interface with variants.
	Function = Invalid + 1 + iota
	Union
	// Tagged is a variant that is no plain struct, so that its tag is checked in what it reads, and added to what it writes.
	Tagged
)

// The forms that need a library's package.
const (
	EasyMethod = Tagged + 1 + iota
	BufferMethod
	// LenientJSONMethod takes an empty result of MarshalJSON, or an empty RawMessage, for null.
	LenientJSONMethod
	// LibraryInterface is an interface whose content is asked for the library's method.
	LibraryInterface
	NumberAsText
	ByteArray
	// InQuotes is a scalar inside a string, and MaybeInQuotes one that is also read without.
	InQuotes
	MaybeInQuotes
	// TextOrScalar reads a string by UnmarshalText, and anything else as a scalar.
	TextOrScalar
)

// IsStandardMethod reports whether the form is the call of a method that the standard profile knows.
func (f Form) IsStandardMethod() bool { return WireMethod <= f && f <= TextMethod }

// NeedsLibrary reports whether only a library's package can run the form.
func (f Form) NeedsLibrary() bool { return f >= EasyMethod }

// Steps are what is done around a value's form.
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

// Shape says how a value is read or written, one level deep.
type Shape struct {
	Form  Form
	Steps Steps
	// Use is that of what comes next: of the elements, the target or the fields, or of the value
	// itself once it is handed over.
	Use Use
	// Keys is the form of a map's keys.
	Keys KeyForm
	// Format is that of a [Formatted] value.
	Format string
	Err    *RuleError
}

// Shape returns the shape of a t in one direction.
func (p *Profile) Shape(dir Direction, t Type, use Use) Shape {
	var steps Steps
	switch use = use.For(dir); {
	case p.shapes != nil:
		return p.shapes(p, dir, t, use)
	case use.Has(formatBits):
		return p.formatted(dir, t, use)
	case p.Codec.takes(dir, t) != NoForm:
		return Shape{Form: p.Codec.takes(dir, t)}
	case t.Kind() == reflect.Pointer && p.Codec.takes(dir, t.Elem()) != NoForm:
		use &^= Quoted
	case p.Codec != nil && use.Has(Quoted) && SpecialOf(t) == OptionalValue:
		return Shape{Form: Optional, Use: Quoted}
	case p.Codec != nil && use.Has(Quoted) && SpecialOf(Pointee(t)) == OptionalValue:
		return Shape{Form: Pointer, Use: Quoted | Addressable}
	case use.Has(dropEmpty):
		steps = NilIfEmpty
	case use&(inGeneratedCode|Addressable) == inGeneratedCode && p.needsAddress(t):
		steps, use = Copy, use|Addressable
	case p.alwaysAddressable && dir == Encoding:
		use |= Addressable
	}
	s := p.shape(dir, t, p.applying(dir, t, use&^(dropEmpty|inGeneratedCode)))
	if s.Steps |= steps; p.Codec != nil {
		return p.withDefaultFormat(s, t)
	}
	return s
}

// shape holds the order of precedence.
func (p *Profile) shape(dir Direction, t Type, use Use) Shape {
	switch {
	case t.Kind() == reflect.Invalid, HasElem(t.Kind()) && holdsUnknown(t) && !p.leaves(t):
		return Shape{Form: AsStandard, Use: use}
	case use.Has(IgnoreMethods):
		return p.structure(dir, t, use)
	case use.Has(Quoted) && dir == Decoding && p.IsStandard():
		return Shape{Form: StringOption}
	case use.Has(Quoted) && dir == Decoding && p.quoting == standardQuoting:
		return Shape{Form: AsStandard, Use: use}
	case use.Has(sharing), use.Has(Quoted) && p.quoting != standardQuoting:
		return p.structure(dir, t, use) // these apply only where no method is on the way
	}
	hidden := p.hidesMethods(dir, t, use)
	if s := p.special(dir, t, use, hidden); s.Form != NoForm {
		return s
	}
	if form := p.Calls(dir, t, use); form != NoForm && !hidden {
		return Shape{Form: form, Steps: p.aroundMethods(dir, form), Use: use}
	}
	if s := p.handover(dir, t, use); s.Form != NoForm {
		return s
	}
	return p.structure(dir, t, use)
}

func holdsUnknown(t Type) bool {
	return t.Elem().Kind() == reflect.Invalid || t.Kind() == reflect.Map && t.Key().Kind() == reflect.Invalid
}

// hidesMethods reports whether the original encoding/json would miss t's unmarshalers. It finds
// them only on a named type, or through an unnamed pointer.
func (p *Profile) hidesMethods(dir Direction, t Type, use Use) bool {
	return dir == Decoding && p.IsStandard() && !p.OnV2 && (use.Has(behindNamed) || !IsNamed(t) && !use.Has(behindUnnamed))
}

func (p *Profile) aroundMethods(dir Direction, form Form) Steps {
	if dir == Decoding && (form == EasyMethod || p.skipsNull && form != AsStandard) {
		return SkipNull
	}
	return 0
}

var specialForms = [...]Form{TimeValue: Time, DurationValue: Duration, NumberValue: Number, RawValue: Raw, OptionalValue: NoForm}

func (p *Profile) special(dir Direction, t Type, use Use, hidden bool) Shape {
	switch special := SpecialOf(t); {
	case special == Ordinary:
	case special == OptionalValue && p.Codec != nil:
		return Shape{Form: Optional}
	case p.IsStandard() && use.Has(Quoted) && IsScalar(t.Kind()):
		return Shape{Form: StringOption}
	case p.IsStandard() && (!hidden || IsScalar(t.Kind())):
		return Shape{Form: specialForms[special]}
	case p.IsStandard():
	case special == OptionalValue && !use.Has(writtenAsStandard):
		return Shape{Form: Optional}
	case special == NumberValue && p.numbersAsText:
		return Shape{Form: NumberAsText}
	case special == RawValue && dir == Encoding && p.Calls(dir, t, use) == LenientJSONMethod:
		return Shape{Form: LenientJSONMethod}
	case special == RawValue:
		return Shape{Form: AsStandard, Steps: p.aroundMethods(dir, JSONMethod), Use: use}
	default:
		return Shape{Form: AsStandard, Use: use &^ writtenAsStandard}
	}
	return Shape{}
}

// handover gives t to its own generated code, or else to the standard profile if this one leaves it.
func (p *Profile) handover(dir Direction, t Type, use Use) Shape {
	var steps Steps
	code := t.Code()
	switch {
	case p.leaves(t):
		if dir == Decoding && t.Kind() != reflect.Struct {
			steps = Clear
		}
		return Shape{Form: AsStandard, Steps: steps, Use: use}
	case code == nil:
		return Shape{}
	case dir == Decoding && p.skipsNull && t.Kind() != reflect.Struct && code.Generated.OnPointer.Has(p.prefers[dir]):
		steps = SkipNull // as the library would have called the generated method
	}
	switch {
	case p.owns(t):
		s := p.structure(dir, t, use)
		s.Steps |= steps
		return s
	case !code.handles(dir, use) && p.IsStandard():
		return Shape{}
	case !code.handles(dir, use):
		return Shape{Form: AsStandard, Steps: steps, Use: use}
	}
	return Shape{Form: GeneratedCode, Steps: steps, Use: use&Addressable | InGeneratedCode}
}

// needsAddress reports whether a t without an address is encoded as if it had one: to agree with
// a generated MarshalJSON, which cannot tell, or for a method that is called either way.
func (p *Profile) needsAddress(t Type) bool {
	code := t.Code()
	if (p.alwaysAddressable || code != nil && code.Generated.OnValue.Has(MarshalJSON)) && DependsOnAddress(t) {
		return true
	}
	const calledEitherWay = IsDefined | MarshalEasyJSON | MarshalJSONBuf | MarshalUnknowns
	return AnyInlineType(t, func(t Type) bool { return t.Methods().NeedAddress().Has(calledEitherWay) })
}

// DependsOnAddress reports whether encoding/json may encode a t in another way if it has an address.
func DependsOnAddress(t Type) bool {
	return AnyInlineType(t, func(t Type) bool {
		return t.Kind() == reflect.Invalid || t.Methods().NeedAddress().Has(Marshalers|IsZero)
	})
}
