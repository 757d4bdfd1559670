package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/emit"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
)

// This file decides where a job writes, and whether it may.

// usualOutput returns where the job writes unless it is told, or another has that name.
func (j *job) usualOutput(pkgName string) string {
	if stem, ok := strings.CutSuffix(j.File, "_test.go"); ok {
		return filepath.Join(j.dir, stem+"_briskjson_test.go")
	}
	return filepath.Join(j.dir, cmp.Or(strings.TrimSuffix(j.File, ".go"), pkgName)+"_briskjson.go")
}

// secondOutput is where a package's job writes if a file named after the package has the usual output.
func (j *job) secondOutput(pkgName string) string {
	return filepath.Join(j.dir, pkgName+"_package_briskjson.go")
}

// cgoOutput is where a package's job writes for the files that import "C".
func (j *job) cgoOutput(pkgName string) string {
	return filepath.Join(j.dir, pkgName+"_package_cgo_briskjson.go")
}

func (j *job) hasUsualOutput(pkgName string) bool {
	return j.Output == j.usualOutput(pkgName) || j.File == "" && (j.Output == j.secondOutput(pkgName) || j.Part == plan.WithCgo)
}

// outputFor returns where j writes, which is one of the given jobs in its package.
func (r Request) outputFor(j job, pkg *load.Package, all []job) (string, error) {
	if r.Output != "" {
		if !sameDir(filepath.Dir(r.Output), pkg.Dir) || !strings.HasSuffix(r.Output, ".go") {
			return "", fmt.Errorf("%s: the output declares methods, so it must be a .go file in %s", r.Output, load.Relative(pkg.Dir))
		}
		if strings.HasSuffix(j.File, "_test.go") && !strings.HasSuffix(r.Output, "_test.go") {
			return "", fmt.Errorf("%s: only tests have the types of %s, so the output's name must end in _test.go", r.Output, j.File)
		}
		return filepath.Join(pkg.Dir, filepath.Base(r.Output)), nil
	}
	if j.File == "" && r.yieldsUsualOutput(j, pkg, all) {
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
	isAnnounced := slices.ContainsFunc(r.lines, func(line *job) bool { return line.File == namesake && line.Output == j.usualOutput(pkg.Name) })
	isNamed := slices.ContainsFunc(all, func(other job) bool { return other.File == namesake })
	return secondOwner == "." || isNamed || isAnnounced && owner != "." || owner == namesake && missing == nil && !r.byLine
}

// change returns the job's file if its content must change. A check does not mind if the file only lacks
// the version check, since such code does just the same.
func (o *output) change(check bool) (rewrite.Change, bool) {
	path := o.job.Output
	old, err := o.Config.ReadFile(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	record, ours := load.ReadHeader(old)
	if len(o.Types()) == 0 && len(o.Errors) == 0 {
		// A run that may only have forgotten -all must not empty an old file.
		empties := ours && (o.PassedOver || record == o.job.Options.Record(o.job.Input()))
		o.noteNoTypes(ours && !empties)
		if !empties {
			return rewrite.Change{}, false
		}
	}
	if exists && !ours {
		if err == nil {
			err = errors.New("briskjson did not write this file, and will not overwrite it; rename it, or choose another with -output_filename")
		}
		o.Errors = append(o.Errors, fmt.Sprintf("%s: %v", load.Relative(path), err))
		return rewrite.Change{}, false
	}
	licence, err := o.job.licence(o.Config)
	if err != nil {
		o.Errors = append(o.Errors, err.Error())
	}
	source, imports, err := emit.Source(o.Output())
	if err != nil && len(o.Errors) == 0 {
		o.Errors = append(o.Errors, err.Error())
	}
	source = append(licence, source...)
	o.noteVendoring(imports)
	old, wanted := load.Normalise(old), source
	if check && o.isUpgrade() {
		wanted = emit.WithoutVersionCheck(source)
	}
	// Without -header, what stands above our first line is another tool's work.
	current := bytes.Equal(old, wanted) || licence == nil && bytes.HasSuffix(old, wanted)
	return rewrite.Change{Path: path, Content: source}, !current
}

// isUpgrade reports whether the job's file is from a release that wrote no version check.
func (o *output) isUpgrade() bool {
	old, err := o.Config.ReadFile(o.job.Output)
	old = load.Normalise(old)
	return err == nil && len(emit.WithoutVersionCheck(old)) == len(old)
}

// keepsFlags reports whether the job has the flags that its file records, apart from a licence.
func (o *output) keepsFlags() bool {
	recorded, input := recordOf(o.Config, o.job.Output)
	recorded.Header = o.job.Options.Header
	return input != "" && recorded == o.job.Options
}

func (o *output) noteNoTypes(keepsOld bool) {
	hasOthers := o.job.File == "" && slices.ContainsFunc(o.Package.Files, func(f *load.File) bool { return f.Generated })
	if !o.job.named || len(o.Notes) > 0 || hasOthers && !keepsOld {
		return
	}
	advice := "pass -all, or mark types with //briskjson:json"
	if o.PassedOver {
		advice = "no struct has a field for JSON"
	}
	if keepsOld {
		advice += "; " + load.Relative(o.job.Output) + " is left as it was, so delete it if it is not wanted"
	}
	o.Notes = append(o.Notes, load.Relative(filepath.Join(o.job.dir, o.job.File))+": no types to generate for; "+advice)
}

// noteChangedJSON tells of the types whose flags change if the job's file is written, be it that
// the flags are new, or that the types have moved.
func (o *output) noteChangedJSON() {
	type change struct{ before, after plan.Options }
	var changes []change
	affected := map[change][]string{}
	scope, chosen := o.Package.Types.Scope(), map[*types.TypeName]bool{}
	for _, name := range o.Types() {
		chosen[name] = true
	}
	for _, name := range scope.Names() {
		named, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || named.Obj() != scope.Lookup(name) {
			continue
		}
		old, isChosen := o.GeneratedMethod(named, "BriskJSON"), chosen[named.Obj()]
		isDropped := old != nil && old.Path == o.job.Output && !o.IsChosen(named.Obj())
		if old == nil || !isChosen && !isDropped {
			continue
		}
		before, _, _ := plan.ParseRecord(old.Record) // unreadable flags count as none
		c := change{before: before.ForJSON()}
		if isChosen {
			c.after = o.job.Options.ForJSON()
		}
		// The tags decide which builds have that JSON.
		if isChosen && c.after != (plan.Options{}) {
			c.before.BuildTags, c.after.BuildTags = before.BuildTags, o.job.Options.BuildTags
		}
		if c.before != c.after && affected[c] == nil {
			changes = append(changes, c)
		}
		affected[c] = append(affected[c], name)
	}
	flags := func(o plan.Options) string { return cmp.Or(shellLine(o.Arguments()), "none") }
	for _, c := range changes {
		o.Notes = append(o.Notes, fmt.Sprintf("%s: the JSON of %s changes, since the flags for it were %s, and are now %s",
			load.Relative(o.job.Output), plan.AndMore(affected[c][0], len(affected[c])-1), flags(c.before), flags(c.after)))
	}
}

// noteVendoring tells of a vendor directory that lacks what the output imports.
func (o *output) noteVendoring(imports []string) {
	list, err := os.ReadFile(filepath.Join(moduleRoot(o.job.dir), "vendor", "modules.txt"))
	if err != nil {
		return
	}
	vendored := strings.Fields(string(list))
	for _, path := range imports {
		if strings.HasPrefix(path, schema.Module+"/") && !slices.Contains(vendored, path) {
			o.Notes = append(o.Notes, load.Relative(o.job.Output)+" imports "+path+", which is not vendored yet; run go mod vendor")
		}
	}
}
