package schema

import (
	"reflect"
	"slices"
)

// This file has the shapes of types that are read and written by their kind.

func (p *Profile) shapeByKind(dir Direction, t Type, use Use) Shape {
	s := Shape{Use: use & sharingOptions}
	if p.quoting != standardQuoting {
		s.Use |= use & Quoted
	}
	switch t.Kind() {
	case reflect.Struct:
		s.Form, s.Use = Struct, use&Addressable
	case reflect.Pointer:
		s.Form, s.Use = Pointer, use&(sharingOptions|Quoted|IgnoreMethods)|Addressable|TargetUse(t)
	case reflect.Slice:
		s.Form, s.Use = p.sliceForm(dir, t), s.Use|Addressable
		if IsByte(t.Elem()) {
			return s
		}
	case reflect.Array:
		s.Form, s.Use = Array, s.Use|use&Addressable
		if p.base64ByElement && IsByte(t.Elem()) {
			s.Form = ByteArray
		}
	case reflect.Map:
		s.Form, s.Keys = Map, p.keyForm(dir, t.Key())
	case reflect.Interface:
		s.Form = Interface
		if p.callsInterfaceContents || p.isGenerated && t.Methods().OnValue.Has(easyMethods[dir]) {
			s.Form = LibraryInterface
		}
	default:
		return Shape{Form: p.scalarForm(dir, t, use)}
	}
	if dir == Decoding && p.resetSteps != nil {
		s.Steps = p.resetSteps(p, t)
	}
	s.Use = s.Use.For(dir)
	return s
}

var easyMethods = [...]Methods{Decoding: UnmarshalEasyJSON, Encoding: MarshalEasyJSON}

// TargetUse returns the use with which the target of a pointer is decoded.
func TargetUse(pointer Type) Use {
	switch {
	case isNamed(pointer):
		return behindNamed
	case !isNamed(pointer.Elem()):
		return behindUnnamed
	}
	return 0
}

func (p *Profile) sliceForm(dir Direction, t Type) Form {
	switch elem := t.Elem(); {
	case p.Codec.formOf(dir, elem) != NoForm:
		return Slice
	case IsByte(elem) && p.PlainBytes:
		return PlainBytes
	case IsByte(elem):
		return Bytes
	case elem.Kind() != reflect.Uint8, p.base64ByElement:
		return Slice
	case !p.isStandard():
		return AsStandard
	case dir == Decoding || !p.marshalsBytes(elem):
		return Bytes
	}
	return Slice
}

func (p *Profile) scalarForm(dir Direction, t Type, use Use) Form {
	switch kind := t.Kind(); {
	case !IsScalar(kind):
		return Unsupported
	case use.Has(Quoted) && (p.quoting == standardQuoting || dir == Encoding && kind == reflect.String):
		return StringOption
	case use.Has(Quoted) && dir == Decoding && p.quoting == optionalQuotes:
		return MaybeInQuotes
	case use.Has(Quoted):
		return InQuotes
	case use.Has(Intern):
		return InternedString
	case use.Has(NoCopy):
		return NoCopyString
	case p.usesFallback && dir == Decoding && kind != reflect.String && t.Methods().OnPointer.Has(UnmarshalText):
		return TextOrScalar // ffjson writes such a type both ways, as text where it falls back
	}
	return Scalar
}

func (p *Profile) keyForm(dir Direction, key Type) KeyForm {
	kind := key.Kind()
	switch {
	case p.hasRule(dir, key):
		return KeysByRule
	case p.anyKeys && (kind == reflect.Float32 || kind == reflect.Float64 || p.HasMarshalers(key)):
		return LibraryKeys
	case p.usesFallback && dir == Decoding && (kind == reflect.String || IsInt(kind) || IsUint(kind)):
		return KeysByKind
	}
	return StandardKeys
}

// HasMarshalers reports whether a method of t encodes or decodes it.
func (p *Profile) HasMarshalers(t Type) bool {
	return p.MethodForm(Decoding, t, 0) != NoForm || p.MethodForm(Encoding, t, Addressable) != NoForm
}

// effectiveUse returns use without the tag options that have no effect on a t.
func (p *Profile) effectiveUse(dir Direction, t Type, use Use) Use {
	if use.Has(Quoted) && !p.takesQuotes(dir, t) {
		use &^= Quoted
	}
	if use.Has(sharingOptions) && (use.Has(Quoted) || !p.LeadsToString(t)) {
		use &^= sharingOptions
	}
	return use
}

// takesQuotes reports whether the string option may have an effect on a t.
func (p *Profile) takesQuotes(dir Direction, t Type) bool {
	if p.quoting != standardQuoting {
		leaf := p.innermost(dir, t, p.quotesInside)
		return leaf != nil && (isNumber(leaf.Kind()) || p.quoting == optionalQuotes && IsScalar(leaf.Kind()))
	}
	target := t
	if t.Kind() == reflect.Pointer && (p.BuiltOnV2 || !isNamed(t)) {
		target = t.Elem()
	}
	form := p.MethodForm(dir, target, Addressable)
	switch {
	case p.isStandard() && dir == Decoding, target.Kind() == reflect.Invalid:
		return true // encoding/json has errors of its own for a misplaced option
	case form.NeedsLibrary(), p.isGenerated && SpecialOf(target) == OptionalValue:
		return false
	case dir == Decoding && target.Kind() == reflect.Slice && target.Elem().Kind() == reflect.Uint8:
		return !p.PlainBytes // a quoted null can clear a pointer to bytes
	}
	// A MarshalJSONTo method can see the option on its encoder.
	return IsScalar(target.Kind()) || form == AsStandard || p.BuiltOnV2 && p.MethodsOf(target).OnPointer.Has(MarshalJSONTo)
}

// quotesInside reports whether a library's string option reaches the elements of a t.
func (p *Profile) quotesInside(t Type) bool {
	if code := t.Code(); code != nil && code.Generated.OnPointer.Has(MarshalEasyJSON) {
		return false
	}
	if t.Kind() == reflect.Pointer && !isNamed(t) {
		return true
	}
	return p.quoting == numbersInside && (t.Kind() == reflect.Map || !IsByte(t.Elem()))
}

// LeadsToString reports whether a t is decoded as a string, or as containers of strings.
func (p *Profile) LeadsToString(t Type) bool {
	leaf := p.innermost(Decoding, t, func(Type) bool { return true })
	return leaf != nil && leaf.Kind() == reflect.String
}

// innermost follows the element types of t for as long as enters allows, and returns the last. It returns nil if a
// type on the way has a method that takes over, or if the chain has no end, as in type T []T.
func (p *Profile) innermost(dir Direction, t Type, enters func(Type) bool) Type {
	for seen := []Type{}; !slices.Contains(seen, t); t = t.Elem() {
		switch {
		case p.MethodForm(dir, t, Addressable) != NoForm, SpecialOf(t) == NumberValue:
			return nil
		case !HasElem(t.Kind()) || !enters(t):
			return t
		}
		seen = append(seen, t)
	}
	return nil
}

// marshalsBytes reports whether encoding/json would call a method for each element of a byte slice.
func (p *Profile) marshalsBytes(elem Type) bool {
	return p.firstRule(Encoding, elem.Methods().OnPointer&^Wire, 0).form != NoForm
}
