package released

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// format writes a type as users see it, so that the text changes only if their code could notice.
// Parameters lose their names, type parameters are numbered, and our types go by their public names.
func (s *surface) format(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		// What a standard alias stands for can depend on the toolchain.
		if !isOurs(t.Obj()) && t.Obj().Pkg() != nil {
			return qualified(t.Obj()) + s.arguments(t.TypeArgs())
		}
		return s.format(t.Rhs())
	case *types.Named:
		if !isOurs(t.Obj()) {
			return qualified(t.Obj()) + s.arguments(t.TypeArgs())
		}
		// Users can only satisfy an interface that they cannot name, so its content is all that matters.
		if types.IsInterface(t) && s.names[t.Obj()] == "" {
			return s.formatUnnamed(t)
		}
		return s.nameOf(t) + s.arguments(t.TypeArgs())
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index()+1)
	case *types.Basic:
		if t.Kind() == types.Byte {
			return "byte"
		}
		return types.Typ[t.Kind()].String()
	case *types.Pointer:
		return "*" + s.format(t.Elem())
	case *types.Slice:
		return "[]" + s.format(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.format(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.format(t.Key()), s.format(t.Elem()))
	case *types.Chan:
		keywords := [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}
		return fmt.Sprintf("%s (%s)", keywords[t.Dir()], s.format(t.Elem()))
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		var fields []string
		for i := range t.NumFields() {
			fields = append(fields, t.Field(i).Name()+" "+s.field(t, i))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	case *types.Interface:
		return s.formatInterface(t)
	}
	panic(fmt.Sprintf("cannot spell %v, a %[1]T", t))
}

func (s *surface) formatUnnamed(t *types.Named) string {
	if s.formatting[t.Obj()] {
		return "itself"
	}
	s.formatting[t.Obj()] = true
	defer delete(s.formatting, t.Obj())
	return s.format(t.Underlying())
}

func (s *surface) formatInterface(t *types.Interface) string {
	parts := s.typeSet(t)
	if len(parts) == 1 && t.NumMethods() == 0 {
		return parts[0]
	}
	for method := range t.Methods() {
		if method.Exported() {
			parts = append(parts, method.Name()+s.signature(method.Signature()))
		} else {
			parts = append(parts, "unexported methods")
		}
	}
	if len(parts) == 0 {
		return "any"
	}
	return "interface{" + strings.Join(sortedSet(parts), "; ") + "}"
}

// typeSet returns the restrictions other than methods that a constraint makes, all of which must hold.
// Embedded interfaces are dissolved, so that regrouping them is no change.
func (s *surface) typeSet(t types.Type) (all []string) {
	if t == types.Universe.Lookup("comparable").Type() {
		return []string{"comparable"}
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			all = append(all, s.typeSet(embedded)...)
		}
		return sortedSet(all)
	case *types.Union:
		return []string{strings.Join(sortedSet(s.terms(u)), " | ")}
	}
	return []string{s.format(t)}
}

// terms returns the alternatives that t allows.
func (s *surface) terms(t types.Type) (all []string) {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		if u.NumEmbeddeds() == 1 {
			return s.terms(u.EmbeddedType(0))
		}
	case *types.Union:
		for term := range u.Terms() {
			if term.Tilde() {
				all = append(all, "~"+s.format(term.Type()))
			} else {
				all = append(all, s.terms(term.Type())...)
			}
		}
		return all
	}
	return []string{s.format(t)}
}

func (s *surface) signature(t *types.Signature) string {
	params, results := s.tuple(t.Params()), s.tuple(t.Results())
	if t.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := s.parameters(t.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}

func (s *surface) tuple(t *types.Tuple) (all []string) {
	for v := range t.Variables() {
		all = append(all, s.format(v.Type()))
	}
	return all
}

// field formats all of a struct's field but its name.
func (s *surface) field(t *types.Struct, i int) string {
	text := s.format(t.Field(i).Type())
	if t.Tag(i) != "" {
		text += " `" + t.Tag(i) + "`"
	}
	if t.Field(i).Embedded() {
		text += ", embedded"
	}
	return text
}

func (s *surface) parameters(list *types.TypeParamList) string {
	var all []string
	for p := range list.TypeParams() {
		all = append(all, s.format(p)+" "+s.format(p.Constraint()))
	}
	return bracketed(all)
}

func (s *surface) arguments(list *types.TypeList) string {
	var all []string
	for t := range list.Types() {
		all = append(all, s.format(t))
	}
	return bracketed(all)
}

func bracketed(all []string) string {
	if len(all) == 0 {
		return ""
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func sortedSet(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }
