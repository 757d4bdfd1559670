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
	if p.chooseMembers == nil {
		return standardMembers(t, p.OnV2, Options{})
	}
	return p.chooseMembers(p, t)
}

// standardMembers chooses the members as an implementation of encoding/json does. Of the options, only the tag key and
// the key style apply.
func standardMembers(root Type, v2 bool, o Options) Members {
	type visit struct {
		typ   Type
		index []int
		again bool
	}
	m := Members{foldsToShallowest: v2}
	var fallbacks [][]int
	// The search is breadth first. A type that is met again adds its own fields, so that they cancel or lose against
	// the first ones, but not its embedded structs, so that cycles end.
	queue, seen := []visit{{typ: root}}, map[Type]bool{root: true}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for i, d := range FieldsOf(at.typ) {
			tag, base := parseTag(o.tagText(d.Tag), v2), Pointee(d.Type)
			if tag.Skip || !d.Exported && !d.Embedded {
				continue
			}
			index, isStruct := append(slices.Clip(at.index), i), base.Kind() == reflect.Struct
			embeds := tag.Name == "" && (tag.Embed || d.Embedded && isStruct)
			if embeds {
				tag = Tag{Draft: tag.Draft} // other options are dropped, even if the type cannot be embedded
			}
			hidden := !d.Exported && (!isStruct || v2 && needsMethods(base, tag))
			if m.UnsupportedTag == nil && (tag.Format && !hidden || tag.Draft) {
				m.UnsupportedTag = index
			}
			switch {
			case embeds && isStruct:
				if !at.again {
					queue = append(queue, visit{base, index, seen[base]})
				}
				seen[base] = true
			case hidden:
			case embeds && canHoldMembers(base):
				fallbacks = append(fallbacks, index)
			default:
				m.Fields = append(m.Fields, newField(d, tag, index, o))
			}
		}
	}
	m.Err = o.findClash(root, m.Fields)
	m.Fields = dominant(m.Fields)
	// No two indexes are equal, but the stable sort adds far less code to a program than slices.SortFunc.
	slices.SortStableFunc(m.Fields, func(a, b Field) int { return slices.Compare(a.Index, b.Index) })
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
		slices.SortStableFunc(order, func(a, b int) int { return len(m.Fields[a].Index) - len(m.Fields[b].Index) })
	}
	return order
}
