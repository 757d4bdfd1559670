package plan

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// describer fills in an Output. A file has code for the types that its input declares, and no
// others: those have their own, or else the engine runs them by this file's rules.
type describer struct {
	*File
	out *Output
	// isFast says that the file may have more than descriptions.
	isFast bool
	seen   map[schema.Type]bool
	// owner is the chosen type that has led here.
	owner *choice
}

func (d *describer) describeChosen(c *choice) {
	d.owner = c
	t := Type{Type: c.typ, Covers: c.covers, Methods: d.methodsOf(c)}
	if isGeneric(c.typ) {
		t.Parameters = fingerprint.DescribeParameters(d.view(c.typ), func(part schema.Type) bool {
			return isGeneric(TypeOf(part)) && !isEndless(TypeOf(part))
		})
	}
	if d.shadowed["error"] && len(t.Methods) > 0 {
		d.fail(c.name.Pos(), "type %s: the package declares error, which hides the predeclared name that its methods need; rename that", c.name.Name())
	}
	if d.shadowed["byte"] && d.shadowed["uint8"] && c.methods.Has(standardMethods) {
		d.fail(c.name.Pos(), "type %s: the package declares both byte and uint8, and its methods need one of the predeclared names; rename either", c.name.Name())
	}
	at := len(d.out.Chosen)
	d.out.Chosen = append(d.out.Chosen, Type{})
	if structOf(c.typ) != nil {
		d.describeStruct(&t)
	} else if d.isStable(c.typ) {
		d.visitContainer(c.typ, d.spelledBy(c.name))
	}
	d.out.Chosen[at] = t
}

func (d *describer) describeStruct(t *Type) {
	view := d.view(t.Type)
	members := d.membersOf(view)
	d.checkOwnTags(view, members)
	d.guard(t.Type)
	for _, index := range append(wrapped(members.Reallocated), members.UnknownIndex) {
		if path := FieldPath(t.Type, index); len(path) > 0 && !path[len(path)-1].Exported() && d.canSelect(t.Type, path) {
			t.Hidden = append(t.Hidden, selector(path))
		}
	}
	t.Allocates = d.isFast
	for dir, covered := range t.Covers {
		t.Fast[dir] = d.isFast && covered && fingerprint.Supports(members)
	}
	for _, member := range members.Fields {
		path := FieldPath(t.Type, member.Index)
		field := path[len(path)-1]
		d.checkMember(member, field, t.Covers[schema.Decoding])
		t.Members = append(t.Members, d.member(t.Type, member, path))
		if d.canSelect(t.Type, path) && !slices.ContainsFunc(path[:len(path)-1], func(v *types.Var) bool { return d.NamesLength(v) }) {
			for _, embedded := range path[:len(path)-1] {
				d.guard(unpointed(embedded.Type()))
			}
			d.visit(field.Type(), field)
		}
	}
}

func wrapped(indexes []int) (paths [][]int) {
	for _, i := range indexes {
		paths = append(paths, []int{i})
	}
	return paths
}

func selector(path []*types.Var) string {
	names := make([]string, len(path))
	for n, field := range path {
		names[n] = field.Name()
	}
	return strings.Join(names, ".")
}

// member leaves to the engine all that would not compile in every build.
func (d *describer) member(outer types.Type, member schema.Field, path []*types.Var) Member {
	m := Member{fingerprint.Of(d.profile, d.view(outer), member), path[len(path)-1].Type()}
	isStable := d.isStable(m.Type)
	if m.Indirect && m.Encode != "" {
		m.Type = elemOf(m.Type)
		isStable = isStable && d.isStable(m.Type)
	}
	// Other types may have the method in only some builds or versions.
	if (m.Omit == fingerprint.IsZero || m.Omit == fingerprint.IsDefined) && schema.SpecialOf(member.Type) == schema.Ordinary {
		isStable = false
	}
	if !isStable || !d.canSelect(outer, path) {
		return Member{Member: m.KeyOnly()}
	}
	return m
}

// guard has the build stop if a struct of this package changes, where that can be written safely.
func (d *describer) guard(t types.Type) {
	named := asNamed(t)
	if named == nil || named.Obj().Pkg() != d.Package.Types || !d.isStable(t) || d.noted["guard "+named.Obj().Name()] {
		return
	}
	if named.TypeArgs().Len() > 0 && t != d.owner.typ {
		return
	}
	d.noted["guard "+named.Obj().Name()] = true
	if d.canSpell(t.Underlying(), d.spelledBy(named.Obj())) {
		d.out.Guards = append(d.out.Guards, named)
	}
}

// visit adds what makes a t faster, which is part of the type of a declaration.
func (d *describer) visit(t types.Type, declared types.Object) {
	view := d.view(t)
	switch name, isNamed := t.(interface{ Obj() *types.TypeName }); {
	case isGeneric(t), isInvalid(t), d.profile.IsLeftToMethods(view) && schema.SpecialOf(view) != schema.OptionalValue:
		return
	case schema.SpecialOf(view) == schema.OptionalValue:
		if instance, ok := t.(*types.Named); ok {
			d.visit(instance.TypeArgs().At(0), declared)
		}
		return
	case !isNamed:
	case !d.isOwn(name.Obj()) || !d.isStable(t) || view.Code() != nil:
		return
	case name.Obj().IsAlias():
		alias, _ := t.(*types.Alias)
		d.visit(alias.Rhs(), name.Obj())
		return
	default:
		declared = d.spelledBy(name.Obj())
	}
	if d.seen[view] {
		return
	}
	d.seen[view] = true
	if structOf(t) == nil {
		d.visitContainer(t, declared)
		return
	}
	held := Type{Type: t}
	for dir := range held.Covers {
		held.Covers[dir] = d.profile.Shape(schema.Direction(dir), view, 0).Form == schema.Struct
	}
	if held.Covers == [2]bool{} {
		return
	}
	if d.describeStruct(&held); d.isFast && (asNamed(t) != nil || d.canSpell(t, declared)) {
		d.out.Held = append(d.out.Held, held)
	}
}

// isOwn reports whether the job's input declares a type that is not generic.
func (d *describer) isOwn(name *types.TypeName) bool {
	generic, _ := name.Type().(interface{ TypeParams() *types.TypeParamList })
	return name.Pkg() == d.Package.Types && d.isInput(d.FileAt(name.Pos())) && (generic == nil || generic.TypeParams().Len() == 0)
}

func (d *describer) visitContainer(t types.Type, declared types.Object) {
	view, u := d.view(t), t.Underlying()
	if !schema.HasElem(view.Kind()) {
		return
	}
	// The engine has the functions for slices of scalars, pointers and interfaces.
	elem := view.Elem().Kind()
	needsFunction := view.Kind() == reflect.Map ||
		view.Kind() == reflect.Slice && (!schema.IsScalar(elem) && elem != reflect.Pointer && elem != reflect.Interface || d.varies(elemOf(t)))
	if key := "container " + fullName(u); needsFunction && d.isFast && !d.noted[key] && !isGeneric(u) && d.canSpell(u, declared) {
		d.noted[key] = true
		d.out.Containers = append(d.out.Containers, u)
	}
	d.visit(elemOf(t), declared)
}
