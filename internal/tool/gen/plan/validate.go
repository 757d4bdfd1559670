package plan

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file reports the fields whose tags or types are mistakes.

func (d *describer) failAt(field *types.Var, format string, args ...any) {
	d.fail(field.Pos(), "type %s, field %s: %s", d.root.name.Name(), field.Name(), fmt.Sprintf(format, args...))
}

// checkMember reports a field whose type is unknown, or whose nocopy or intern option cannot apply.
func (d *describer) checkMember(member schema.Field, field *types.Var, isDecoded bool) {
	noCopy, intern := member.Use.Has(schema.NoCopy), member.Use.Has(schema.Intern)
	switch applies := d.profile.LeadsToString(member.Type); {
	case isInvalid(field.Type()):
		d.checkInvalid(field)
	case !isDecoded, !noCopy && !intern:
	case d.profile.IsLibrary() && (!applies || member.Quoted): // the libraries ignore the options there
	case noCopy && intern:
		d.failAt(field, "nocopy and intern exclude each other; remove one")
	case member.Quoted:
		d.failAt(field, "nocopy and intern cannot be combined with the string option; remove one")
	case !applies:
		d.failAt(field, "nocopy and intern apply to strings, and %s is not decoded as one; remove the option", d.typeName(field.Type()))
	}
}

// checkInvalid refuses a field of unknown type, unless that comes from C, which only the compiler knows.
func (d *describer) checkInvalid(field *types.Var) {
	usesCgo := func(declared types.Object) bool {
		file := d.FileAt(declared.Pos())
		return file != nil && file.UsesCgo
	}
	if usesCgo(field) || mentions(field.Type(), func(t types.Type) bool { return nameOf(t) != nil && usesCgo(nameOf(t)) }) {
		return
	}
	cause, line := "the package does not compile", d.Fset.Position(field.Pos()).Line
	for _, problem := range d.Package.TypeErrors {
		explains := d.Fset.Position(problem.Pos).Line == line || strings.HasPrefix(problem.Msg, "could not import")
		if explains && d.FileAt(problem.Pos) == d.FileAt(field.Pos()) {
			cause = strings.Join(strings.Fields(problem.Msg), " ")
		}
	}
	d.failAt(field, "its type is not known (%s); %s", cause, d.advice(`mend that, or tag the field json:"-"`))
}

// checkEmbeddedTag reports a format or an access on an embedded field whose marshalers the struct inherits. Such a struct
// gets no code, so the tag would be ignored wherever the struct is not inside another.
func (f *File) checkEmbeddedTag(name *types.TypeName) {
	declared, t := structOf(name.Type()), f.view(name.Type())
	if declared == nil || !f.profile.IsLeftToMethods(t) {
		return
	}
	if n := schema.TagBehindMethods(t); n >= 0 {
		f.fail(declared.Field(n).Pos(), "type %s, field %s: its briskjson tag cannot apply while the field's methods are those of the struct; give the field a name",
			name.Name(), declared.Field(n).Name())
	}
}
