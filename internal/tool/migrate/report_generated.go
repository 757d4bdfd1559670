package migrate

import (
	"fmt"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// This file reports how the new generated code behaves differently from the old.

// skipsNull matches the code by which easyjson up to v0.7.7 skips any member that is null.
var skipsNull = regexp.MustCompile(`in\.WantColon\(\)\s+if in\.IsNull\(\) \{\s+in\.Skip\(\)\s+in\.WantComma\(\)\s+continue`)

// generatorChanges are the differences that depend on the input or the values, so that the report cannot name a field for them.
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

// reportGenerated reports what differs between a target's old code and its new.
func (m *migration) reportGenerated(mod *module, t *target, outcome gen.Outcome, program *load.Program) {
	tool := t.Options.Compat
	m.differences.add(nowhere, "in all generated code: malformed input is an error, and invalid UTF-8 is decoded as U+FFFD; "+
		"floats, escapes and map order may be spelt differently, and what a MarshalJSON method returns is compacted")
	for _, text := range generatorChanges[tool] {
		m.differences.add(nowhere, "in code that %s generated: %s", tool, text)
	}
	report := func(field *types.Var, change string) {
		m.differences.add(m.original(program.Fset.Position(field.Pos())), "field %s: %s", field.Name(), change)
	}
	for _, f := range outcome.Fields {
		if change := changeIn(f, tool); change != "" {
			report(f.Var, change)
		}
	}
	if t.old == nil {
		return
	}
	m.notes.add(nowhere, "generated files are replaced, so a change that was made by hand inside one of their functions is lost; "+
		"to find such changes, run the old generator first and look at the diff")
	if skipsNull.Match(t.old.text) {
		m.differences.add(nowhere, "in code from easyjson v0.7.7 or older: null now clears a pointer, slice or interface, and satisfies required; "+
			`NaN and infinity are an error; an empty MarshalText result is "", and no longer null`)
	}
	pkg, generated := packageIn(program, t.Dir), m.parse(outcome.Path, outcome.Content).methods()
	for _, d := range mod.declarations(t.Dir, t.File, pkg.Name) {
		name, at := d.spec.Name.Name, d.at(d.spec.Pos())
		switch had, gets := t.old.covers(d), slices.Contains(outcome.Types, name); {
		case had && !gets:
			m.differences.add(at, "type %s had generated code, and gets none", name)
		case gets && !had:
			m.differences.add(at, "type %s had no generated code, and now follows %s", name, tool)
		case had: // a method may be lost if the old file was edited by hand
			for _, lost := range t.old.methodsOf[name] {
				if !slices.Contains(generated[name], lost) && lost != "UnmarshalJSONFFLexer" {
					m.differences.add(at, "type %s loses the method %s that %s gave it", name, lost, filepath.Base(t.old.path))
				}
			}
		}
	}
	compareFields(t.old.writtenFields(pkg.Types), outcome.Fields, report)
}

// compareFields checks each field that easyjson's code wrote against the new code. They differ if the
// old code was stale, or was made with other flags, or by a version that ignored an option.
func compareFields(old map[string]map[string]oldField, fields []plan.Field, report func(field *types.Var, change string)) {
	written := map[string][]string{} // the names of the fields in the new code, by struct
	for _, f := range fields {
		owner := f.Struct.String()
		written[owner] = append(written[owner], f.Var.Name())
		before, wasWritten := old[owner][f.Var.Name()]
		switch omits := f.Omit != 0; {
		case old[owner] == nil:
		case !wasWritten:
			report(f.Var, fmt.Sprintf("was left out, and is now written as %q", f.Key))
		case before.key != f.Key:
			report(f.Var, fmt.Sprintf("its key was %q, and is now %q", before.key, f.Key))
		case omits && before.condition == "":
			report(f.Var, "was always written, and is now left out when empty or zero")
		case !omits && before.condition != "" && before.condition != "true":
			report(f.Var, "was left out when empty or zero, and is now always written")
		}
	}
	for owner, oldFields := range old {
		for name, before := range oldFields {
			if !slices.Contains(written[owner], name) && (written[owner] != nil || before.tag.Skip) {
				report(before.Var, fmt.Sprintf("was written as %q, and is now left out", before.key))
			}
		}
	}
}

// elementTypes returns t, and the types that it holds through pointers, slices, arrays and maps.
func elementTypes(t types.Type) (all []types.Type) {
	for !slices.Contains(all, t) {
		all = append(all, t)
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			t = container.Elem()
		}
	}
	return all
}

// changeIn says how a field's JSON differs from what the old generator gave it, or returns "".
func changeIn(f plan.Field, tool string) string {
	t := f.Var.Type()
	for _, part := range elementTypes(t) {
		for _, name := range []string{"MarshalEasyJSON", "MarshalJSONBuf"} {
			if fn := differences.Method(part, name); fn != nil && oldType.MatchString(fn.Signature().Params().String()) {
				return "the " + name + " of " + part.String() + " is written for the old library, and is no longer called; its other methods or its fields are used"
			}
		}
	}
	if slices.ContainsFunc(elementTypes(t), differences.IsRaw) {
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
	case len(f.Index) == 1 && differences.EmbedsKey(f.Struct, f.Key):
		return "it shares its key with an embedded field; ffjson wrote neither, and now this one is written"
	}
	return ""
}

// oldType matches the full name of a type from one of the old generators' modules.
var oldType = regexp.MustCompile(`github\.com/(mailru/easyjson|pquerna/ffjson)/`)
