package schema

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// This file has the tags and methods that generated code and a Codec know, and encoding/json does not.

// generatedMembers chooses the members for code that is generated without -compat, and for a Codec.
func generatedMembers(p *Profile, t Type) Members {
	declared := declaredFields(t, p.BuiltOnV2, p.Options)
	m := membersAmong(declared, t, p.BuiltOnV2, p.Options)
	for n := range m.Fields {
		f := &m.Fields[n]
		f.Omit = omitFor(f.OmitEmpty || p.omitsEmpty(f.Tag), f.OmitZero || p.omitsZero(f.Tag)).orUndefined(f.Type)
	}
	return p.applyExtensions(m, t, declared)
}

func (p *Profile) omitsEmpty(tag Tag) bool { return p.OmitEmpty && !tag.Has("!omitempty") }
func (p *Profile) omitsZero(tag Tag) bool  { return p.OmitZero && !tag.Has("!omitzero") }

// applyExtensions adds to m, the members of t, what the tags required, nocopy, intern and briskjson say, and the
// methods for unknown members.
func (p *Profile) applyExtensions(m Members, t Type, declared []declaredField) Members {
	hasTags := slices.ContainsFunc(declared, func(f declaredField) bool { return strings.Contains(string(f.Tag), briskjsonTag) })
	for n := range m.Fields {
		f := &m.Fields[n]
		f.Required = f.Has("required")
		if f.Has("nocopy") {
			f.Use |= NoCopy
		}
		if f.Has("intern") {
			f.Use |= Intern
		}
		if !hasTags {
			continue
		}
		applyAccess(f, t)
		if f.Access.Has(ReadOnly) { // A new target for its embedded pointer would make it zero.
			m.Reallocated = slices.DeleteFunc(m.Reallocated, func(i int) bool { return i == f.Index[0] })
		}
		if d := declaration(t, f.Index); hasFormat(d) {
			var problem string
			if f.Use, problem = withFormat(f.Use, d); problem != "" {
				m.Err = &RuleError{t, f.Index, problem}
			}
		}
	}
	if hasTags {
		p.findUnknownField(&m, t, declared)
	}
	losesFormat := func(f declaredField) bool { return f.isFlattened && !f.isRepeat && hasFormat(f.StructField) }
	if at := slices.IndexFunc(declared, losesFormat); at >= 0 {
		m.Err = &RuleError{t, declared[at].index, "a format does not apply to a struct whose fields are embedded; give the field a name"}
	}
	if m.Unknown != 0 {
		return m
	}
	methods := p.MethodsOf(t).OnPointer
	if methods.Has(UnmarshalUnknown) {
		m.Unknown |= ReadByMethod
	}
	if methods.Has(MarshalUnknowns) {
		m.Unknown |= WrittenByMethod
	}
	return m
}

// briskjsonTag is the tag key that only this module reads.
const briskjsonTag = "briskjson"

// RuleError reports a field whose tags, or a Codec's rules for its type, cannot do what their author meant.
type RuleError struct {
	// In is the struct, and Index leads from it to the field.
	In      Type
	Index   []int
	Problem string
}

// Error names the struct and the field.
func (e *RuleError) Error() string {
	_, name := e.In.Name()
	return "json: type " + cmp.Or(name, "struct") + ", field " + declaration(e.In, e.Index).Name + ": " + e.Problem
}

// findUnknownField looks among the declared fields of t for one tagged briskjson:"unknown", and records in m either
// that field or what is wrong with it.
func (p *Profile) findUnknownField(m *Members, t Type, declared []declaredField) {
	var holders []declaredField
	for _, f := range declared {
		if _, rest := ownTag(f.StructField); f.inRepeat || rest == "" || hasFormat(f.StructField) {
			continue
		}
		holders = append(holders, f)
		isTagged := f.tag.Skip && f.Tag.Get(briskjsonTag) == "unknown"
		if !isTagged || SpecialOf(f.Type) != RawValue && (!f.Exported || !canHoldMembers(f.Type)) {
			key, _, _ := strings.Cut(cmp.Or(p.TagKey, "json"), ",")
			m.Err = &RuleError{t, f.index, "a briskjson tag gives a format, or keeps unknown members and needs the form: " +
				f.Name + " json.RawMessage `" + key + `:"-" briskjson:"unknown"` + "`, or that of an exported map with string keys; " +
				"one of readonly and writeonly may stand alone, or beside a format with a comma between"}
			return
		}
	}
	if len(holders) == 0 {
		return
	}
	// As with any field, the shallowest hides the others.
	switch f, at, cancelled := holders[0], holders[0].index, p.findCancelledAccess(t, declared, m.Fields); {
	case len(holders) > 1 && len(holders[1].index) == len(at):
		m.Err = &RuleError{t, holders[1].index, "field " + f.Name + " keeps the unknown members already"}
	case slices.ContainsFunc(DeclaredPath(t, at), func(d StructField) bool { return d.Type.Kind() == reflect.Pointer }):
		m.Err = &RuleError{t, at, "unknown members cannot be kept behind an embedded pointer; embed the struct by value, or give the outer one such a field"}
	case accessAt(t, at) != 0:
		m.Err = &RuleError{t, at, "unknown members cannot be kept in a struct that is embedded as readonly or writeonly"}
	case cancelled != nil:
		m.Err = &RuleError{t, cancelled, "another embedded field has its key, so the member would be kept as unknown in spite of its readonly or writeonly tag; rename one"}
	case p.Codec.hasFormFor(f.Type) && isNamed(f.Type), f.Type.Kind() == reflect.Map && isDefined(f.Type.Key()) && p.Codec.hasFormFor(f.Type.Key()):
		m.Err = &RuleError{t, at, "the functions of a Codec cannot serve a field that keeps unknown members, or its keys; give it another type"}
	case SpecialOf(f.Type) == RawValue:
		m.Unknown, m.UnknownIndex, m.ChecksUnknown = InUnknown, at, true
	default:
		m.Unknown, m.UnknownIndex, m.ChecksUnknown = InFallback, at, true
	}
}
