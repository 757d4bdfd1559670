package migrate

import (
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/briskjson/briskjson/internal/gen"
	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/gen/plan"
	"github.com/briskjson/briskjson/internal/schema"
)

// skipsNull matches how easyjson up to v0.7.7 passes over any member that is null.
var skipsNull = regexp.MustCompile(`in\.WantColon\(\)\s+if in\.IsNull\(\) \{\s+in\.Skip\(\)\s+in\.WantComma\(\)\s+continue`)

var methodLine = regexp.MustCompile(`(?m)^func \(\S+ \*?([^ )]+)\) (\w+)`)

// compare reports what differs between a target's old code and its new.
func (m *migration) compare(mod *module, t *target, outcome gen.Outcome, program *load.Program) {
	everywhere := func(text string) { m.differences.add(token.Position{}, "%s", text) }
	everywhere("in all generated code: malformed input is an error, and invalid UTF-8 is decoded as U+FFFD; " +
		"floats, escapes and map order may be spelt differently, and what a MarshalJSON method returns is compacted")
	if t.Options.Compat == ffjson {
		everywhere("in code that ffjson generated: errors are those of encoding/json")
		everywhere("in ffjson.Marshal: a nil pointer with a hand-written MarshalJSON is null, and the method is not called")
	}
	for _, f := range outcome.Fields {
		if reason := changeIn(f, t.Options.Compat); reason != "" {
			m.differences.add(m.original(program.Fset.Position(f.Var.Pos())), "field %s: %s", f.Var.Name(), reason)
		}
	}
	if t.old == nil {
		return
	}
	if skipsNull.Match(t.old.text) {
		everywhere("in code from easyjson v0.7.7 or older: null now clears a pointer, slice or interface, and satisfies required")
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

// method returns the method of a t or a *t, or nil.
func method(t types.Type, name string) *types.Func {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	fn, _ := object.(*types.Func)
	return fn
}

func isKind(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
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
			if fn := method(part, name); fn != nil && takesOldType(fn) {
				return "the " + name + " of " + part.String() + " is written for the old library, and is no longer called; its other methods or its fields are used"
			}
		}
	}
	if slices.ContainsFunc(layers(t), isRaw) {
		return rawChange
	}
	if tool != ffjson {
		return ""
	}
	table, isMap := t.Underlying().(*types.Map)
	switch {
	case f.Quoted && isKind(t, types.IsBoolean|types.IsNumeric) && method(t, "MarshalJSON") != nil:
		return "the string option no longer puts quotes around the result of MarshalJSON"
	case f.Quoted && isMap && isKind(table.Elem(), types.IsString):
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
