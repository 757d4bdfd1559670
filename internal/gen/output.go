package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/rewrite"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides where a job writes, and whether it may.

// usualOutput returns where the job writes unless it is told, or another has that name.
func (j *job) usualOutput(pkgName string) string {
	if stem, ok := strings.CutSuffix(j.file, "_test.go"); ok {
		return filepath.Join(j.dir, stem+"_briskjson_test.go")
	}
	return filepath.Join(j.dir, cmp.Or(strings.TrimSuffix(j.file, ".go"), pkgName)+"_briskjson.go")
}

// secondOutput is where a package's job writes if a file named after the package has the usual output.
func (j *job) secondOutput(pkgName string) string {
	return filepath.Join(j.dir, pkgName+"_package_briskjson.go")
}

func (j *job) hasUsualOutput(pkgName string) bool {
	return j.output == j.usualOutput(pkgName) || j.file == "" && j.output == j.secondOutput(pkgName)
}

// outputFor returns where j writes, which is one of the given jobs in its package.
func (r Request) outputFor(j job, pkg *load.Package, all []job) (string, error) {
	if r.Output != "" {
		if !sameDir(filepath.Dir(r.Output), pkg.Dir) || !strings.HasSuffix(r.Output, ".go") {
			return "", fmt.Errorf("%s: the output declares methods, so it must be a .go file in %s", r.Output, Relative(pkg.Dir))
		}
		return filepath.Join(pkg.Dir, filepath.Base(r.Output)), nil
	}
	if j.file == "" && r.yieldsUsualOutput(j, pkg, all) {
		return j.secondOutput(pkg.Name), nil
	}
	return j.usualOutput(pkg.Name), nil
}

// yieldsUsualOutput reports whether a package's job must leave its usual output to the file that has the
// package's name. Replacing that would drop the file's flags, which is right only if its go:generate line
// has become that of the package.
func (r Request) yieldsUsualOutput(j job, pkg *load.Package, all []job) bool {
	namesake := pkg.Name + ".go"
	_, owner := recordOf(r.Load, j.usualOutput(pkg.Name))
	_, secondOwner := recordOf(r.Load, j.secondOutput(pkg.Name))
	_, missing := os.Stat(filepath.Join(j.dir, namesake))
	isAnnounced := slices.ContainsFunc(r.lines, func(line *job) bool { return line.file == namesake && line.output == j.usualOutput(pkg.Name) })
	isNamed := slices.ContainsFunc(all, func(other job) bool { return other.file == namesake })
	return secondOwner == "." || isNamed || isAnnounced && owner != "." || owner == namesake && missing == nil && !r.byLine
}

