package migrate

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// inferTargets returns what makes an old file that no go:generate line accounts for.
func (mod *module) inferTargets(old *oldFile) (targets []*target) {
	dir := filepath.Dir(old.path)
	var files []string
	for _, d := range mod.declarations(dir, "", old.syntax.Name.Name) {
		if name := filepath.Base(d.source.path); old.covers(d) && !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	alone := !slices.ContainsFunc(mod.old, func(other *oldFile) bool { return other != old && filepath.Dir(other.path) == dir })
	if len(files) > 1 && alone {
		files = []string{""}
	}
	for _, file := range files {
		t := &target{Target: gen.Target{Options: old.options, Dir: dir, File: file}, old: old, inferred: true}
		// A name that the user chose is kept, as it is in a go:generate line.
		if len(files) == 1 && !strings.HasSuffix(old.path, "_"+old.tool+".go") {
			t.Output = old.path
		}
		targets = append(targets, t)
	}
	return targets
}

// completeTarget finds the options of an inferred target that depend on its types, and records them in a go:generate line.
func (m *migration) completeTarget(t *target, declared []declaration, pkg *load.Package) {
	fields := t.old.evidence(pkg)
	inferOmission(&t.Options, fields)
	if !inferKeys(&t.Options, fields) {
		m.notes.add(inFile(t.old.path), "its keys fit both -snake_case and -lower_camel_case; the first was taken, which matters for fields added later")
	}

	m.selectAsBefore(t, declared, pkg)

	line, input := gogenerate.Prefix+" go run "+ourCommand+" ", t.File
	if t.Output != "" {
		line += "-output_filename " + quoteWord(filepath.Base(t.Output)) + " "
	}
	if input == "" {
		input = "."
	}
	line += t.Options.Record(input)
	home := declared[slices.IndexFunc(declared, t.old.covers)].source
	if ast.IsGenerated(home.syntax) { // the other tool's next run would erase the line
		m.addToOwnFile(t.Dir, pkg.Name, line)
		return
	}
	gap := "\n"
	if !strings.HasSuffix(string(home.text), "\n") {
		gap = "\n\n"
	}
	home.edits = append(home.edits, edit{len(home.text), len(home.text), gap + line + "\n"})
	m.steps.add(inFile(home.path), "add %s", line)
}

// addToOwnFile adds a line to a file that the migration makes for those. Its name sorts late, so that
// go generate runs the other tools first.
func (m *migration) addToOwnFile(dir, pkgName, line string) {
	path := filepath.Join(dir, "zz_generate.go")
	for exists(path) {
		path = strings.TrimSuffix(path, ".go") + "_json.go"
	}
	if m.overlay[path] == nil {
		m.overlay[path] = []byte("package " + pkgName + "\n\n")
	}
	m.overlay[path] = append(m.overlay[path], line+"\n"...)
	m.steps.add(inFile(path), "add %s", line)
}

func quoteWord(text string) string {
	if strings.ContainsAny(text, " \t") {
		return `"` + text + `"`
	}
	return text
}

// evidence is a field as it is declared, and as the old code wrote it.
type evidence struct {
	oldField
	owner types.Type
	field *types.Var
	tag   schema.Tag
}

func (old *oldFile) evidence(pkg *load.Package) (all []evidence) {
	for _, e := range old.encoders {
		owner := old.structOf(e, pkg)
		for _, f := range e.fields {
			if field, tag := fieldOf(owner, f.name); field != nil {
				all = append(all, evidence{f, owner, field, schema.ParseTag(tag, false)})
			}
		}
	}
	return all
}

// fieldOf returns the exported field that a selector on t reaches, or nil.
func fieldOf(t types.Type, name string) (field *types.Var, tag reflect.StructTag) {
	if t == nil {
		return nil, ""
	}
	object, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if _, ok := object.(*types.Var); !ok {
		return nil, ""
	}
	for _, i := range path {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		s, _ := t.Underlying().(*types.Struct)
		field, tag, t = s.Field(i), reflect.StructTag(s.Tag(i)), s.Field(i).Type()
	}
	return field, tag
}

// inferKeys sets the naming flag that explains most keys. It reports false if two flags do equally well.
func inferKeys(o *plan.Options, fields []evidence) bool {
	score := func(candidate schema.Options) (n int) {
		for _, f := range fields {
			if f.tag.Name == "" && candidate.KeyOf(f.name) == f.key {
				n++
			}
		}
		return n
	}
	plain, snake, camel := score(schema.Options{}), score(schema.Options{SnakeCase: true}), score(schema.Options{LowerCamelCase: true})
	o.SnakeCase, o.LowerCamelCase = snake > plain && snake >= camel, camel > plain && camel > snake
	return !o.SnakeCase || snake > camel
}

// inferOmission sets -omit_empty and -omit_zero from the conditions that no tag explains.
// One field that is always written rules a flag out, so that a tag removed since is not taken for it.
func inferOmission(o *plan.Options, fields []evidence) {
	var empty, zero, either, notEmpty, notZero bool
	for _, f := range fields {
		if f.condition == "" {
			notEmpty, notZero = notEmpty || !f.tag.Has("!omitempty"), notZero || !f.tag.Has("!omitzero")
			continue
		}
		has := func(code string) bool { return strings.Contains(f.condition, code) }
		_, isSlice := f.field.Type().Underlying().(*types.Slice)
		_, isMap := f.field.Type().Underlying().(*types.Map)
		empty = empty || !f.tag.OmitEmpty && (has("len(") || has(".IsDefined()") || f.condition == "true" || f.tag.Has("!omitzero"))
		zero = zero || !f.tag.OmitZero && (has(".IsZero()") || has("{") || has("!= nil") && (isSlice || isMap) || f.tag.Has("!omitempty"))
		either = either || !f.tag.OmitEmpty && !f.tag.OmitZero
	}
	o.OmitZero = !notZero && (zero || either && notEmpty)
	o.OmitEmpty = !notEmpty && (empty || either && !o.OmitZero)
}
