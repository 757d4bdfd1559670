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

// choice is a type that gets code.
type choice struct {
	file *File
	name *types.TypeName
	// typ is the type, instantiated with its own parameters if it has any.
	typ    types.Type
	covers [2]bool
	// changed says that its JSON is not that of encoding/json.
	changed bool
	// methods are those of promotable that it gets.
	methods schema.Methods
}

// choose finds the types that the job asks for.
func (f *File) choose() {
	var err error
	if f.constraint, err = f.Job.Options.constraint(); err != nil {
		f.Errors = append(f.Errors, err.Error())
	}
	f.inheritConstraint()
	for _, file := range f.Package.Files {
		switch {
		case file.Generated:
		case f.isInput(file):
			f.chooseFrom(file)
		case file.SyntaxError != nil && !file.IsTest() && f.Job.File != "":
			f.Notes = append(f.Notes, load.Relative(file.SyntaxError.Error())+"; methods after that point may have been missed; "+f.remedy("mend the syntax"))
		}
	}
}

// isInput reports whether the job asks for the types of a file.
func (f *File) isInput(file *load.File) bool {
	if f.Job.File != "" {
		return filepath.Base(file.Path) == f.Job.File
	}
	return !file.IsTest() && (f.Job.Part == AllFiles || file.UsesCgo == (f.Job.Part == WithCgo))
}

// inheritConstraint keeps the output out of every build that lacks its input.
func (f *File) inheritConstraint() {
	var needs []constraint.Expr
	for _, file := range f.Package.Files {
		if f.Job.File != "" && f.isInput(file) {
			needs = append(needs, file.Constraint)
		}
		if f.isInput(file) && file.UsesCgo && (f.Job.File != "" || f.Job.Part == WithCgo) {
			needs = append(needs, load.Cgo)
		}
	}
	for _, need := range needs {
		if !f.Implies(f.constraint, need) {
			f.constraint = load.And(f.constraint, need)
		}
	}
}

func (f *File) chooseFrom(file *load.File) {
	if file.SyntaxError != nil {
		f.Errors = append(f.Errors, load.Relative(file.SyntaxError.Error())+"; "+f.remedy("mend the syntax, then run briskjson again"))
		return
	}
	for _, decl := range file.Syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			continue
		}
		for _, spec := range group.Specs {
			spec, _ := spec.(*ast.TypeSpec)
			name, _ := f.Package.Types.Scope().Lookup(spec.Name.Name).(*types.TypeName)
			d := f.readDirectives(group.Doc, spec.Doc)
			if name == nil || d.skip || !d.json && (!f.Job.Options.All || name.IsAlias() || structOf(name.Type()) == nil) {
				continue
			}
			// What can be JSON depends on the options, so only the type's own file may judge it.
			if f.isTaken(name) {
				continue
			}
			f.checkEmbeddedFormat(name)
			// A directive above a whole group passes over what it cannot apply to.
			insist := d.json && (len(group.Specs) == 1 || f.readDirectives(spec.Doc).json)
			if pos, reason := f.unfit(name, file); reason == "" {
				f.add(name, d)
			} else if insist {
				f.fail(pos, "type %s%s", name.Name(), reason)
			} else {
				f.note(pos, "skipped type %s%s", name.Name(), reason)
			}
		}
	}
}

// MayChooseFrom reports whether the job would find a type in a file of another build, as far as its syntax tells.
func (f *File) MayChooseFrom(file *load.File) bool {
	for _, decl := range file.Syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			continue
		}
		for _, spec := range group.Specs {
			spec, _ := spec.(*ast.TypeSpec)
			s, isStruct := spec.Type.(*ast.StructType)
			hasFields := isStruct && slices.ContainsFunc(s.Fields.List, func(field *ast.Field) bool {
				return field.Names == nil || slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
			})
			if d := f.readDirectives(group.Doc, spec.Doc); !d.skip && (d.json || f.Job.Options.All && hasFields) {
				return true
			}
		}
	}
	return false
}

// isTaken reports whether another generated file has the type's code.
func (f *File) isTaken(name *types.TypeName) bool {
	if name.IsAlias() || asNamed(name.Type()) == nil {
		return false
	}
	other := cmp.Or(f.GeneratedMethod(asNamed(name.Type()), "BriskJSON"), f.OtherCode(f.Package, name.Name(), f.constraint))
	taken := other != nil && f.keepsOwner(other, name)
	if taken && f.Job.File != "" {
		f.note(name.Pos(), "skipped type %s: %s has code for it already; delete one of the two generated files", name.Name(), filepath.Base(other.Path))
	}
	return taken
}

// unfit says where and why a type cannot get methods, with the remedy, or returns "".
func (f *File) unfit(name *types.TypeName, file *load.File) (token.Pos, string) {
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
	if !f.isStable(t) && slices.ContainsFunc(f.variantsOf(name), refusesMethods) {
		return name.Pos(), ": in another build it is a pointer or an interface, which cannot have methods; declare it for each build"
	}
	if own, _ := f.ownMember(t, "BriskJSON"); own != nil {
		return own.Pos(), ": it has a member named BriskJSON, which generated code needs; rename that"
	}
	if pos := f.OtherMethod(f.Package, name.Name(), "BriskJSON", f.constraint); pos.IsValid() {
		return pos, ": it has a method named BriskJSON, which generated code needs; rename that"
	}
	if !f.impossible.from(f.view(t)) {
		return name.Pos(), ""
	}
	field, bad := f.culprit(f.impossible, f.view(t))
	if field == nil {
		return name.Pos(), ": JSON cannot represent " + f.show(bad) + "; give it marshaling methods, or remove the directive"
	}
	return field.Pos(), ", field " + field.Name() + ": JSON cannot represent " + f.show(bad) + `; tag the field json:"-"`
}

// keepsOwner reports whether another generated file will still have code for a type
// when it is made again, as it will not if the type has moved to another source file.
func (f *File) keepsOwner(other *load.File, name *types.TypeName) bool {
	_, input, err := ParseRecord(other.Record)
	if input == "." && f.Job.Part == WithCgo && f.rewrites[other.Path] {
		return false // the package's other output leaves out the files that import "C"
	}
	inputs := []string{".", filepath.Base(f.FileAt(name.Pos()).Path)}
	return other.Path != f.Job.Output && (err != nil || slices.Contains(inputs, input))
}

func (f *File) add(name *types.TypeName, d directives) {
	t := name.Type()
	var params []types.Type
	for p := range asNamed(t).TypeParams().TypeParams() {
		params = append(params, p)
	}
	if params != nil {
		t, _ = types.Instantiate(nil, t, params, false) // only validation can fail
	}
	options, declared := f.Job.Options, f.declares(t)
	c := &choice{file: f, name: name, typ: t, changed: f.changed.from(f.view(t))}
	c.covers = [2]bool{
		schema.Decoding: !d.noDecoder && !options.NoDecoder && f.profile.Covers(schema.Decoding, f.view(t), declared),
		schema.Encoding: !d.noEncoder && !options.NoEncoder && f.profile.Covers(schema.Encoding, f.view(t), declared),
	}
	if c.covers == [2]bool{} {
		return
	}
	f.chooseMethods(c, declared)
	if !d.json && !c.changed && c.methods == 0 && len(f.membersOf(f.view(t)).Fields) == 0 {
		f.PassedOver = true
		return
	}
	f.choices, f.chosen[name.Pos()] = append(f.choices, c), c
}
