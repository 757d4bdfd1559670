package schema

import (
	"reflect"
	"slices"
)

// This file has the shapes of types that are read and written by their kind.

// KeyForm is a way in which a map's keys are read or written.
type KeyForm uint8

// The forms of keys.
const (
	// StandardKeys are those of encoding/json.
	StandardKeys KeyForm = iota
	// KeysByKind are read as if they had no methods.
	KeysByKind
	// LibraryKeys go by MarshalText, else by their kind, else by any marshaler that gives a string.
	LibraryKeys
	// KeysByRule go by the function or the format that a Codec has for their type.
	KeysByRule
)

func (p *Profile) structure(dir Direction, t Type, use Use) Shape {
	s := Shape{Use: use & sharing}
	if p.quoting != standardQuoting {
		s.Use |= use & Quoted
	}
	switch t.Kind() {
	case reflect.Struct:
		s.Form, s.Use = Struct, use&Addressable
	case reflect.Pointer:
		s.Form, s.Use = Pointer, use&(sharing|Quoted|IgnoreMethods)|Addressable|TargetUse(t)
	case reflect.Slice:
		if s.Form, s.Use = p.sliceForm(dir, t), s.Use|Addressable; IsByte(t.Elem()) {
			return s
		}
	case reflect.Array:
		if s.Form, s.Use = Array, s.Use|use&Addressable; p.onlyTrueBytes && IsByte(t.Elem()) {
			s.Form = ByteArray
		}
	case reflect.Map:
		s.Form, s.Keys = Map, p.keyForm(dir, t.Key())
	case reflect.Interface:
		if s.Form = Interface; p.asksContents || p.extended && t.Methods().OnValue.Has(easyMethods[dir]) {
			s.Form = LibraryInterface
		}
	default:
		return Shape{Form: p.scalarForm(dir, t, use)}
	}
	if dir == Decoding && p.replaces != nil {
		s.Steps = p.replaces(p, t)
	}
	s.Use = s.Use.For(dir)
	return s
}

var easyMethods = [...]Methods{Decoding: UnmarshalEasyJSON, Encoding: MarshalEasyJSON}

// TargetUse returns how the target of a pointer is used in decoding.
func TargetUse(pointer Type) Use {
	switch {
	case IsNamed(pointer):
		return behindNamed
	case !IsNamed(pointer.Elem()):
		return behindUnnamed
	}
	return 0
}

func (p *Profile) sliceForm(dir Direction, t Type) Form {
	switch elem := t.Elem(); {
	case p.Codec.takes(dir, elem) != NoForm:
		return Slice
	case IsByte(elem) && p.PlainBytes:
		return PlainBytes
	case IsByte(elem):
		return Bytes
	case elem.Kind() != reflect.Uint8, p.onlyTrueBytes:
		return Slice
	case !p.IsStandard():
		return AsStandard
	case dir == Decoding || !p.marshalsBytes(elem):
		return Bytes
	}
	return Slice
}

// marshalsBytes reports whether encoding/json would call a method for each element of a byte slice.
func (p *Profile) marshalsBytes(elem Type) bool {
	return slices.ContainsFunc(p.calls[Encoding], func(c call) bool { return elem.Methods().OnPointer.Has(c.methods &^ Wire) })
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
	case p.leavesOthers && dir == Decoding && kind != reflect.String && t.Methods().OnPointer.Has(UnmarshalText):
		return TextOrScalar // where the library left it to encoding/json, the text was written
	}
	return Scalar
}

func (p *Profile) keyForm(dir Direction, key Type) KeyForm {
	kind := key.Kind()
	switch {
	case p.hasRule(dir, key):
		return KeysByRule
	case p.anyKeys && (kind == reflect.Float32 || kind == reflect.Float64 || p.HasCodec(key)):
		return LibraryKeys
	case p.leavesOthers && dir == Decoding && (kind == reflect.String || IsInt(kind) || IsUint(kind)):
		return KeysByKind
	}
	return StandardKeys
}

// HasCodec reports whether a method of t takes over in either direction.
func (p *Profile) HasCodec(t Type) bool {
	return p.Calls(Decoding, t, 0) != NoForm || p.Calls(Encoding, t, Addressable) != NoForm
}

// applying returns use without the options of a field that have no effect on a t.
func (p *Profile) applying(dir Direction, t Type, use Use) Use {
	if use.Has(Quoted) && !p.takesQuotes(dir, t) {
		use &^= Quoted
	}
	if use.Has(sharing) && (use.Has(Quoted) || !p.LeadsToString(t)) {
		use &^= sharing
	}
	return use
}

// takesQuotes reports whether the string option may have an effect on a t.
func (p *Profile) takesQuotes(dir Direction, t Type) bool {
	if p.quoting != standardQuoting {
		leaf := p.leaf(dir, t, p.quotesInside)
		return leaf != nil && (isNumber(leaf.Kind()) || p.quoting == optionalQuotes && IsScalar(leaf.Kind()))
	}
	target := t
	if t.Kind() == reflect.Pointer && (p.OnV2 || !IsNamed(t)) {
		target = t.Elem()
	}
	form := p.Calls(dir, target, Addressable)
	switch {
	case p.IsStandard() && dir == Decoding, target.Kind() == reflect.Invalid:
		return true // the engine has its own plan for every type
	case form.NeedsLibrary(), p.extended && SpecialOf(target) == OptionalValue:
		return false
	case dir == Decoding && target.Kind() == reflect.Slice && target.Elem().Kind() == reflect.Uint8:
		return !p.PlainBytes // a quoted null can clear a pointer to bytes
	}
	// A hook can see the option.
	return IsScalar(target.Kind()) || form == AsStandard || p.OnV2 && p.MethodsOf(target).OnPointer.Has(MarshalJSONTo)
}

// quotesInside reports whether a library's string option reaches the elements of a t.
func (p *Profile) quotesInside(t Type) bool {
	if code := t.Code(); code != nil && code.Generated.OnPointer.Has(MarshalEasyJSON) {
		return false
	}
	if t.Kind() == reflect.Pointer && !IsNamed(t) {
		return true
	}
	return p.quoting == numbersInside && (t.Kind() == reflect.Map || !IsByte(t.Elem()))
}

// LeadsToString reports whether a t is decoded as a string, or as containers of strings.
func (p *Profile) LeadsToString(t Type) bool {
	leaf := p.leaf(Decoding, t, func(Type) bool { return true })
	return leaf != nil && leaf.Kind() == reflect.String
}

// leaf returns the type that is left after those containers in t that enters accepts. It is nil if
// a method takes over on the way, or if there is no end.
func (p *Profile) leaf(dir Direction, t Type, enters func(Type) bool) Type {
	for seen := []Type{}; !slices.Contains(seen, t); t = t.Elem() {
		switch {
		case p.Calls(dir, t, Addressable) != NoForm, SpecialOf(t) == NumberValue:
			return nil
		case !HasElem(t.Kind()) || !enters(t):
			return t
		}
		seen = append(seen, t)
	}
	return nil
}
