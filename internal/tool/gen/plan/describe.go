package plan

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// describer fills in an Output. A file has code only for the types that its input declares. Other types
// have code of their own, or else the engine handles them by the rules of this file.
type describer struct {
	*File
	out *Output
	// hasFunctions is false if the file only describes its types, and leaves all work to the engine.
	hasFunctions bool
	seen         map[schema.Type]bool
	// root is the chosen type whose parts are being described.
	root *chosenType
}

func (d *describer) describeChosen(c *chosenType) {
	d.root = c
	t := Type{Type: c.typ, Covers: c.covers, Methods: d.methodsOf(c)}
	if isGeneric(c.typ) {
		t.Parameters = fingerprint.DescribeParameters(d.view(c.typ), func(part schema.Type) bool {
			return isGeneric(typeOf(part)) && !isInfinite(typeOf(part))
		})
	}
	if d.shadowed["error"] && len(t.Methods) > 0 {
		d.fail(c.name.Pos(), "type %s: the package declares error, which hides the predeclared name that its methods need; rename that", c.name.Name())
	}
	if d.shadowed["byte"] && d.shadowed["uint8"] && c.methods.Has(standardMethods) {
		d.fail(c.name.Pos(), "type %s: the package declares both byte and uint8, and its methods need one of the predeclared names; rename either", c.name.Name())
	}
	if structOf(c.typ) != nil {
		d.describeStruct(&t)
	} else if d.isStable(c.typ) {
		d.visitContainer(c.typ, d.literalDeclaration(c.name))
	}
	d.out.Chosen = append(d.out.Chosen, t)
}

func (d *describer) describeStruct(t *Type) {
	members := d.membersOf(d.view(t.Type))
	if err := members.Err; err != nil {
		d.failAt(fieldAt(d.view(t.Type), err.Index), "%s", err.Problem)
	}
	d.guard(t.Type)
	// Apart from the members, the engine sets the embedded pointers that it reallocates, and the field for unknown members.
	for _, index := range append(slices.Collect(slices.Chunk(members.Reallocated, 1)), members.UnknownIndex) {
		if path := fieldPath(t.Type, index); len(path) > 0 && !path[len(path)-1].Exported() && d.canSelect(t.Type, path) {
			t.Unexported = append(t.Unexported, selector(path))
		}
	}
	t.HasNew = d.hasFunctions
	for dir, covered := range t.Covers {
		t.Functions[dir] = d.hasFunctions && covered && fingerprint.Supports(members)
	}
	for _, member := range members.Fields {
		path := fieldPath(t.Type, member.Index)
		embeddedFields, field := path[:len(path)-1], path[len(path)-1]
		d.checkMember(member, field, t.Covers[schema.Decoding])
		t.Members = append(t.Members, d.describeMember(t.Type, member, path))
		if d.canSelect(t.Type, path) && !slices.ContainsFunc(embeddedFields, func(v *types.Var) bool { return d.HasComputedLength(v) }) {
			for _, e := range embeddedFields {
				d.guard(deref(e.Type()))
			}
			d.visit(field.Type(), field)
		}
	}
}

func selector(path []*types.Var) string {
	names := make([]string, len(path))
	for n, field := range path {
		names[n] = field.Name()
	}
	return strings.Join(names, ".")
}

// describeMember decides what the generated functions do for a member. If that code might not compile
// in every build, they handle only its key, and leave its value to the engine.
func (d *describer) describeMember(outer types.Type, member schema.Field, path []*types.Var) Member {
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

// guard makes the build stop if a struct of this package changes, provided that the file can contain a copy of its fields.
func (d *describer) guard(t types.Type) {
	named := asNamed(t)
	// A generic type is guarded with its own parameters, and so only if it was chosen.
	if named == nil || named.Obj().Pkg() != d.Package.Types || !d.isStable(t) || named.TypeArgs().Len() > 0 && t != d.root.typ {
		return
	}
	if d.firstTime("guard", named.Obj().Name()) && d.canWrite(t.Underlying(), d.literalDeclaration(named.Obj())) {
		d.out.Guards = append(d.out.Guards, named)
	}
}

// visit adds the code for t, and for the types that it holds. t is all or part of the type of the declaration given.
func (d *describer) visit(t types.Type, declared types.Object) {
	view := d.view(t)
	switch name := nameOf(t); {
	case isGeneric(t), isInvalid(t), d.profile.IsLeftToMethods(view) && schema.SpecialOf(view) != schema.OptionalValue:
		return
	case schema.SpecialOf(view) == schema.OptionalValue:
		if instance, ok := t.(*types.Named); ok {
			d.visit(instance.TypeArgs().At(0), declared)
		}
		return
	case name == nil:
	case !d.isOwn(name) || !d.isStable(t) || view.Code() != nil:
		return
	case name.IsAlias():
		d.visit(t.(*types.Alias).Rhs(), name)
		return
	default:
		declared = d.literalDeclaration(name)
	}
	if d.seen[view] {
		return
	}
	d.seen[view] = true
	if structOf(t) == nil {
		d.visitContainer(t, declared)
		return
	}
	nested := Type{Type: t}
	for dir := range nested.Covers {
		nested.Covers[dir] = d.profile.Shape(schema.Direction(dir), view, 0).Form == schema.Struct
	}
	if nested.Covers == [2]bool{} {
		return
	}
	d.describeStruct(&nested)
	if d.hasFunctions && (asNamed(t) != nil || d.canWrite(t, declared)) {
		d.out.Nested = append(d.out.Nested, nested)
	}
}

// isOwn reports whether the job's input declares a type that is not generic.
func (d *describer) isOwn(name *types.TypeName) bool {
	generic, _ := name.Type().(interface{ TypeParams() *types.TypeParamList })
	return name.Pkg() == d.Package.Types && d.isInput(d.FileAt(name.Pos())) && (generic == nil || generic.TypeParams().Len() == 0)
}

// visitContainer is visit for a slice, an array, a map or a pointer.
func (d *describer) visitContainer(t types.Type, declared types.Object) {
	view, u := d.view(t), t.Underlying()
	if !schema.HasElem(view.Kind()) {
		return
	}
	// The engine has its own functions for slices of scalars, pointers and interfaces.
	elem := view.Elem().Kind()
	needsFunction := view.Kind() == reflect.Map ||
		view.Kind() == reflect.Slice && (!schema.IsScalar(elem) && elem != reflect.Pointer && elem != reflect.Interface || d.varies(elemOf(t)))
	if needsFunction && d.hasFunctions && !isGeneric(u) && d.canWrite(u, declared) && d.firstTime("container", typeID(u)) {
		d.out.Containers = append(d.out.Containers, u)
	}
	d.visit(elemOf(t), declared)
}
