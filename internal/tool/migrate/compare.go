package migrate

import (
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// skipsNull matches how easyjson up to v0.7.7 passes over any member that is null.
var skipsNull = regexp.MustCompile(`in\.WantColon\(\)\s+if in\.IsNull\(\) \{\s+in\.Skip\(\)\s+in\.WantComma\(\)\s+continue`)

var methodLine = regexp.MustCompile(`(?m)^func \(\S+ \*?([^ )]+)\) (\w+)`)

// generatorChanges depend on the input or the values, so no field is to blame for them.
var generatorChanges = map[string][]string{
	easyjson: {
		"after a value of the wrong type or out of range, its field is untouched and later fields are decoded; errors have other wording and offsets",
		"the elements of an array that the input lacks are now zeroed; an array of numbers is now read into bytes",
		"a nil embedded pointer is skipped and a nil pointer in an interface is null, where they panicked",
		"nesting beyond 10,000 is an error, and so is a hand-written MarshalEasyJSON that writes no JSON",
	},
	ffjson: {
		"errors are those of encoding/json; after a value of the wrong type, later fields are decoded",
		"text after the value, nesting beyond 10,000, NaN, infinity and an invalid MarshalJSON result are errors",
		"null as the whole input, integer map keys, a lone surrogate and an array of numbers into bytes are no longer errors",
	},
}

// runtimeChanges are by the import path of the package that hand-written code uses.
var runtimeChanges = map[string]string{
	easyjsonModule:             "UnknownFieldsProxy copies its members, and writes them in the order of their keys",
	easyjsonModule + "/jlexer": "malformed input is an error; a method must not keep its Lexer after it returns, since those are pooled",
	easyjsonModule + "/jwriter": "NilSliceAsEmpty and NilMapAsEmpty now reach []byte and the contents of any; DumpTo writes nothing after an error; " +
		"a method must not keep its Writer, nor a caller Buffer.Buf after BuildBytes, since those are pooled",
	ffjsonModule + "/ffjson": "Marshal writes a nil pointer with a hand-written MarshalJSON as null, and does not call the method",
}

// compare reports what differs between a target's old code and its new.
func (m *migration) compare(mod *module, t *target, outcome gen.Outcome, program *load.Program) {
	everywhere := func(text string) { m.differences.add(token.Position{}, "%s", text) }
	everywhere("in all generated code: malformed input is an error, and invalid UTF-8 is decoded as U+FFFD; " +
		"floats, escapes and map order may be spelt differently, and what a MarshalJSON method returns is compacted")
	for _, text := range generatorChanges[t.Options.Compat] {
		everywhere("in code that " + t.Options.Compat + " generated: " + text)
	}
	for _, f := range outcome.Fields {
		if reason := changeIn(f, t.Options.Compat); reason != "" {
			m.differences.add(m.original(program.Fset.Position(f.Var.Pos())), "field %s: %s", f.Var.Name(), reason)
		}
	}
	if t.old == nil {
		return
	}
	m.notes.add(token.Position{}, "generated files are replaced, so a change that was made by hand inside one of their functions is lost; "+
		"to find such changes, run the old generator first and look at the diff")
	if skipsNull.Match(t.old.text) {
		everywhere("in code from easyjson v0.7.7 or older: null now clears a pointer, slice or interface, and satisfies required; " +
			"NaN and infinity are an error; an empty MarshalText result is \"\", and no longer null")
	}
	pkg, generated := packageIn(program, t.Dir), map[[2]string]bool{}
	for _, match := range methodLine.FindAllStringSubmatch(string(outcome.Content), -1) {
		generated[[2]string(match[1:])] = true
	}
	for _, d := range mod.declarations(t.Dir, t.File, pkg.Name) {
		name := d.spec.Name.Name
		switch had, gets := t.old.covers(d), slices.Contains(outcome.Types, name); {
		case had && !gets:
			m.differences.add(d.source.at(d.spec.Pos()), "type %s had generated code, and gets none", name)
		case gets && !had:
			m.differences.add(d.source.at(d.spec.Pos()), "type %s had no generated code, and now follows %s", name, t.Options.Compat)
		case had: // a method may be lost if the old file was edited by hand
			for _, lost := range t.old.methods[name] {
				if !generated[[2]string{name, lost}] && lost != "UnmarshalJSONFFLexer" {
					m.differences.add(d.source.at(d.spec.Pos()), "type %s loses the method %s that %s gave it", name, lost, filepath.Base(t.old.path))
				}
			}
		}
	}
	m.compareMembers(t.old, outcome, pkg, program.Fset)
}

// compareMembers checks each key that easyjson's code wrote against the new code. They differ
// if the old code was stale, or made with other flags or by a version that ignored an option.
func (m *migration) compareMembers(old *oldFile, outcome gen.Outcome, pkg *load.Package, fset *token.FileSet) {
	type place struct{ owner, field string }
	was, hadEncoder := map[place]evidence{}, map[string]bool{}
	for _, e := range old.encoders {
		if owner := old.structOf(e, pkg); owner != nil {
			hadEncoder[owner.String()] = true
		}
	}
	for _, e := range old.evidence(pkg) {
		was[place{e.owner.String(), e.name}] = e
	}
	report := func(field *types.Var, format string, args ...any) {
		m.differences.add(m.original(fset.Position(field.Pos())), "field %s: "+format, append([]any{field.Name()}, args...)...)
	}
	kept, hasEncoder := map[place]bool{}, map[string]bool{}
	for _, f := range outcome.Fields {
		at := place{f.Struct.String(), f.Var.Name()}
		before, ok := was[at]
		kept[at], hasEncoder[at.owner] = true, true
		switch omits := f.Omit != 0; {
		case !hadEncoder[at.owner]:
		case !ok:
			report(f.Var, "was left out, and is now written as %q", f.Key)
		case before.key != f.Key:
			report(f.Var, "its key was %q, and is now %q", before.key, f.Key)
		case omits && before.condition == "":
			report(f.Var, "was always written, and is now left out when empty or zero")
		case !omits && before.condition != "" && before.condition != "true":
			report(f.Var, "was left out when empty or zero, and is now always written")
		}
	}
	for at, before := range was {
		if !kept[at] && (hasEncoder[at.owner] || before.tag.Skip) {
			report(before.field, "was written as %q, and is now left out", before.key)
		}
	}
}

// layers returns t, and the types that it holds through pointers, slices, arrays and maps.
func layers(t types.Type) (all []types.Type) {
	for !slices.Contains(all, t) {
		all = append(all, t)
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			t = container.Elem()
		}
	}
	return all
}