// change returns the job's file if its content must change.
func (g *generator) change() (rewrite.Change, bool) {
	path := g.job.output
	old, err := g.Config.ReadFile(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	record, ours := load.ReadHeader(old)
	if len(g.chosen) == 0 && len(g.errors) == 0 {
		// A run that may only have forgotten -all must not empty an old file.
		empties := ours && (g.passedOver || record == g.options.record(g.job.recordedInput()))
		g.noteNoTypes(ours && !empties)
		if !empties {
			return rewrite.Change{}, false
		}
	}
	if exists && !ours {
		if err == nil {
			err = errors.New("briskjson did not write this file, and will not overwrite it; rename it, or choose another with -output_filename")
		}
		g.errors = append(g.errors, fmt.Sprintf("%s: %v", Relative(path), err))
		return rewrite.Change{}, false
	}
	licence, err := g.job.licence(g.Config)
	if err != nil {
		g.errors = append(g.errors, err.Error())
	}
	source := append(licence, g.emit()...)
	g.noteVendoring()
	old = load.Normalise(old)
	// Without -header, what stands above our first line is another tool's work.
	current := bytes.Equal(old, source) || licence == nil && bytes.HasSuffix(old, source)
	return rewrite.Change{Path: path, Content: source}, !current
}

func (g *generator) noteNoTypes(keepsOld bool) {
	hasOthers := g.job.file == "" && slices.ContainsFunc(g.pkg.Files, func(f *load.File) bool { return f.Generated })
	if !g.job.named || len(g.notes) > 0 || hasOthers && !keepsOld {
		return
	}
	advice := "pass -all, or mark types with //briskjson:json"
	if g.passedOver {
		advice = "no struct has a field for JSON"
	}
	if keepsOld {
		advice += "; " + Relative(g.job.output) + " is left as it was, so delete it if it is not wanted"
	}
	g.notes = append(g.notes, Relative(filepath.Join(g.job.dir, g.job.file))+": no types to generate for; "+advice)
}

// noteChangedJSON tells of the types whose flags change if the job's file is written, be it that
// the flags are new, or that the types have moved.
func (g *generator) noteChangedJSON() {
	type change struct{ before, after Options }
	var changes []change
	affected := map[change][]string{}
	scope := g.pkg.Types.Scope()
	for _, name := range scope.Names() {
		declared, _ := scope.Lookup(name).(*types.TypeName)
		if declared == nil || declared.IsAlias() || asNamed(declared.Type()) == nil {
			continue
		}
		old, isChosen := g.generatedMethod(asNamed(declared.Type()), "BriskJSON"), g.byName[declared] != nil
		isDropped := old != nil && old.Path == g.job.output && g.planned[declared] == nil
		if old == nil || !isChosen && !isDropped {
			continue
		}
		before, _, _ := parseRecord(old.Record) // unreadable flags count as none
		c := change{before: before.forJSON()}
		if isChosen {
			c.after = g.options.forJSON()
		}
		if c.before != c.after && affected[c] == nil {
			changes = append(changes, c)
		}
		affected[c] = append(affected[c], name)
	}
	flags := func(o Options) string { return cmp.Or(shellLine(o.arguments()), "none") }
	for _, c := range changes {
		g.notes = append(g.notes, fmt.Sprintf("%s: the JSON of %s changes, since the flags for it were %s, and are now %s",
			Relative(g.job.output), andMore(affected[c][0], len(affected[c])-1), flags(c.before), flags(c.after)))
	}
}

func andMore(first string, others int) string {
	if others == 0 {
		return "type " + first
	}
	return fmt.Sprintf("type %s and %d more", first, others)
}

// noteImpliedMethods tells of the standard methods that no flag has asked for.
func (g *generator) noteImpliedMethods() {
	if g.options.asksForStdMethods() {
		return
	}
	implied := slices.DeleteFunc(slices.Clone(g.chosen), func(c *choice) bool { return !c.std["MarshalJSON"] && !c.std["UnmarshalJSON"] })
	if len(implied) == 0 {
		return
	}
	name := implied[0].name
	_, cause := g.culprit(g.custom, implied[0].typ)
	g.note(name.Pos(), "%s will have MarshalJSON and UnmarshalJSON, since a tag or method of %s changes the JSON; "+
		"callers of encoding/json then lose UseNumber and DisallowUnknownFields there, and some speed; "+
		"pass -std_marshalers to accept that, or -no_std_marshalers", andMore(name.Name(), len(implied)-1), g.show(cause))
}

// noteVendoring tells of a vendor directory that lacks what the output imports.
func (g *generator) noteVendoring() {
	list, err := os.ReadFile(filepath.Join(moduleRoot(g.job.dir), "vendor", "modules.txt"))
	if err != nil {
		return
	}
	vendored := strings.Fields(string(list))
	for _, path := range slices.Sorted(maps.Keys(g.imports)) {
		if strings.HasPrefix(path, schema.Module+"/") && !slices.Contains(vendored, path) {
			g.notes = append(g.notes, Relative(g.job.output)+" imports "+path+", which is not vendored yet; run go mod vendor")
		}
	}
}

// Relative shortens text that starts with a path below the working directory.
func Relative(text string) string {
	if dir, err := os.Getwd(); err == nil {
		if rest, ok := strings.CutPrefix(text, dir+string(filepath.Separator)); ok {
			return rest
		} else if text == dir {
			return "."
		}
	}
	return text
}
