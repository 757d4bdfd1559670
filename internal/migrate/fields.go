package migrate

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has what changes for the users of the libraries that need no generated code.

// generalChanges are those that no one field or call is to blame for.
var generalChanges = map[string]string{
	segmentio: "a marshaler's error is now wrapped in a *json.MarshalerError, and InputOffset no longer counts the space after a value",
	goccy:     "errors now have the types and the wording of encoding/json",
	jsoniter: `\b, \f and 1e-7 are spelt so, and no longer \u0008, \u000c and 1e-07; invalid UTF-8 is decoded as U+FFFD; ` +
		"a MarshalJSON with a pointer receiver is not called for a value that has no address; " + oddKeys,
	sonic: `\b and \f are spelt so, and no longer \u0008 and \u000c; ` + oddKeys,
}

const oddKeys = "a map with keys of type bool, float or any may be refused; errors are those of encoding/json"

// A field is one that JSON reaches, with the struct that declares it.
type field struct {
	*types.Var
	tag   schema.Tag
	owner *types.Struct
}

// fieldChanges say how a field's JSON differs from a library's, or return "".
var fieldChanges = map[string]func(field) string{segmentio: changeFromSegmentio, jsoniter: changeFromJsoniter, sonic: changeOfKeys}

// compareFields reports the fields that a library treats in a way of its own. Any struct
// may reach it, so all those of the named packages are examined.
func (m *migration) compareFields(mod *module) error {
	var changes []func(field) string
	for _, library := range libraries {
		if mod.left[library] && generalChanges[library] != "" {
			m.differences.add(token.Position{}, "in all that used %s: %s", library, generalChanges[library])
		}
		if mod.left[library] && fieldChanges[library] != nil {
			changes = append(changes, fieldChanges[library])
		}
	}
	if changes == nil {
		return nil
	}
	dirs := slices.DeleteFunc(slices.Sorted(maps.Keys(mod.packages)), func(dir string) bool { return len(mod.packages[dir]) == 0 })
	program, err := load.Load(m.config(""), mod.dir, dirs...)
	if err != nil {
		return err
	}
	for _, pkg := range program.Roots {
		for _, s := range pkg.Structs {
			for _, f := range fieldsOf(s.Type.Underlying()) {
				for _, change := range changes {
					if reason := change(f); reason != "" {
						m.differences.add(m.original(program.Fset.Position(f.Pos())), "field %s: %s", f.Name(), reason)
					}
				}
			}
		}
	}
	return nil
}

func fieldsOf(t types.Type) (all []field) {
	s, _ := t.(*types.Struct)
	for i := range s.NumFields() {
		if f := (field{s.Field(i), schema.ParseTag(reflect.StructTag(s.Tag(i)), false), s}); f.Exported() && !f.tag.Skip {
			all = append(all, f)
		}
	}
	return all
}

func (f field) key() string { return cmp.Or(f.tag.Name, f.Name()) }

// rivals returns the other fields of its struct that have the same key.
func (f field) rivals() []field {
	return slices.DeleteFunc(fieldsOf(f.owner), func(other field) bool { return other.Var == f.Var || other.key() != f.key() })
}

const rawChange = "raw JSON was copied as it is; it is now compacted, with <, > and & escaped, so a signature over its bytes no longer holds"

func isRaw(t types.Type) bool {
	name := types.Unalias(t).String()
	return strings.HasSuffix(name, "json.RawMessage") || name == "encoding/json/jsontext.Value"
}

// changeFromBoth has what segmentio and jsoniter do alike.
func changeFromBoth(f field, library string) string {
	pointer, isPointer := f.Type().Underlying().(*types.Pointer)
	switch {
	case f.tag.OmitZero:
		return library + " ignored omitzero; a zero value is now left out"
	case f.tag.Quoted && !f.tag.OmitEmpty && isPointer && isKind(pointer.Elem(), types.IsNumeric|types.IsBoolean):
		return `a nil pointer was written as "null" in quotes, and is now null`
	}
	return ""
}

func changeFromJsoniter(f field) string {
	switch {
	case slices.ContainsFunc(layers(f.Type()), isRaw):
		return rawChange
	case f.tag.Name == "" && slices.ContainsFunc(f.rivals(), func(other field) bool { return other.tag.Name != "" }):
		return "another field's tag names its key; jsoniter wrote this one, and now the other is written"
	}
	return cmp.Or(changeOfKeys(f), changeFromBoth(f, jsoniter))
}

// changeOfKeys finds the maps that only sonic and jsoniter can write.
func changeOfKeys(f field) string {
	for _, part := range layers(f.Type()) {
		table, isMap := part.Underlying().(*types.Map)
		if isMap && !isKind(table.Key(), types.IsString|types.IsInteger) && method(table.Key(), "MarshalText") == nil {
			return "encoding/json may refuse a map with keys of type " + table.Key().String()
		}
	}
	return ""
}

func changeFromSegmentio(f field) string {
	switch {
	case len(f.rivals()) > 0:
		return "it shares its key with another field; segmentio wrote both, and now only one that alone is tagged with the key is written"
	case f.tag.OmitEmpty && types.IsInterface(f.Type()) && !f.tag.OmitZero:
		return "a nil pointer or map in this interface was left out, and is now written as null"
	}
	isDuration := func(t types.Type) bool { return types.Unalias(t).String() == "time.Duration" }
	for _, part := range layers(f.Type()) {
		table, isMap := part.Underlying().(*types.Map)
		switch {
		case f.tag.OmitZero:
		case isMap && isDuration(table.Key()), f.tag.Quoted && isDuration(part):
			return "a duration that segmentio quoted twice is now written in nanoseconds"
		case isMap && isKind(table.Key(), types.IsString) && method(table.Key(), "MarshalText") != nil:
			return "a map key of string kind now follows encoding/json, which may pass over its MarshalText"
		}
	}
	return changeFromBoth(f, segmentio)
}
