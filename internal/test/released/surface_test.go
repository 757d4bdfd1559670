package released

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A promise is one thing that users' code can rely on.
type promise struct {
	name        string // such as json.Decoder.Decode
	description string
	object      types.Object
}

// A surface collects all that can be reached from the exported names of some packages.
type surface struct {
	promises []promise
	// names has the one name by which each of our types is written.
	names map[*types.TypeName]string
	// unnamed has the types without a public name whose members are still to be listed.
	unnamed []*types.Named
	// sealed has the public interfaces with unexported methods.
	sealed []*types.Named
	// current is the name being described, and reached counts the unnamed types found through each.
	current string
	reached map[string]int
	// formatting has the interfaces that are being written out, which may mention themselves.
	formatting map[*types.TypeName]bool
}

// describeAPI describes the packages. Of several names for one type, an established one is preferred,
// so that a new alias changes no other line.
func describeAPI(packages []*types.Package, established func(name string) bool) []promise {
	s := &surface{
		names: map[*types.TypeName]string{}, reached: map[string]int{}, formatting: map[*types.TypeName]bool{},
	}
	var objects []types.Object
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(name); obj.Exported() {
				objects = append(objects, obj)
			}
		}
	}
	// Which name is the declaration plays no part, since a type may move behind an alias.
	rank := func(obj types.Object) int {
		if established(qualified(obj)) {
			return 0
		}
		return strings.Count(obj.Pkg().Path(), "/") + 1
	}
	slices.SortStableFunc(objects, func(a, b types.Object) int { return cmp.Compare(rank(a), rank(b)) })
	for _, obj := range objects {
		if named := denoted(obj); named != nil && s.names[named.Obj()] == "" {
			s.names[named.Obj()] = qualified(obj)
			if isSealed(named) {
				s.sealed = append(s.sealed, named)
			}
		}
	}
	for _, obj := range objects {
		s.describe(obj)
	}
	for ; len(s.unnamed) > 0; s.unnamed = s.unnamed[1:] {
		named := s.unnamed[0]
		s.describeType(s.names[named.Obj()], named.Obj(), named)
	}
	return s.promises
}

// denoted returns the type of ours that obj is a name for, or nil. An alias of
// one instance of a generic type is no name for that type.
func denoted(obj types.Object) *types.Named {
	named, ok := types.Unalias(obj.Type()).(*types.Named)
	if _, isType := obj.(*types.TypeName); !isType || !ok || !isOurs(named.Obj()) {
		return nil
	}
	for i := range named.TypeArgs().Len() {
		if p, ok := named.TypeArgs().At(i).(*types.TypeParam); !ok || p.Index() != i {
			return nil
		}
	}
	return named.Origin()
}

// nameOf returns a type's public name. One that has none is called after the first name that leads to it.
func (s *surface) nameOf(t *types.Named) string {
	if s.names[t.Obj()] == "" {
		s.reached[s.current]++
		s.names[t.Obj()] = fmt.Sprintf("%s#%d", s.current, s.reached[s.current])
		s.unnamed = append(s.unnamed, t.Origin())
	}
	return s.names[t.Obj()]
}

// add records a promise about the current name.
func (s *surface) add(obj types.Object, description string) {
	s.promises = append(s.promises, promise{s.current, description, obj})
}

func (s *surface) describe(obj types.Object) {
	s.current = qualified(obj)
	switch obj := obj.(type) {
	case *types.Const:
		s.add(obj, "const "+s.format(obj.Type())+" = "+obj.Val().ExactString())
	case *types.Var:
		s.add(obj, "var "+s.format(obj.Type()))
	case *types.Func:
		s.add(obj, s.format(obj.Type()))
	case *types.TypeName:
		generic := obj.Type().(interface{ TypeParams() *types.TypeParamList })
		if named := denoted(obj); named != nil && s.names[named.Obj()] == s.current {
			s.describeType(s.current, obj, named)
		} else {
			s.add(obj, "type"+s.parameters(generic.TypeParams())+" = "+s.format(obj.Type()))
		}
	}
}

func (s *surface) describeType(name string, obj *types.TypeName, t *types.Named) {
	s.current = name
	// An alias has type parameters of its own, whose constraints may be narrower.
	generic := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	head := "type" + s.parameters(generic.TypeParams()) + " "
	switch u := t.Underlying().(type) {
	case *types.Struct:
		s.add(obj, head+"struct")
		// On a line of its own, to become comparable is an addition and not a change.
		if isComparable(t) {
			s.add(obj, "is comparable")
		}
		s.describeFields(name, t)
	case *types.Interface:
		// A new method breaks those who implement the interface, so it has to change this line.
		s.add(obj, head+s.format(u))
		return
	default:
		s.add(obj, head+s.format(u))
	}
	s.describeSealed(name, obj, t)
	s.describeMethods(name, t)
}

// describeSealed lists the interfaces that t satisfies by unexported methods, which no other line shows.
func (s *surface) describeSealed(name string, obj *types.TypeName, t *types.Named) {
	s.current = name
	for _, sealed := range s.sealed {
		u := sealed.Underlying().(*types.Interface)
		if types.Implements(t, u) {
			s.add(obj, "implements "+s.format(sealed))
		} else if types.Implements(types.NewPointer(t), u) {
			s.add(obj, "implements "+s.format(sealed)+" by pointer")
		}
	}
}

func isSealed(t types.Type) bool {
	u, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(u.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

// isComparable reports whether t is comparable, given comparable type arguments.
func isComparable(t *types.Named) bool {
	if t.TypeParams().Len() == 0 {
		return types.Comparable(t)
	}
	ints := slices.Repeat([]types.Type{types.Typ[types.Int]}, t.TypeParams().Len())
	instance, err := types.Instantiate(nil, t, ints, false)
	return err == nil && types.Comparable(instance)
}

// describeFields lists the fields of a struct, and those promoted from structs of ours that it embeds.
func (s *surface) describeFields(name string, outer *types.Named) {
	seen := map[types.Type]bool{}
	for queue := []types.Type{outer}; len(queue) > 0; queue = queue[1:] {
		holder, ok := queue[0].Underlying().(*types.Struct)
		if !ok || seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for i := range holder.NumFields() {
			f := holder.Field(i)
			embedsStandard := false
			if inner, ok := derefType(f.Type()).(*types.Named); ok && f.Embedded() {
				embedsStandard = !isOurs(inner.Obj())
				if !embedsStandard {
					queue = append(queue, inner)
				}
			}
			selected, path, _ := types.LookupFieldOrMethod(outer, true, f.Pkg(), f.Name())
			switch {
			case f.Exported() && selected == f:
				s.current = name + "." + f.Name()
				text := "field " + s.field(holder, i)
				if len(path) > 1 {
					text += ", promoted" // so a composite literal cannot set it
				}
				s.add(f, text)
			case embedsStandard:
				// This line stands for the promoted members, which are not ours to list.
				s.current = name
				s.add(f, "embeds "+s.format(f.Type()))
			}
		}
	}
}

func derefType(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

func (s *surface) describeMethods(name string, t *types.Named) {
	onValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		if !method.Exported() || !isOurs(method) {
			continue
		}
		receiver := "pointer"
		if onValue.Lookup(nil, method.Name()) != nil {
			receiver = "value"
		}
		s.current = name + "." + method.Name()
		s.add(method, receiver+" method"+s.signature(method.Signature()))
	}
}
