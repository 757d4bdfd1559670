package schema

import (
	"iter"
	"reflect"
	"slices"
)

// Embedding can take a value out of the reach of its rule in two ways: its fields become those of the
// outer struct, or its methods do. The rule then either acts for the outer struct, or is an error.

// flattened yields the embedded structs whose fields are written as those of t, with their indexes. Each type comes
// once, at its shallowest.
func (p *Profile) flattened(t Type) iter.Seq2[[]int, StructField] {
	return func(yield func([]int, StructField) bool) {
		seen := map[Type]bool{t: true}
		for queue := []Field{{Type: t}}; len(queue) > 0; queue = queue[1:] {
			for i, d := range FieldsOf(queue[0].Type) {
				base := Pointee(d.Type)
				if base.Kind() != reflect.Struct || seen[base] || !d.Embedded && (!p.OnV2 || !d.Exported) {
					continue
				}
				if tag := parseTag(p.tagText(d.Tag), p.OnV2); tag.Skip || tag.Name != "" || !d.Embedded && !tag.Embed {
					continue
				}
				index := append(slices.Clip(queue[0].Index), i)
				if !yield(index, d) {
					return
				}
				seen[base], queue = true, append(queue, Field{Type: base, Index: index})
			}
		}
	}
}

// findFlattened returns the index of the first of those that passes a test, or nil.
func (p *Profile) findFlattened(t Type, test func(StructField) bool) []int {
	for index, d := range p.flattened(t) {
		if test(d) {
			return index
		}
	}
	return nil
}

// Declarations returns the marshalers and unmarshalers that a type has other than by embedding.
type Declarations func(Type) Methods

// promotion is an embedded field that has a rule, and gives the outer struct the method that would be called.
type promotion struct {
	index []int
	// isContested says that a struct on the way declares another such method, which knows nothing of the rule.
	isContested bool
}

// findPromotion looks in the struct t, which lies within those in outer. The index is nil if there is none.
func (p *Profile) findPromotion(dir Direction, t Type, declared Declarations, outer []Type) promotion {
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return promotion{}
	}
	called, own := p.standardMethod(dir, t), declared(t)
	if own.Has(called) {
		return promotion{}
	}
	for i, d := range FieldsOf(t) {
		base := Pointee(d.Type)
		switch {
		case !d.Embedded || !base.Methods().OnPointer.Has(called):
		case hasFormat(d) || p.Codec.takes(dir, base) != NoForm:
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

// standardMethod returns the method of a pointer to t that the standard profile would call, or 0.
func (p *Profile) standardMethod(dir Direction, t Type) Methods {
	methods := p.MethodsOf(t).OnPointer
	for _, c := range StandardOf(p.OnV2).calls[dir] {
		if methods.Has(c.methods) {
			return c.methods
		}
	}
	return 0
}

// mayHoldRules reports whether a t only passes on a value, to which the rules of the Codec may apply.
func (p *Profile) mayHoldRules(t Type) bool {
	return p.Codec != nil && (SpecialOf(t) == OptionalValue || t.Kind() == reflect.Interface && (p.Codec.Form != nil || p.Codec.Times != ""))
}

// isExplicit reports whether the rule for the field of t at index is more than a default format.
func (p *Profile) isExplicit(dir Direction, t Type, index []int) bool {
	d := declaration(t, index)
	return hasFormat(d) || p.Codec.takes(dir, Pointee(d.Type)) != NoForm || p.mayHoldRules(Pointee(d.Type))
}

// WithEmbeddedRules returns s, the shape of a t, or else the shape that a rule for one of its embedded fields demands.
func (p *Profile) WithEmbeddedRules(dir Direction, t Type, use Use, s Shape, declared Declarations) Shape {
	if s.Form == Map && p.Codec != nil && p.findPromotion(dir, t.Key(), declared, nil).index != nil {
		s.Keys = KeysByRule
	}
	if !p.extended && p.Codec == nil || t.Kind() != reflect.Struct {
		return s
	}
	// The original encoding/json may miss the unmarshaler of an unnamed struct, but the rule must not depend on that.
	byMethods := s.Form.IsStandardMethod() || (s.Form == AsStandard || s.Form == Struct && !use.Has(IgnoreMethods)) && p.Calls(dir, t, use) != NoForm
	if byMethods {
		if found := p.findPromotion(dir, t, declared, nil); found.index != nil {
			return wrapperShape(t, found, use)
		}
	}
	if s.Form == Struct && p.Codec != nil {
		if index := p.findFlattened(t, func(d StructField) bool { return p.hasRule(dir, d.Type) }); index != nil {
			return mistaken(t, index, "the Codec's rule for its type cannot apply while its fields are embedded"+embeddingRemedy)
		}
	}
	return s
}

const embeddingRemedy = "; give the field a name, or give the outer type a function by codec.For"

// wrapperShape returns the shape of a struct that has its method from a field with a rule.
func wrapperShape(t Type, found promotion, use Use) Shape {
	index, field := found.index, t.Field(found.index[0])
	if t.NumField() > 1 || !field.Exported || found.isContested {
		return mistaken(t, index, "the rules for its type cannot apply while its methods are those of the outer struct"+embeddingRemedy)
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
	return Shape{Form: Invalid, Err: &RuleError{t, index, problem}}
}

// FormatBehindMethods returns the number of an embedded field of the struct t that has a format, and
// marshalers that embedding promotes. It returns -1 if there is none.
func FormatBehindMethods(t Type) int {
	return slices.IndexFunc(FieldsOf(t), func(d StructField) bool {
		return d.Embedded && hasFormat(d) && Pointee(d.Type).Methods().OnPointer.Has(Marshalers|Unmarshalers)
	})
}
