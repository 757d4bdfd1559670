package migrate

import (
	"bytes"
	"cmp"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file works out the command line for an old generated file that no go:generate line accounts for.

// inferTargets returns the targets that replace such a file: one for each file that declares its types, or one for the whole package.
func (mod *module) inferTargets(old *oldFile) (targets []*target) {
	dir := old.dir()
	var files []string
	for _, d := range mod.declarations(dir, "", old.syntax.Name.Name) {
		if name := filepath.Base(d.path); old.covers(d) && !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	alone := !slices.ContainsFunc(mod.old, func(other *oldFile) bool { return other != old && other.dir() == dir })
	if len(files) > 1 && alone {
		files = []string{""}
	}
	for _, file := range files {
		t := &target{Target: gen.Target{Options: old.options(), Dir: dir, File: file}, old: old, inferred: true}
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
	var fields []oldField
	for _, ofStruct := range t.old.writtenFields(pkg.Types) {
		fields = slices.AppendSeq(fields, maps.Values(ofStruct))
	}
	inferOmission(&t.Options, fields)
	if !inferKeys(&t.Options, fields) {
		m.notes.add(inFile(t.old.path), "its keys fit both -snake_case and -lower_camel_case; the first was taken, which matters for fields added later")
	}
	m.selectAsBefore(t, declared, pkg)

	line := gogenerate.Prefix + " go run " + ourCommand + " "
	if output := filepath.Base(t.Output); strings.ContainsAny(output, " \t") {
		line += `-output_filename "` + output + `" `
	} else if t.Output != "" {
		line += "-output_filename " + output + " "
	}
	line += t.Options.Record(cmp.Or(t.File, "."))
	home := declared[slices.IndexFunc(declared, t.old.covers)].source
	if home.isGenerated() { // the other tool's next run would erase the line
		m.addToOwnFile(t.Dir, pkg.Name, line)
		return
	}
	gap := "\n"
	if !bytes.HasSuffix(home.text, []byte("\n")) {
		gap = "\n\n"
	}
	home.replace(home.syntax.FileEnd, home.syntax.FileEnd, gap+line+"\n")
	m.steps.add(inFile(home.path), "add %s", line)
}

// addToOwnFile adds a go:generate line to a new file that holds only such lines. The file's name sorts late,
// so that go generate runs the other tools first.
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

// inferKeys sets the naming flag that explains most keys. It reports false if two flags do equally well.
func inferKeys(o *plan.Options, fields []oldField) bool {
	score := func(candidate schema.Options) (n int) {
		for _, f := range fields {
			if f.tag.Name == "" && candidate.KeyOf(f.Name()) == f.key {
				n++
			}
		}
		return n
	}
	plain, snake, camel := score(schema.Options{}), score(schema.Options{SnakeCase: true}), score(schema.Options{LowerCamelCase: true})
	o.SnakeCase, o.LowerCamelCase = snake > plain && snake >= camel, camel > plain && camel > snake
	return !o.SnakeCase || snake > camel
}

// inferOmission sets -omit_empty and -omit_zero from the conditions in the old code that no tag explains.
// One field that is always written rules a flag out, so that a tag which has been removed since is not mistaken for the flag.
func inferOmission(o *plan.Options, fields []oldField) {
	// Some conditions show which flag caused them. Others, such as "!= 0", fit either.
	var empty, zero, either, notEmpty, notZero bool
	for _, f := range fields {
		if f.condition == "" {
			notEmpty, notZero = notEmpty || !f.tag.Has("!omitempty"), notZero || !f.tag.Has("!omitzero")
			continue
		}
		has := func(code string) bool { return strings.Contains(f.condition, code) }
		_, isSlice := f.Type().Underlying().(*types.Slice)
		_, isMap := f.Type().Underlying().(*types.Map)
		empty = empty || !f.tag.OmitEmpty && (has("len(") || has(".IsDefined()") || f.condition == "true" || f.tag.Has("!omitzero"))
		zero = zero || !f.tag.OmitZero && (has(".IsZero()") || has("{") || has("!= nil") && (isSlice || isMap) || f.tag.Has("!omitempty"))
		either = either || !f.tag.OmitEmpty && !f.tag.OmitZero
	}
	o.OmitZero = !notZero && (zero || either && notEmpty)
	o.OmitEmpty = !notEmpty && (empty || either && !o.OmitZero)
}
