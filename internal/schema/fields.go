// Package schema decides which fields of a struct appear in JSON and under what
// names. It states the rules once, for types seen through reflect and go/types alike.
package schema

import (
	"cmp"
	"reflect"
	"slices"
)

// Declared is a field as the source declares it. T identifies a type.
type Declared[T comparable] struct {
	Name     string
	Tag      reflect.StructTag
	Exported bool
	Embedded bool
	// Struct is the field's type, or what its unnamed pointer points to, if IsStruct.
	Struct   T
	IsStruct bool
	// HasMethods reports whether Struct has any JSON or text method, and HasIsZero an IsZero.
	HasMethods, HasIsZero bool
	// HoldsMembers reports whether the embed option makes the field a [Members.Fallback].
	HoldsMembers bool
}

// Field is a member of a struct's JSON object.
type Field struct {
	Tag
	// Key is the member's name.
	Key string
	// Index leads to the field, through embedded structs.
	Index []int
}

// Rules are the conventions by which fields are chosen.
type Rules struct {
	// V2 selects the rules of encoding/json as built on encoding/json/v2.
	V2 bool
	// Rename, if set, gives the key of a field whose tag names none.
	Rename func(goName string) string
}

// Members are all that makes up a struct's JSON object.
type Members struct {
	// Fields are in the order of their declaration.
	Fields []Field
	// Fallback, if not nil, leads to the map or RawMessage that holds all other members.
	Fallback []int
	// Refused, if not nil, leads to a field whose tag makes the whole struct an error.
	Refused []int
	// UsesV2 reports whether any tag has an option that the original encoding/json lacks.
	UsesV2 bool
}

// Fields returns the members of root.
func Fields[T comparable](root T, declared func(T) []Declared[T], rules Rules) (m Members) {
	type visit struct {
		typ   T
		index []int
		again bool
	}
	var fallbacks [][]int
	// Breadth first. A type met again adds its own fields, so that they cancel or
	// lose, but not its embedded ones, so that cycles end.
	queue, seen := []visit{{typ: root}}, map[T]bool{root: true}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for i, d := range declared(at.typ) {
			tag := ParseTag(d.Tag, rules.V2)
			if tag.Skip || !d.Exported && !d.Embedded {
				continue
			}
			m.UsesV2 = m.UsesV2 || tag.Embed || tag.CaseStrict || tag.Format
			index := append(slices.Clip(at.index), i)
			embeds := tag.Name == "" && (tag.Embed || d.Embedded && d.IsStruct)
			if embeds {
				tag = Tag{Draft: tag.Draft} // other options are dropped, even if the type cannot be embedded
			}
			hidden := !d.Exported && (!d.IsStruct || rules.V2 && (d.HasMethods || tag.OmitZero && d.HasIsZero))
			if m.Refused == nil && (tag.Format && !hidden || tag.Draft) {
				m.Refused = index
			}
			switch {
			case embeds && d.IsStruct:
				if !at.again {
					queue = append(queue, visit{d.Struct, index, seen[d.Struct]})
				}
				seen[d.Struct] = true
			case hidden:
			case embeds && d.HoldsMembers:
				fallbacks = append(fallbacks, index)
			case tag.Name == "" && rules.Rename != nil:
				m.Fields = append(m.Fields, Field{tag, rules.Rename(d.Name), index})
			default:
				m.Fields = append(m.Fields, Field{tag, cmp.Or(tag.Name, d.Name), index})
			}
		}
	}
	m.Fields = dominant(m.Fields)
	slices.SortFunc(m.Fields, func(a, b Field) int { return slices.Compare(a.Index, b.Index) })
	if len(fallbacks) == 1 || len(fallbacks) > 1 && len(fallbacks[0]) < len(fallbacks[1]) {
		m.Fallback = fallbacks[0]
	}
	return m
}

// dominant keeps, for each key, the field that outranks all its rivals, if one does.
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

// FoldOrder lists the fields that may take a key in another case, in the order in which
// they claim one that matches several.
func FoldOrder(fields []Field, shallowestFirst bool) []int {
	order := make([]int, 0, len(fields))
	for i, f := range fields {
		if !f.CaseStrict {
			order = append(order, i)
		}
	}
	if shallowestFirst {
		slices.SortStableFunc(order, func(a, b int) int { return len(fields[a].Index) - len(fields[b].Index) })
	}
	return order
}
