package schema

import (
	"reflect"
	"slices"
	"strings"
)

// This file has the rules of encoding/json/v2 itself, in the order in which that package applies them.

// V2Options is a set of the options of encoding/json/v2, jsontext and encoding/json that are on or off.
type V2Options uint32

// The options, named as in their packages or shortened. [V2Options.ForFuncs] relies on the three groups: those for
// both directions, those for decoding, and those for encoding.
const (
	AllowDuplicateNames V2Options = 1 << iota
	AllowInvalidUTF8
	StringifyNumbers
	MatchCaseInsensitiveNames
	MatchCaseSensitiveDelimiter
	FormatByteArrayAsArray
	FormatDurationAsNano
	LegacyBytes
	LegacyErrors
	LegacyMethods
	LegacyStringify

	RejectUnknownMembers
	LegacyMerge
	LooseBase64
	LooseTimes
	ArrayFromAnyLength

	OmitZeroStructFields
	LegacyOmitEmpty
	FormatNilSliceAsNull
	FormatNilMapAsNull
	Deterministic
	EscapeForHTML
	EscapeForJS
	PreserveRawStrings
	CanonicalizeRawInts
	CanonicalizeRawFloats
	ReorderRawObjects
	Multiline
	SpaceAfterColon
	SpaceAfterComma
)

// Has reports whether s has any of the options in some.
func (s V2Options) Has(some V2Options) bool { return s&some != 0 }

// ForFuncs returns the options that decide which functions an engine builds for a direction. The others only change
// how text is written.
func (s V2Options) ForFuncs(dir Direction) V2Options {
	const both, decoding = RejectUnknownMembers - 1, OmitZeroStructFields - RejectUnknownMembers
	if dir == Decoding {
		return s & (both | decoding)
	}
	return s & (both | OmitZeroStructFields | LegacyOmitEmpty)
}

// V2Profile returns the profile of encoding/json/v2 with some options.
func V2Profile(s V2Options) *Profile {
	p := onV2Profile
	p.Plain, p.V2Options, p.chooseMembers, p.v2Shape = true, s, v2Members, v2Shape
	return &p
}

// IsV2API reports whether p is a profile of encoding/json/v2.
func (p *Profile) IsV2API() bool { return p.v2Shape != nil }

func v2Shape(p *Profile, dir Direction, t Type, use Use) Shape {
	special := SpecialOf(t)
	rule := p.v2Method(dir, t, use)
	switch form := rule.form; {
	case special == DurationValue && !p.V2Options.Has(FormatDurationAsNano):
		return Shape{Form: DurationWithoutFormat}
	case special == TimeValue:
		return p.unlessQuoted(Shape{Form: Time}, use)
	case special == NumberValue && form == HookMethod && !use.Has(Quoted|AsKey):
		return Shape{Form: Number}
	case special == RawValue && form == JSONMethod:
		return Shape{Form: Raw}
	case form != NoForm:
		s := Shape{Form: form, Use: use}
		if dir == Encoding && !use.Has(Addressable) && t.Methods().pointerOnly().Has(rule.methods) {
			s.Steps = Copy
		}
		return s
	}
	s := p.v2ShapeByKind(dir, t, use)
	if dir == Encoding && use.Has(AsKey) && !s.Form.mayBeName(t) {
		return Shape{Form: NonStringKey}
	}
	return s
}

// v2Method is [Profile.MethodForm] for encoding/json/v2.
func (p *Profile) v2Method(dir Direction, t Type, use Use) methodRule {
	if t.Kind() == reflect.Interface || use.Has(IgnoreMethods) {
		return methodRule{}
	}
	sets := t.Methods()
	methods := sets.OnPointer
	if p.V2Options.Has(LegacyMethods) {
		if dir == Encoding && !use.Has(Addressable) {
			methods &= sets.OnValue
		}
		if use.Has(AsKey) {
			methods &= textMethods
		}
		if use.Has(AsKey) && t.Kind() == reflect.String {
			methods &= UnmarshalText
		}
	}
	return p.firstRule(dir, methods, use)
}

// mayBeName reports whether a t in this form is written as a string, or fails in a way of its own.
func (f Form) mayBeName(t Type) bool {
	return f != Slice && f != Array && f != Map && f != Struct && (f != Scalar || t.Kind() == reflect.String)
}

// unlessQuoted returns s, or the error for the string option if the value has that. The option does not apply to s.
func (p *Profile) unlessQuoted(s Shape, use Use) Shape {
	if use.Has(Quoted) && !p.V2Options.Has(LegacyErrors) {
		return Shape{Form: InvalidStringOption}
	}
	return s
}

func (p *Profile) v2ShapeByKind(dir Direction, t Type, use Use) Shape {
	legacyQuotes := use.Has(Quoted) && p.V2Options.Has(LegacyStringify)
	switch kind := t.Kind(); {
	case isNumber(kind) && (use.Has(Quoted|AsKey) || p.V2Options.Has(StringifyNumbers)), IsScalar(kind) && legacyQuotes:
		return Shape{Form: StringOption}
	case IsScalar(kind):
		return p.unlessQuoted(Shape{Form: Scalar}, use)
	case kind == reflect.Pointer && legacyQuotes && t.Elem().Kind() == reflect.Pointer:
		return p.unlessQuoted(Shape{Form: Pointer, Use: Addressable}, use)
	case kind == reflect.Pointer:
		s := Shape{Form: Pointer, Use: use&(Quoted|AsKey|IgnoreMethods) | Addressable}
		if dir == Decoding && legacyQuotes && t.Elem().Kind() != reflect.Interface {
			s.Steps = NilIfQuotedNull
		}
		return s
	case kind == reflect.Interface && legacyQuotes:
		return p.unlessQuoted(Shape{Form: Interface}, use)
	case kind == reflect.Interface:
		return p.unlessQuoted(Shape{Form: Interface, Use: use & (Quoted | AsKey)}, use)
	case kind == reflect.Struct:
		return p.unlessQuoted(Shape{Form: Struct, Use: use & Addressable}, use)
	case kind == reflect.Map:
		return p.unlessQuoted(Shape{Form: Map}, use)
	case kind == reflect.Slice, kind == reflect.Array:
		return p.unlessQuoted(p.v2SequenceShape(dir, t, use), use)
	}
	return Shape{Form: Unsupported}
}

