package plan

import (
	"cmp"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// chosenType is a type that gets generated code.
type chosenType struct {
	file *File
	name *types.TypeName
	// typ is the type, instantiated with its own parameters if it has any.
	typ *types.Named
	// covers says, by [schema.Direction], whether the code applies.
	covers [2]bool
	// isLeftOut says, by direction, whether a flag or a directive is why it does not.
	isLeftOut [2]bool
	// nonStandard reports that the type's JSON differs from what encoding/json gives it.
	nonStandard bool
	// methods are the promotable methods that the type gets.
	methods schema.Methods
}

// choose finds the types that the job asks for.
func (f *File) choose() {
	var err error
	if f.constraint, err = f.Options.constraint(); err != nil {
		f.Errors = append(f.Errors, err.Error())
	}
	f.inheritConstraint()
	for _, file := range f.Package.Files {
		switch {
		case file.Generated:
		case f.isInput(file) && file.SyntaxError == nil:
			f.chooseFrom(file)
		case f.isInput(file):
			f.Errors = append(f.Errors, load.Relative(file.SyntaxError.Error())+"; "+f.advice("mend the syntax, then run briskjson again"))
		case file.SyntaxError != nil && !file.IsTest() && f.Input != "":
			f.Notes = append(f.Notes, load.Relative(file.SyntaxError.Error())+"; methods after that point may have been missed; "+f.advice("mend the syntax"))
		}
	}
}

// isInput reports whether the job asks for the types of a file.
func (f *File) isInput(file *load.File) bool {
	if f.Input != "" {
		return filepath.Base(file.Path) == f.Input
	}
	return !file.IsTest() && (f.Part == AllFiles || file.UsesCgo == (f.Part == WithCgo))
}

// inheritConstraint keeps the output out of every build that lacks its input.
func (f *File) inheritConstraint() {
	require := func(x constraint.Expr) {
		if !f.Implies(f.constraint, x) {
			f.constraint = load.And(f.constraint, x)
		}
	}
	for _, file := range f.Package.Files {
		if f.isInput(file) && f.Input != "" {
			require(file.Constraint)
		}
		if f.isInput(file) && file.UsesCgo && (f.Input != "" || f.Part == WithCgo) {
			require(load.Cgo)
		}
	}
}

func (f *File) chooseFrom(file *load.File) {
	for spec, d := range f.typeSpecs(file) {
		name, ok := f.Package.Types.Scope().Lookup(spec.Name.Name).(*types.TypeName)
		if !ok || !d.json && (!f.Options.All || name.IsAlias() || structOf(name.Type()) == nil) {
			continue
		}
		// What can be JSON depends on the options, so only the file that has a type's code may judge it.
		if f.hasCodeElsewhere(name) {
			continue
		}
		f.checkEmbeddedTag(name)
		switch pos, reason := f.obstacle(name, file); {
		case reason == "":
			f.add(name, d)
		case d.marksOnlyThis:
			f.fail(pos, "type %s%s", name.Name(), reason)
		default:
			f.note(pos, "skipped type %s%s", name.Name(), reason)
		}
	}
}

// MayChooseFrom reports whether the job would find a type in a file of another build, as far as its syntax tells.
func (f *File) MayChooseFrom(file *load.File) bool {
	isVisible := func(field *ast.Field) bool {
		return field.Names == nil || slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
	}
	for spec, d := range f.typeSpecs(file) {
		if s, ok := spec.Type.(*ast.StructType); d.json || ok && f.Options.All && slices.ContainsFunc(s.Fields.List, isVisible) {
			return true
		}
	}
	return false
}

// hasCodeElsewhere reports whether another generated file has the type's code, and will keep it.
func (f *File) hasCodeElsewhere(name *types.TypeName) bool {
	named, ok := name.Type().(*types.Named)
	if !ok || name.IsAlias() {
		return false
	}
	other := cmp.Or(f.GeneratedMethod(named, load.CodeMethod), f.OtherCode(name, f.constraint))
	if other == nil || other.Path == f.Output {
		return false
	}
	switch _, input, err := ParseRecord(other.Record); {
	case input == "." && f.Part == WithCgo && f.outputs[other.Path]:
		return false // this run takes the files that import "C" out of the package's other output
	case err == nil && input != "." && input != filepath.Base(f.FileAt(name.Pos()).Path):
		return false // the type has moved out of that file's input
	case f.Input != "":
		f.note(name.Pos(), "skipped type %s: %s has code for it already; delete one of the two generated files", name.Name(), filepath.Base(other.Path))
	}
	return true
}

// obstacle returns where and why a type cannot have generated code, as the rest of a message that starts with
// the name of the type. The reason is "" if the type can.
func (f *File) obstacle(name *types.TypeName, file *load.File) (token.Pos, string) {
	t := name.Type()
	switch t.Underlying().(type) {
	case *types.Struct, *types.Slice, *types.Array, *types.Map:
	default:
		return name.Pos(), ": only a struct, slice, array or map can have generated code; remove the directive"
	}
	if name.IsAlias() {
		return name.Pos(), ": an alias cannot have methods; put the directive on the type that it names"
	}
	if !f.Implies(f.constraint, file.Constraint) {
		return name.Pos(), ": its file is built only for " + file.Constraint.String() + "; run briskjson on that file by name"
	}
	if !f.isStable(t) && slices.ContainsFunc(f.variantsOf(name), cannotHaveMethods) {
		return name.Pos(), ": in another build it is a pointer or an interface, which cannot have methods; declare it for each build"
	}
	if own := f.ownMember(t, load.CodeMethod); own != nil {
		return own.Pos(), ": it has a member named BriskJSON, which generated code needs; rename that"
	}
	if pos := f.OtherMethod(name, load.CodeMethod, f.constraint); pos.IsValid() {
		return pos, ": it has a method named BriskJSON, which generated code needs; rename that"
	}
	if !f.unsupported.reaches(f.view(t)) {
		return name.Pos(), ""
	}
	field, bad := f.findCause(f.unsupported, f.view(t))
	if field == nil {
		return name.Pos(), ": JSON cannot represent " + f.typeName(bad) + "; give it marshaling methods, or remove the directive"
	}
	return field.Pos(), ", field " + field.Name() + ": JSON cannot represent " + f.typeName(bad) + `; tag the field json:"-"`
}

// add chooses a type, unless generated code would do nothing for it.
func (f *File) add(name *types.TypeName, d directives) {
	t := asNamed(name.Type())
	var params []types.Type
	for p := range t.TypeParams().TypeParams() {
		params = append(params, p)
	}
	if params != nil {
		instance, _ := types.Instantiate(nil, t, params, false) // only validation can fail
		t = asNamed(instance)
	}
	view, declared := f.view(t), f.ownMethods(t)
	c := &chosenType{file: f, name: name, typ: t, nonStandard: f.nonStandard.reaches(view)}
	c.isLeftOut = [...]bool{schema.Decoding: d.noDecoder || f.Options.NoDecoder, schema.Encoding: d.noEncoder || f.Options.NoEncoder}
	for dir := range c.covers {
		c.covers[dir] = !c.isLeftOut[dir] && f.profile.Covers(schema.Direction(dir), view, declared)
	}
	f.candidates = append(f.candidates, c)
	if c.covers == [2]bool{} {
		return
	}
	f.chooseMethods(c, declared)
	if !d.json && !c.nonStandard && c.methods == 0 && len(f.membersOf(view).Fields) == 0 {
		f.SkippedEmpty = true
		return
	}
	f.chosenTypes, f.chosen[name.Pos()] = append(f.chosenTypes, c), c
}
