package plan

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// Some flags and tags imply an UnmarshalJSON method, because encoding/json would ignore them otherwise. But that package
// passes only bytes to such a method, so the settings of its Decoder, such as UseNumber, do not reach the type any more.
// This file finds the types that could lose data in that way, for which the user must choose.

// DecoderSettings has a place where the program calls each of these methods of encoding/json's Decoder.
// The position is invalid if it never does.
type DecoderSettings struct{ UseNumber, DisallowUnknownFields token.Position }

// Loss is a type that could lose data through an UnmarshalJSON method which no flag has asked for by name.
type Loss struct {
	// Message says what is lost, and names the flags to choose from.
	Message string
	// IsNew says that the type does not have the method yet.
	IsNew bool
}

// ImpliesUnmarshaler reports whether any type gets an UnmarshalJSON that the user has not asked for by name.
// -compat counts as asking, since the library's own generator wrote that method too.
func (f *File) ImpliesUnmarshaler() bool {
	o := f.Options
	return !o.StdMarshalers && !o.Stubs && o.Compat == "" &&
		slices.ContainsFunc(f.chosenTypes, func(c *chosenType) bool { return c.methods.Has(schema.UnmarshalJSON) })
}

// Losses returns the file's types that could lose data in a program with the given settings.
func (f *File) Losses(settings DecoderSettings) (all []Loss) {
	// Callers in other modules may call UseNumber too. If only a tag implies the method, the command line
	// gives no hint of it, so the user is asked even if this module has no such call.
	asksAlways := !f.Options.asksForStdMethods()
	numbers := newSearch(func(t schema.Type) bool {
		return isEmptyInterface(typeOf(t)) && (asksAlways || settings.UseNumber.IsValid()) || isTypeParam(typeOf(t)) && settings.UseNumber.IsValid()
	}, f.decodedParts)
	unknown := newSearch(f.dropsUnknownMembers, f.decodedParts)

	for _, c := range f.chosenTypes {
		var loss, remedy string
		switch t := f.view(c.typ); {
		case !c.methods.Has(schema.UnmarshalJSON):
			continue
		case numbers.reaches(t):
			holder := "its elements"
			if field, _ := f.findCause(numbers, t); field != nil {
				holder = "field " + field.Name()
			}
			loss = setting("UseNumber", settings.UseNumber) + ", so that large numbers in " + holder + " are rounded"
		case settings.DisallowUnknownFields.IsValid() && unknown.reaches(t):
			loss = setting("DisallowUnknownFields", settings.DisallowUnknownFields) + ", so that unknown members are dropped"
			remedy = ", or -disallow_unknown_fields to refuse those for every caller"
		default:
			continue
		}
		all = append(all, Loss{
			f.message(c.name.Pos(), "type %s: %s implies an UnmarshalJSON, which hides from it encoding/json's %s; pass -std_marshalers to accept that, "+
				"or -no_std_marshalers to let encoding/json ignore the flags and tags%s", c.name.Name(), f.causeOfMethods(c), loss, remedy),
			f.GeneratedMethod(c.typ, "UnmarshalJSON") == nil,
		})
	}
	return all
}

func setting(name string, at token.Position) string {
	if !at.IsValid() {
		return "Decoder." + name
	}
	return "Decoder." + name + " (" + Line(at) + ")"
}

// causeOfMethods names what has implied the standard methods of a type.
func (f *File) causeOfMethods(c *chosenType) string {
	if flags := f.Options.ForJSON().Arguments(); flags != nil {
		return flags[0]
	}
	_, cause := f.findCause(f.nonStandard, f.view(c.typ))
	return "a tag or method of " + f.typeName(cause)
}

// decodedParts returns the parts of t that a Decoder's settings would reach without generated code.
func (f *File) decodedParts(t schema.Type) []part {
	if hasUnmarshaler(t) {
		return nil
	}
	parts := f.partsByStructure(t)
	if members := f.membersOf(t); members.Unknown == schema.InFallback {
		field := fieldAt(t, members.UnknownIndex)
		parts = append(parts, part{f.view(field.Type()), field})
	}
	return parts
}

func hasUnmarshaler(t schema.Type) bool {
	return t.Methods().OnPointer.Has(schema.UnmarshalJSON | schema.UnmarshalText)
}

// dropsUnknownMembers reports whether t is a struct that neither keeps nor refuses unknown members.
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

// NoteImpliedMethods adds a note if types get MarshalJSON or UnmarshalJSON although no flag asks for them.
func (f *File) NoteImpliedMethods() {
	implied := slices.DeleteFunc(slices.Clone(f.chosenTypes), func(c *chosenType) bool { return !c.methods.Has(standardMethods) })
	if len(implied) == 0 || f.Options.asksForStdMethods() {
		return
	}
	name := implied[0].name
	f.note(name.Pos(), "%s will have MarshalJSON and UnmarshalJSON, since %s changes the JSON; "+
		"callers of encoding/json then lose UseNumber and DisallowUnknownFields there, and some speed; "+
		"pass -std_marshalers to accept that, or -no_std_marshalers", AndMore(name.Name(), len(implied)-1), f.causeOfMethods(implied[0]))
}