func (p *Profile) v2SequenceShape(dir Direction, t Type, use Use) Shape {
	s, elem := Shape{Form: Slice, Use: Addressable}, t.Elem()
	if t.Kind() == reflect.Array {
		s = Shape{Form: Array, Use: use & Addressable}
	}
	if dir == Decoding && !p.V2Options.Has(LegacyMerge) {
		s.Steps = ClearElements
	}
	switch legacy := p.V2Options.Has(LegacyBytes); {
	case elem.Kind() != reflect.Uint8, !IsByte(elem) && !legacy:
	case s.Form == Array && p.V2Options.Has(FormatByteArrayAsArray):
	case dir == Decoding || !p.marshalsBytes(elem):
		s.Form = Bytes
	}
	return s
}

// HasMethods reports whether t has any method that encoding/json/v2 calls, in either direction.
func HasMethods(t Type) bool {
	return t.Kind() != reflect.Interface && t.Methods().OnPointer.Has(Marshalers|Unmarshalers)
}

func v2Members(p *Profile, t Type) Members {
	m := standardMembers(t, true, Options{})
	for n := range m.Fields {
		f := &m.Fields[n]
		if f.Quoted {
			f.Use |= Quoted
		}
		f.Omit = omitFor(f.OmitEmpty, f.OmitZero || p.V2Options.Has(OmitZeroStructFields))
		if f.OmitEmpty && !p.V2Options.Has(LegacyOmitEmpty) {
			f.Omit = f.Omit&^IfEmpty | p.v2OmitEmpty(f.Type)
		}
	}
	return m
}

// v2OmitEmpty translates omitempty. In v2 it drops a member whose output is empty, which is costly to find out. For
// most types the value itself tells.
func (p *Profile) v2OmitEmpty(t Type) Omit {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer && !p.mayBeWrittenEmpty(t.Elem()):
		return IfEmpty
	case kind == reflect.Pointer, kind == reflect.Interface:
		return IfEmpty | IfWrittenEmpty
	case !p.mayBeWrittenEmpty(t):
		return 0
	case kind == reflect.Struct, HasMethods(t):
		return IfWrittenEmpty
	}
	return IfEmpty
}

func (p *Profile) mayBeWrittenEmpty(t Type) bool {
	kind := t.Kind()
	switch {
	case SpecialOf(t) == TimeValue:
		return false
	case HasMethods(t):
		return true
	case kind == reflect.Struct && !p.V2Options.Has(OmitZeroStructFields):
		return !slices.ContainsFunc(standardMembers(t, true, Options{}).Fields, func(f Field) bool { return f.Omit == 0 && len(f.Index) == 1 })
	}
	return kind != reflect.Bool && !isNumber(kind)
}

// NameMatcher finds the field for a key that matches only if case, dashes and underscores are ignored.
type NameMatcher struct {
	fields  []Field
	options V2Options
	// byFolded has the fields that take other spellings, shallowest first.
	byFolded map[string][]int
}

// NameMatcher returns the matcher for m, or nil if only exact names count.
func (p *Profile) NameMatcher(m *Members) *NameMatcher {
	matcher := &NameMatcher{m.Fields, p.V2Options, map[string][]int{}}
	for _, n := range m.FoldOrder() {
		if f := m.Fields[n]; f.CaseIgnore || p.V2Options.Has(MatchCaseInsensitiveNames) {
			folded := string(appendLooselyFolded(nil, []byte(f.Key)))
			matcher.byFolded[folded] = append(matcher.byFolded[folded], n)
		}
	}
	if len(matcher.byFolded) == 0 {
		return nil
	}
	return matcher
}

// appendLooselyFolded is [AppendFolded] without underscores and dashes.
func appendLooselyFolded(dst, name []byte) []byte {
	return slices.DeleteFunc(AppendFolded(dst, name), func(c byte) bool { return c == '_' || c == '-' })
}

// Match returns the first field that takes name, and how many do.
func (m *NameMatcher) Match(name []byte) (field, count int) {
	if m == nil {
		return 0, 0
	}
	var buf [64]byte
	for _, n := range slices.Backward(m.byFolded[string(appendLooselyFolded(buf[:0], name))]) {
		if !m.options.Has(MatchCaseSensitiveDelimiter) || strings.EqualFold(string(name), m.fields[n].Key) {
			field, count = n, count+1
		}
	}
	return field, count
}

// FoldableFields returns the numbers of the fields that match a key in another case, and share it with no other field.
// It is never nil.
func (m *NameMatcher) FoldableFields() []int {
	fields := []int{}
	if m == nil {
		return fields
	}
	for _, rivals := range m.byFolded {
		if len(rivals) == 1 {
			fields = append(fields, rivals[0])
		}
	}
	return fields
}
