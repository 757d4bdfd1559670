package random

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A member is a name that might reach a field. Hidden and ignored fields have
// members too, since a document must fail to reach them.
type member struct {
	name   string
	value  reflect.Value
	quoted bool
}

func (w *writer) object(v reflect.Value) {
	if w.budget < -50 { // Embedded pointers can make a struct endless.
		w.write("{}")
		return
	}
	var members []member
	for _, m := range w.members(v, nil) {
		if !w.sparse || !w.OneIn(3) {
			members = append(members, m)
		}
	}
	w.budget -= (len(members) + 1) / 2
	for w.duplicated && w.budget > 0 && len(members) > 0 && w.OneIn(2) {
		w.budget--
		members = slices.Insert(members, w.IntN(len(members)+1), Pick(w.Source, members...))
	}
	for w.extended && w.OneIn(2) {
		unknown := member{name: w.Text(), value: reflect.Zero(reflect.TypeFor[any]())}
		if len(members) > 0 && w.OneIn(2) {
			unknown.name = w.nearMiss(Pick(w.Source, members...).name)
		}
		members = slices.Insert(members, w.IntN(len(members)+1), unknown)
	}
	if w.reordered {
		w.Shuffle(len(members), reflect.Swapper(members))
	}
	w.sequence("{", len(members), func(i int) { w.member(members[i]) }, "}")
}

// members lists the fields of v and of the structs that it embeds.
func (w *writer) members(v reflect.Value, enclosing []reflect.Type) []member {
	if slices.Contains(enclosing, v.Type()) {
		return nil
	}
	var members []member
	for field, value := range v.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := value
		if inner.Kind() == reflect.Pointer {
			if inner = inner.Elem(); !inner.IsValid() {
				inner = reflect.Zero(field.Type.Elem())
			}
		}
		inlined := field.Anonymous && name == "" || strings.Contains(options, "embed")
		if inlined && inner.Kind() == reflect.Struct {
			members = append(members, w.members(inner, append(enclosing, v.Type()))...)
		}
		if (inlined && inner.Kind() == reflect.Struct || !field.IsExported() && !field.Anonymous) && !w.OneIn(6) {
			continue
		}
		if name == "" || w.recased && w.OneIn(8) {
			name = w.keyOf(field.Name)
		}
		if strings.Contains(options, "string") && !w.OneIn(8) {
			members = append(members, member{name, inner, true})
		} else {
			members = append(members, member{name, value, false})
		}
	}
	return members
}

func (w *writer) member(m member) {
	if w.recased && w.OneIn(2) {
		m.name = strings.Map(w.recase, m.name)
	}
	w.key(m.name)
	if m.quoted {
		w.quote(w.scalarText(m.value.Type()))
	} else {
		w.value(m.value)
	}
}

// recase walks the letter's folding cycle, which takes k to the Kelvin sign.
func (w *writer) recase(r rune) rune {
	for range w.IntN(3) {
		r = unicode.SimpleFold(r)
	}
	return r
}

// nearMiss returns a name that a careless comparison would take for the given one.
func (w *writer) nearMiss(name string) string {
	if name == "" {
		return " "
	}
	changed := []byte(name)
	changed[w.IntN(len(changed))] ^= Pick[byte](w.Source, 0x01, 0x20, 0x80)
	return Pick(w.Source, string(changed), name[:len(name)-1], name+"x", name+"\x00", name+`":`, "_"+name, strings.ReplaceAll(name, "_", ""))
}
