package plan

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file refuses the fields that cannot be what their authors meant.

func (d *describer) failAt(field *types.Var, format string, args ...any) {
	d.fail(field.Pos(), "type %s, field %s: %s", d.owner.name.Name(), field.Name(), fmt.Sprintf(format, args...))
}

func (d *describer) checkOwnTags(t schema.Type, members *schema.Members) {
	if m := members.Err; m != nil {
		d.failAt(FieldPath(TypeOf(t), m.Index)[len(m.Index)-1], "%s", m.Problem)
	}
}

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
		d.failAt(field, "nocopy and intern apply to strings, and %s is not decoded as one; remove the option", d.show(field.Type()))
	}
}

// checkInvalid refuses a field of unknown type, unless that comes from C, which only the compiler knows.
func (d *describer) checkInvalid(field *types.Var) {
	usesCgo := func(declared types.Object) bool {
		file := d.FileAt(declared.Pos())
		return file != nil && file.UsesCgo
	}
	if usesCgo(field) || mentions(field.Type(), func(t types.Type) bool {
		named, ok := t.(interface{ Obj() *types.TypeName })
		return ok && usesCgo(named.Obj())
	}, nil) {
		return
	}
	cause, line := "the package does not compile", d.Fset.Position(field.Pos()).Line
	for _, problem := range d.Package.Problems {
		explains := d.Fset.Position(problem.Pos).Line == line || strings.HasPrefix(problem.Msg, "could not import")
		if explains && d.FileAt(problem.Pos) == d.FileAt(field.Pos()) {
			cause = strings.Join(strings.Fields(problem.Msg), " ")
		}
	}
	d.failAt(field, "its type is not known (%s); %s", cause, d.remedy(`mend that, or tag the field json:"-"`))
}

// checkEmbeddedFormat refuses a format on an embedded field whose methods are the struct's. Such a struct gets
// no code, so the tag would be passed over wherever the struct stands alone.
func (f *File) checkEmbeddedFormat(name *types.TypeName) {
	declared, t := structOf(name.Type()), f.view(name.Type())
	if declared == nil || t.Kind() != reflect.Struct || !f.profile.IsLeftToMethods(t) {
		return
	}
	if n := schema.FormatBehindMethods(t); n >= 0 {
		f.fail(declared.Field(n).Pos(), "type %s, field %s: a format cannot apply while the field's methods are those of the struct; give the field a name",
			name.Name(), declared.Field(n).Name())
	}
}