// changeIn says how a field's JSON differs from a generator's, or returns "".
func changeIn(f plan.Field, tool string) string {
	t := f.Var.Type()
	for _, part := range layers(t) {
		for _, name := range []string{"MarshalEasyJSON", "MarshalJSONBuf"} {
			if fn := differences.Method(part, name); fn != nil && takesOldType(fn) {
				return "the " + name + " of " + part.String() + " is written for the old library, and is no longer called; its other methods or its fields are used"
			}
		}
	}
	if slices.ContainsFunc(layers(t), differences.IsRaw) {
		return differences.RawChange
	}
	if tool != ffjson {
		return ""
	}
	table, isMap := t.Underlying().(*types.Map)
	switch {
	case f.Quoted && differences.IsKind(t, types.IsBoolean|types.IsNumeric) && differences.Method(t, "MarshalJSON") != nil:
		return "the string option no longer puts quotes around the result of MarshalJSON"
	case f.Quoted && isMap && differences.IsKind(table.Elem(), types.IsString):
		return "the string option no longer quotes the map's strings twice"
	case len(f.Index) == 1 && embedsKey(f.Struct, f.Key):
		return "it shares its key with an embedded field; ffjson wrote neither, and now this one is written"
	}
	return ""
}

var oldType = regexp.MustCompile(`github\.com/(mailru/easyjson|pquerna/ffjson)/`)

func takesOldType(fn *types.Func) bool { return oldType.MatchString(fn.Signature().Params().String()) }

// embedsKey reports whether a struct embedded in t has a field with the key.
func embedsKey(t types.Type, key string) bool {
	outer, _ := t.Underlying().(*types.Struct)
	for i := range outer.NumFields() {
		held := layers(outer.Field(i).Type())
		inner, ok := held[len(held)-1].Underlying().(*types.Struct)
		if tag := schema.ParseTag(reflect.StructTag(outer.Tag(i)), false); !ok || !outer.Field(i).Embedded() || tag.Skip || tag.Name != "" {
			continue
		}
		for j := range inner.NumFields() {
			tag := schema.ParseTag(reflect.StructTag(inner.Tag(j)), false)
			if f := inner.Field(j); f.Exported() && !tag.Skip && (tag.Name == key || tag.Name == "" && f.Name() == key) {
				return true
			}
		}
	}
	return false
}
