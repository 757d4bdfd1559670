package schema

import (
	"reflect"
	"slices"
)

// Embedding can take a value out of the reach of its rule in two ways: its fields become those of the
// outer struct, or its methods do. The rule then either acts for the outer struct, or is an error.

// findFlattened returns the index of the first embedded struct in t that passes a test, of those
// whose fields are written as t's own.
func (p *Profile) findFlattened(t Type, test func(Declared) bool) []int {
	var search func(t Type, outer []Type) []int
	search = func(t Type, outer []Type) []int {
		for i, d := range FieldsOf(t) {
			base := Pointee(d.Type)
			if base.Kind() != reflect.Struct || slices.Contains(outer, base) || !d.Embedded && !(p.V2 && d.Exported) {
				continue
			}
			if tag := parseTag(p.tagText(d.Tag), p.V2); tag.Skip || tag.Name != "" || !d.Embedded && !tag.Embed {
				continue
			}
			if test(d) {
				return []int{i}
			}
			if index := search(base, append(outer, base)); index != nil {
				return append([]int{i}, index...)
			}
		}
		return nil
	}
	return search(t, []Type{t})
}

// findPromoting returns the index of the first embedded field in t that has a rule, of those that could give t its marshalers.
func (p *Profile) findPromoting(dir Direction, t Type, declares func(Type) bool, outer []Type) []int {
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) || declares(t) {
		return nil
	}
	for i, d := range FieldsOf(t) {
		base := Pointee(d.Type)
		if !d.Embedded || !base.Methods().OnPointer.Has(Marshalers|Unmarshalers) {
			continue
		}
		if hasFormat(d) || p.hasRule(dir, base) {
			return []int{i}
		}
		if index := p.findPromoting(dir, base, declares, append(outer, t)); index != nil {
			return append([]int{i}, index...)
		}
	}
	return nil
}

// WithEmbeddedRules returns s, the shape of a t, or else the shape that a rule for one of its embedded fields demands.
// The function declares reports whether a type has a marshaler or an unmarshaler other than by embedding.
func (p *Profile) WithEmbeddedRules(dir Direction, t Type, use Use, s Shape, declares func(Type) bool) Shape {
	if s.Form == Map && p.Overlay != nil && p.findPromoting(dir, t.Key(), declares, nil) != nil {
		s.Keys = KeysByRule
	}
	if !p.extended && p.Overlay == nil || t.Kind() != reflect.Struct {
		return s
	}
	// The original encoding/json may miss the unmarshaler of an unnamed struct, but the rule must not depend on that.
	byMethods := s.Form.IsStandardMethod() || (s.Form == AsStandard || s.Form == Struct && !use.Has(Bare)) && p.Calls(dir, t, use) != NoForm
	if byMethods {
		if index := p.findPromoting(dir, t, declares, nil); index != nil {
			return wrapperShape(t, index, use)
		}
	}
	if s.Form == Struct && p.Overlay != nil {
		if index := p.findFlattened(t, func(d Declared) bool { return p.hasRule(dir, d.Type) }); index != nil {
			return mistaken(t, index, "the Codec's rule for its type cannot apply while its fields are embedded"+embeddingRemedy)
		}
	}
	return s
}

const embeddingRemedy = "; give the field a name, or give the outer type a function by codec.For"

// wrapperShape returns the shape of a struct that has its marshalers from the field at index, which has a rule.
func wrapperShape(t Type, index []int, use Use) Shape {
	field := t.Field(index[0])
	if t.NumField() > 1 || !field.Exported {
		return mistaken(t, index, "its format or function cannot apply while its methods are those of the outer struct"+embeddingRemedy)
	}
	if !hasFormat(field) {
		return Shape{Form: Wrapper, Use: use & Addressable}
	}
	use, problem := withFormat(use, field)
	if problem != "" {
		return mistaken(t, index[:1], problem)
	}
	return Shape{Form: Wrapper, Use: use}
}

func mistaken(t Type, index []int, problem string) Shape {
	return Shape{Form: Mistaken, Mistake: &Mistake{t, index, problem}}
}
