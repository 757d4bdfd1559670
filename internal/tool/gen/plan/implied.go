package plan

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// Package encoding/json gives an UnmarshalJSON nothing but bytes, so the settings of its Decoder end there.
// Without that method it ignores our flags and tags. This file finds the types for which the user must choose.

// DecoderSettings are places where a program calls these methods of encoding/json's Decoder, if it does.
type DecoderSettings struct{ UseNumber, DisallowUnknownFields token.Position }

// Loss is a type whose data an UnmarshalJSON would lose, although no flag has asked for that method by name.
type Loss struct {
	// Message says what is lost, and names the flags to choose from.
	Message string
	// IsNew says that the type does not have the method yet.
	IsNew bool
}

// ImpliesUnmarshaler reports whether any type gets an UnmarshalJSON that the user has not chosen.
// With -compat the library's own generator has written one too.
func (f *File) ImpliesUnmarshaler() bool {
	o := f.Job.Options
	return !o.StdMarshalers && !o.Stubs && o.Compat == "" &&
		slices.ContainsFunc(f.choices, func(c *choice) bool { return c.methods.Has(schema.UnmarshalJSON) })
}

// Losses returns those of the file's types in a program with the given settings.
func (f *File) Losses(settings DecoderSettings) (all []Loss) {
	// Callers in other modules may use UseNumber too. That is reason enough to ask if only a tag has brought
	// the method, since the command line then says nothing of it.
	asksAlways := !f.Job.Options.asksForStdMethods()
	numbers := newReach(func(t schema.Type) bool {
		return isEmptyInterface(TypeOf(t)) && (asksAlways || settings.UseNumber.IsValid()) || isTypeParam(TypeOf(t)) && settings.UseNumber.IsValid()
	}, f.decodedParts)
	unknown := newReach(f.dropsUnknownMembers, f.decodedParts)

	for _, c := range f.choices {
		var loss, remedy string
		switch t := f.view(c.typ); {
		case !c.methods.Has(schema.UnmarshalJSON):
			continue
		case numbers.from(t):
			holder := "its elements"
			if field, _ := f.culprit(numbers, t); field != nil {
				holder = "field " + field.Name()
			}
			loss = setting("UseNumber", settings.UseNumber) + ", so that large numbers in " + holder + " are rounded"
		case settings.DisallowUnknownFields.IsValid() && unknown.from(t):
			loss = setting("DisallowUnknownFields", settings.DisallowUnknownFields) + ", so that unknown members are dropped"
			remedy = ", or -disallow_unknown_fields to refuse those for every caller"
		default:
			continue
		}
		all = append(all, Loss{
			f.message(c.name.Pos(), "type %s: %s implies an UnmarshalJSON, which hides from it encoding/json's %s; pass -std_marshalers to accept that, "+
				"or -no_std_marshalers to let encoding/json ignore the flags and tags%s", c.name.Name(), f.causeOfMethods(c), loss, remedy),
			f.GeneratedMethod(asNamed(c.typ), "UnmarshalJSON") == nil,
		})
	}
	return all
}

func setting(name string, at token.Position) string {
	if !at.IsValid() {
		return "Decoder." + name
	}
	return fmt.Sprintf("Decoder.%s (%s:%d)", name, load.Relative(at.Filename), at.Line)
}

// causeOfMethods names what has implied the standard methods of a type.
func (f *File) causeOfMethods(c *choice) string {
	if flags := f.Job.Options.ForJSON().Arguments(); flags != nil {
		return flags[0]
	}
	_, cause := f.culprit(f.changed, f.view(c.typ))
	return "a tag or method of " + f.show(cause)
}

// decodedParts returns the parts of a t that a Decoder's settings would reach, were nothing generated.
func (f *File) decodedParts(t schema.Type) []part {
	if hasUnmarshaler(t) {
		return nil
	}
	parts := f.partsByStructure(t)
	if members := f.membersOf(t); members.Unknown == schema.InFallback {
		parts = append(parts, part{schema.DeclaredPath(t, members.UnknownIndex)[len(members.UnknownIndex)-1].Type, members.UnknownIndex})
	}
	return parts
}

func hasUnmarshaler(t schema.Type) bool {
	return t.Methods().OnPointer.Has(schema.UnmarshalJSON | schema.UnmarshalText)
}

// dropsUnknownMembers reports whether t is a struct that neither keeps nor refuses them.
func (f *File) dropsUnknownMembers(t schema.Type) bool {
	profile := f.profile
	if code := t.Code(); code != nil {
		profile = code.Profile
	}
	return t.Kind() == reflect.Struct && !hasUnmarshaler(t) && !profile.DisallowUnknownFields && f.membersOf(t).Unknown == 0
}

func isEmptyInterface(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	return ok && !isTypeParam(t) && methods.NumMethods() == 0
}

// NoteImpliedMethods tells of the standard methods that no flag has asked for.
func (f *File) NoteImpliedMethods() {
	implied := slices.DeleteFunc(slices.Clone(f.choices), func(c *choice) bool { return !c.methods.Has(standardMethods) })
	if len(implied) == 0 || f.Job.Options.asksForStdMethods() {
		return
	}
	name := implied[0].name
	f.note(name.Pos(), "%s will have MarshalJSON and UnmarshalJSON, since %s changes the JSON; "+
		"callers of encoding/json then lose UseNumber and DisallowUnknownFields there, and some speed; "+
		"pass -std_marshalers to accept that, or -no_std_marshalers", AndMore(name.Name(), len(implied)-1), f.causeOfMethods(implied[0]))
}
