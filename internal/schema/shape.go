package schema

import "reflect"

// Shape returns how a value of type t is read or written. A field's format comes first, then a Codec's function or
// union, and then the order of [Profile.shapeByPrecedence].
func (p *Profile) Shape(dir Direction, t Type, use Use) Shape {
	var steps Steps
	switch use = use.For(dir); {
	case p.v2Shape != nil:
		return p.v2Shape(p, dir, t, use)
	case use.Has(formatBits):
		return p.formattedShape(dir, t, use)
	case p.Codec.formOf(dir, t) != NoForm:
		return Shape{Form: p.Codec.formOf(dir, t)}
	case t.Kind() == reflect.Pointer && p.Codec.formOf(dir, t.Elem()) != NoForm:
		use &^= Quoted // the user's function decides about quotes, also behind a pointer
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
	s := p.shapeByPrecedence(dir, t, p.effectiveUse(dir, t, use&^(dropEmpty|inGeneratedCode)))
	s.Steps |= steps
	if p.Codec != nil {
		return p.withDefaultFormat(s, t)
	}
	return s
}

// shapeByPrecedence tries, in order: the special types, the type's methods, its generated code, and its kind.
func (p *Profile) shapeByPrecedence(dir Direction, t Type, use Use) Shape {
	switch {
	case t.Kind() == reflect.Invalid, HasElem(t.Kind()) && holdsUnknown(t) && !p.fallsBackFor(t):
		return Shape{Form: AsStandard, Use: use}
	case use.Has(IgnoreMethods):
		return p.shapeByKind(dir, t, use)
	case use.Has(Quoted) && dir == Decoding && p.isStandard():
		return Shape{Form: StringOption}
	case use.Has(Quoted) && dir == Decoding && p.quoting == standardQuoting:
		return Shape{Form: AsStandard, Use: use}
	case use.Has(sharingOptions), use.Has(Quoted) && p.quoting != standardQuoting:
		return p.shapeByKind(dir, t, use) // effectiveUse has kept these only if no method is on the way
	}
	hidden := p.missesUnmarshalers(dir, t, use)
	if s := p.specialShape(dir, t, use, hidden); s.Form != NoForm {
		return s
	}
	if form := p.MethodForm(dir, t, use); form != NoForm && !hidden {
		return Shape{Form: form, Steps: p.stepsForMethod(dir, form), Use: use}
	}
	if s := p.delegatedShape(dir, t, use); s.Form != NoForm {
		return s
	}
	return p.shapeByKind(dir, t, use)
}

// holdsUnknown reports whether the elements or keys of the container t are of a type parameter.
func holdsUnknown(t Type) bool {
	return t.Elem().Kind() == reflect.Invalid || t.Kind() == reflect.Map && t.Key().Kind() == reflect.Invalid
}

// missesUnmarshalers reports whether the original encoding/json would overlook t's unmarshalers. It finds them only on
// a named type, or through an unnamed pointer.
func (p *Profile) missesUnmarshalers(dir Direction, t Type, use Use) bool {
	return dir == Decoding && p.isStandard() && !p.BuiltOnV2 && (use.Has(behindNamed) || !isNamed(t) && !use.Has(behindUnnamed))
}

func (p *Profile) stepsForMethod(dir Direction, form Form) Steps {
	if dir == Decoding && (form == EasyMethod || p.skipsNull && form != AsStandard) {
		return SkipNull
	}
	return 0
}

var specialForms = [...]Form{TimeValue: Time, DurationValue: Duration, NumberValue: Number, RawValue: Raw, OptionalValue: NoForm}

// specialShape returns the shape of a [Special] type, or the zero Shape if t is to be treated as any other.
func (p *Profile) specialShape(dir Direction, t Type, use Use, hidden bool) Shape {
	switch special := SpecialOf(t); {
	case special == Ordinary:
	case special == OptionalValue && p.Codec != nil:
		return Shape{Form: Optional}
	case p.isStandard() && use.Has(Quoted) && IsScalar(t.Kind()):
		return Shape{Form: StringOption}
	case p.isStandard() && (!hidden || IsScalar(t.Kind())):
		return Shape{Form: specialForms[special]}
	case p.isStandard(): // without its methods, the type goes by its kind
	case special == OptionalValue && !use.Has(writtenAsStandard):
		return Shape{Form: Optional}
	case special == NumberValue && p.numbersAsText:
		return Shape{Form: NumberAsText}
	case special == RawValue && dir == Encoding && p.MethodForm(dir, t, use) == LenientJSONMethod:
		return Shape{Form: LenientJSONMethod}
	case special == RawValue:
		return Shape{Form: AsStandard, Steps: p.stepsForMethod(dir, JSONMethod), Use: use}
	default:
		return Shape{Form: AsStandard, Use: use &^ writtenAsStandard}
	}
	return Shape{}
}

// delegatedShape passes t to the profile of its own generated code, or to the standard profile where a library falls
// back to that. It returns the zero Shape if t stays with p.
func (p *Profile) delegatedShape(dir Direction, t Type, use Use) Shape {
	var steps Steps
	code := t.Code()
	switch {
	case p.fallsBackFor(t):
		if dir == Decoding && t.Kind() != reflect.Struct {
			steps = Clear
		}
		return Shape{Form: AsStandard, Steps: steps, Use: use}
	case code == nil:
		return Shape{}
	case dir == Decoding && p.skipsNull && t.Kind() != reflect.Struct && code.Generated.OnPointer.Has(p.preferredGenerated[dir]):
		steps = SkipNull // as the library would have called the generated method
	}
	switch {
	case p.isInFile(t):
		s := p.shapeByKind(dir, t, use)
		s.Steps |= steps
		return s
	case !code.handles(dir, use) && p.isStandard():
		return Shape{}
	case !code.handles(dir, use):
		return Shape{Form: AsStandard, Steps: steps, Use: use}
	}
	return Shape{Form: GeneratedCode, Steps: steps, Use: use&Addressable | InGeneratedCode}
}

// needsAddress reports whether a t without an address must be copied, so that it has one. A generated MarshalJSON
// always works on an addressable copy, and the engine must give the same JSON. The libraries' methods and IsDefined
// are called whatever their receiver.
func (p *Profile) needsAddress(t Type) bool {
	code := t.Code()
	if (p.alwaysAddressable || code != nil && code.Generated.OnValue.Has(MarshalJSON)) && DependsOnAddress(t) {
		return true
	}
	const calledEitherWay = IsDefined | MarshalEasyJSON | MarshalJSONBuf | MarshalUnknowns
	return anyInlineType(t, func(t Type) bool { return t.Methods().pointerOnly().Has(calledEitherWay) })
}

// DependsOnAddress reports whether encoding/json may encode an addressable t differently from one that is not.
func DependsOnAddress(t Type) bool {
	return anyInlineType(t, func(t Type) bool {
		return t.Kind() == reflect.Invalid || t.Methods().pointerOnly().Has(Marshalers|IsZero)
	})
}
