package schema

import (
	"cmp"
	"reflect"
	"slices"
)

// Field is a member of a struct's JSON object.
type Field struct {
	// Tag is the field's parsed tag.
	Tag
	// Key is the member's name.
	Key string
	// Index leads to the field through embedded structs, as in reflect.StructField.
	Index []int
	Type  Type
	// Use has what the tag says about the value. The caller adds [Addressable] if the struct is.
	Use  Use
	Omit Omit
	// Required makes it an error for an object to lack the member.
	Required bool
	// Access has what the tags readonly and writeonly say. Omit has the effect of the latter.
	Access Access
}

// Members describes a struct's JSON object.
type Members struct {
	// Fields are in the order in which they are written.
	Fields []Field
	// Unknown says how members that match no field are kept. If a field keeps them, UnknownIndex leads to it.
	Unknown      UnknownMembers
	UnknownIndex []int
	// ChecksUnknown makes it an error to write a kept member whose key belongs to a field.
	ChecksUnknown bool
	// UnsupportedTag, if not nil, leads to a field with a tag for which encoding/json refuses the whole struct.
	UnsupportedTag []int
	// Err, if not nil, is a wrong briskjson tag or a clash of keys. It too refuses the whole struct.
	Err *RuleError
	// Reallocated has the numbers of the embedded pointers that get a new target for every object, as in easyjson.
	Reallocated []int
	// AllocatesUnexported lets decoding allocate an embedded pointer that is not exported.
	AllocatesUnexported bool
	// foldsToShallowest gives a key that matches several fields in another case to the shallowest, not the first.
	foldsToShallowest bool
}

// UnknownMembers is a way to keep the members that match no field.
type UnknownMembers uint8

// The bits of UnknownMembers. Only the last two can be combined.
const (
	// InFallback is a map or RawMessage, or a pointer to one, with the embed option.
	InFallback UnknownMembers = 1 << iota
	// InUnknown is a RawMessage tagged briskjson:"unknown".
	InUnknown
	// ReadByMethod is UnmarshalUnknown, and WrittenByMethod is MarshalUnknowns.
	ReadByMethod
	WrittenByMethod
)

// Has reports whether o has any of the ways in some.
func (o UnknownMembers) Has(some UnknownMembers) bool { return o&some != 0 }

// Members returns the members of the struct t.
func (p *Profile) Members(t Type) Members {
	if p.chooseMembers != nil {
		return p.chooseMembers(p, t)
	}
	declared := declaredFields(t, p.BuiltOnV2, Options{})
	m := membersAmong(declared, t, p.BuiltOnV2, Options{})
	m.Err = findLostAccess(t, declared)
	return m
}

// declaredField is a field of a struct, or of a struct that is flattened into that one.
type declaredField struct {
	StructField
	index []int
	tag   Tag
	// isFlattened says that the field is a struct whose own fields become members of the outer object.
	isFlattened bool
	// isRepeat says that its type has been flattened before, and inRepeat that it is a field of such a struct.
	isRepeat, inRepeat bool
}

// declaredFields lists the fields of root and of the structs that are flattened into it, shallowest first.
// A struct that is met again adds its own fields, so that they cancel or lose against the first ones, but
// not those of the structs that it embeds, so that cycles end.
func declaredFields(root Type, v2 bool, o Options) (all []declaredField) {
	seen := map[Type]bool{root: true}
	for queue := []declaredField{{StructField: StructField{Type: root}}}; len(queue) > 0; queue = queue[1:] {
		outer := queue[0]
		fields := FieldsOf(Pointee(outer.Type))
		all = slices.Grow(all, len(fields))
		for i, d := range fields {
			tag, base := parseTag(o.tagText(d.Tag), v2), Pointee(d.Type)
			flattens := base.Kind() == reflect.Struct && (d.Embedded || d.Exported && tag.Embed) && !tag.Skip && tag.Name == ""
			f := declaredField{d, append(slices.Clip(outer.index), i), tag, flattens, seen[base], outer.isRepeat}
			all = append(all, f)
			if flattens && !f.inRepeat {
				seen[base], queue = true, append(queue, f)
			}
		}
	}
	return all
}

// standardMembers chooses the members as an implementation of encoding/json does. Of the options, only the
// tag key and the key style apply.
func standardMembers(root Type, v2 bool, o Options) Members {
	return membersAmong(declaredFields(root, v2, o), root, v2, o)
}

