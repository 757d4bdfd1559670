package schema

import (
	"reflect"
	"slices"
)

// A briskjson tag or a Codec's function for a type T would be lost in silence if T is embedded: either its fields become
// members of the outer object, or its MarshalJSON becomes that of the outer struct. This file finds those cases. If
// the outer struct holds nothing but the T, a format or a function acts for it (the form Wrapper). Otherwise it is an error.

// Declarations returns the marshalers and unmarshalers that a type has other than by embedding.
type Declarations func(Type) Methods

// promotion is an embedded field that has a rule, and whose marshaler or unmarshaler the outer struct inherits.
type promotion struct {
	index []int
	// isContested says that a struct on the way declares another marshaler, which would bypass the rule.
	isContested bool
}

// findPromotion looks for a promotion in the struct t, and returns one with a nil index if there is none. Outer has
// the structs that embed t, and ends cycles.
func (p *Profile) findPromotion(dir Direction, t Type, declared Declarations, outer []Type) promotion {
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return promotion{}
	}
	called := StandardOf(p.BuiltOnV2).firstRule(dir, p.MethodsOf(t).OnPointer, 0).methods
	own := declared(t)
	if own.Has(called) {
		return promotion{}
	}
	for i, d := range FieldsOf(t) {
		base := Pointee(d.Type)
		switch {
		case !d.Embedded || !base.Methods().OnPointer.Has(called):
		case hasRuleInTag(d) || p.Codec.formOf(dir, base) != NoForm:
			return promotion{[]int{i}, own != 0}
		case p.mayHoldRules(base):
			return promotion{index: []int{i}}
		case p.hasRule(dir, base) && own == 0: // a default format is not for a type with JSON of its own
			return promotion{index: []int{i}}
		default:
			if inner := p.findPromotion(dir, base, declared, append(outer, t)); inner.index != nil && (own == 0 || p.isExplicit(dir, base, inner.index)) {
				return promotion{append([]int{i}, inner.index...), inner.isContested || own != 0}
			}
		}
	}
	return promotion{}
}

func hasRuleInTag(d StructField) bool { return hasFormat(d) || AccessOf(d) != 0 }

// mayHoldRules reports whether t is an opt.Value or an interface, whose content may have a rule of the Codec.
func (p *Profile) mayHoldRules(t Type) bool {
	return p.Codec != nil && (SpecialOf(t) == OptionalValue || t.Kind() == reflect.Interface && (p.Codec.Form != nil || p.Codec.Times != ""))
}

// isExplicit reports whether the rule for the field of t at index is more than a default format.
func (p *Profile) isExplicit(dir Direction, t Type, index []int) bool {
	d := declaration(t, index)
	return hasRuleInTag(d) || p.Codec.formOf(dir, Pointee(d.Type)) != NoForm || p.mayHoldRules(Pointee(d.Type))
}

// WithEmbeddedRules returns s, the shape of t, unless an embedded field has a rule that s would lose. Then it returns
// the form [Wrapper] or [Invalid].
func (p *Profile) WithEmbeddedRules(dir Direction, t Type, use Use, s Shape, declared Declarations) Shape {
	if s.Form == Map && p.Codec != nil && p.findPromotion(dir, t.Key(), declared, nil).index != nil {
		s.Keys = KeysByRule
	}
	if !p.isGenerated && p.Codec == nil || t.Kind() != reflect.Struct {
		return s
	}
	// The original encoding/json may miss the unmarshaler of an unnamed struct, but the rule must not depend on that.
	byMethods := s.Form.IsStandardMethod() || s.Form == LenientJSONMethod ||
		(s.Form == AsStandard || s.Form == Struct && !use.Has(IgnoreMethods)) && p.MethodForm(dir, t, use) != NoForm
	if byMethods {
		if err := p.FindAccessBehindOptional(t); err != nil {
			return Shape{Form: Invalid, Err: err}
		}
		if found := p.findPromotion(dir, t, declared, nil); found.index != nil {
			return wrapperShape(t, found, use)
		}
	}
	if s.Form == Struct && p.Codec != nil {
		for _, f := range declaredFields(t, p.BuiltOnV2, p.Options) {
			if f.isFlattened && !f.isRepeat && p.hasRule(dir, f.Type) {
				return invalidShape(t, f.index, "the Codec's rule for its type cannot apply while its fields are embedded"+embeddingRemedy)
			}
		}
	}
	return s
}

const embeddingRemedy = "; give the field a name, or give the outer type a function by codec.For"

// wrapperShape returns the shape of a struct that inherits its method from a field with a rule.
func wrapperShape(t Type, found promotion, use Use) Shape {
	index, field := found.index, t.Field(found.index[0])
	if t.NumField() > 1 || !field.Exported || found.isContested || accessAt(t, index) != 0 {
		return invalidShape(t, index, "the rules for its type cannot apply while its methods are those of the outer struct"+embeddingRemedy)
	}
	if !hasFormat(field) {
		return Shape{Form: Wrapper, Use: use & Addressable}
	}
	use, problem := withFormat(use, field)
	if problem != "" {
		return invalidShape(t, index[:1], problem)
	}
	return Shape{Form: Wrapper, Use: use}
}

func invalidShape(t Type, index []int, problem string) Shape {
	return Shape{Form: Invalid, Err: &RuleError{t, index, problem}}
}