func membersAmong(declared []declaredField, root Type, v2 bool, o Options) Members {
	m := Members{Fields: slices.Grow([]Field(nil), len(declared)), foldsToShallowest: v2}
	var fallbacks [][]int
	for _, d := range declared {
		tag, base := d.tag, Pointee(d.Type)
		if tag.Skip || !d.Exported && !d.Embedded {
			continue
		}
		embeds := d.isFlattened || tag.Embed && tag.Name == ""
		if embeds {
			tag = Tag{Draft: tag.Draft} // other options are dropped, even if the type cannot be embedded
		}
		hidden := !d.Exported && (base.Kind() != reflect.Struct || v2 && needsMethods(base, tag))
		if m.UnsupportedTag == nil && (tag.Format && !hidden || tag.Draft) {
			m.UnsupportedTag = d.index
		}
		switch {
		case d.isFlattened, hidden:
		case embeds && canHoldMembers(base):
			fallbacks = append(fallbacks, d.index)
		default:
			m.Fields = append(m.Fields, newField(d.StructField, tag, d.index, o))
		}
	}
	m.Err = o.findClash(root, m.Fields)
	m.Fields = dominant(m.Fields)
	m.Fields = sorted(m.Fields, func(a, b Field) int { return slices.Compare(a.Index, b.Index) })
	// As with any field, the shallowest fallback wins, and two at one depth cancel each other.
	if len(fallbacks) == 1 || len(fallbacks) > 1 && len(fallbacks[0]) < len(fallbacks[1]) {
		m.Unknown, m.UnknownIndex = InFallback, fallbacks[0]
	}
	return m
}

// needsMethods reports whether a field's JSON depends on a method, which cannot be called unless the field is exported.
func needsMethods(t Type, tag Tag) bool {
	methods := t.Methods().OnPointer &^ Wire
	return methods.Has(Marshalers|Unmarshalers) || tag.OmitZero && methods.Has(IsZero)
}

// canHoldMembers reports whether a field of type t can keep unknown members: it is a RawMessage, or a map from plain
// strings.
func canHoldMembers(t Type) bool {
	if t.Kind() == reflect.Map && t.Key().Kind() == reflect.String {
		return !t.Key().Methods().OnPointer.Has((Marshalers | Unmarshalers) &^ Wire)
	}
	return SpecialOf(t) == RawValue
}

func newField(d StructField, tag Tag, index []int, o Options) Field {
	f := Field{Tag: tag, Key: cmp.Or(tag.Name, d.Name), Index: index, Type: d.Type, Omit: omitFor(tag.OmitEmpty, tag.OmitZero)}
	if tag.Name == "" {
		f.Key = o.KeyOf(d.Name)
	}
	switch {
	case !d.Exported:
		f.Use = IgnoreMethods // an embedded struct that has a key
	case tag.Quoted:
		f.Use = Quoted
	}
	return f
}

// dominant keeps one field for each key, by Go's rules for embedding: the shallowest wins, and at one depth a field
// that is named in its tag. If that leaves a tie, the key is dropped.
func dominant(fields []Field) []Field {
	rank := func(f Field) int {
		if f.Name == "" {
			return 2*len(f.Index) + 1
		}
		return 2 * len(f.Index)
	}
	type contest struct{ best, holders int }
	contests := make(map[string]contest, len(fields))
	for _, f := range fields {
		switch c := contests[f.Key]; {
		case c.holders == 0 || rank(f) < c.best:
			contests[f.Key] = contest{rank(f), 1}
		case rank(f) == c.best:
			contests[f.Key] = contest{c.best, c.holders + 1}
		}
	}
	return slices.DeleteFunc(fields, func(f Field) bool { return contests[f.Key] != contest{rank(f), 1} })
}

// FoldOrder returns the numbers of the fields that match a key in another case. If a key matches several, the first
// gets it.
func (m *Members) FoldOrder() []int {
	order := make([]int, 0, len(m.Fields))
	for i, f := range m.Fields {
		if !f.CaseStrict {
			order = append(order, i)
		}
	}
	if m.foldsToShallowest {
		order = sorted(order, func(a, b int) int { return len(m.Fields[a].Index) - len(m.Fields[b].Index) })
	}
	return order
}

// sorted returns a copy of list, sorted stably. Each element type of a generic sort adds about 10 KB to a program, so
// this sorts positions, with the one instance that the encoder has for the keys of maps.
func sorted[E any](list []E, compare func(a, b E) int) []E {
	positions := make([]uint64, len(list))
	for n := range positions {
		positions[n] = uint64(n)
	}
	slices.SortFunc(positions, func(a, b uint64) int { return cmp.Or(compare(list[a], list[b]), cmp.Compare(a, b)) })
	result := slices.Clone(list)
	for n, position := range positions {
		result[n] = list[position]
	}
	return result
}
