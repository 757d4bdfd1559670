package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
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
	output := j.usualOutput(pkg.Name)
	if namesake := pkg.Name + ".go"; j.file == "" {
		isNamed := slices.ContainsFunc(all, func(other job) bool { return other.file == namesake })
		if isNamed || r.ownerOf(output) == namesake || r.ownerOf(j.secondOutput(pkg.Name)) == "." {
			output = j.secondOutput(pkg.Name)
		}
	}
	// Replacing the code of another input would drop its types and its flags.
	if owner := r.ownerOf(output); owner != "" && owner != j.recordedInput() && !r.Check {
		if owner == "." {
			owner = "the whole package"
		}
		return "", fmt.Errorf("%s holds the code for %s; delete it, or choose another file with -output_filename", Relative(output), owner)
	}
	return output, nil
}

// ownerOf returns the input from which a file was generated, if it was and that still exists.
func (r Request) ownerOf(output string) string {
	_, input := recordOf(r.Load, output)
	if _, err := os.Stat(filepath.Join(filepath.Dir(output), input)); err != nil {
		return ""
	}
	return input
}

// change returns the job's file if its content must change.
func (g *generator) change() (rewrite.Change, bool) {
	path := g.job.output
	old, err := g.Config.ReadFile(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	record, ours := load.ReadHeader(old)
	if len(g.chosen) == 0 && len(g.errors) == 0 {
		g.noteNoTypes()
		// A run that may only have forgotten -all must not empty an old file.
		if !ours || !g.passedOver && record != g.options.record(g.job.recordedInput()) {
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
	// What stands above the header may be another tool's work.
	return rewrite.Change{Path: path, Content: source}, !bytes.HasSuffix(load.Normalise(old), source)
}

func (g *generator) noteNoTypes() {
	hasOthers := g.job.file == "" && slices.ContainsFunc(g.pkg.Files, func(f *load.File) bool { return f.Generated })
	if !g.job.named || len(g.notes) > 0 || hasOthers {
		return
	}
	advice := "pass -all, or mark types with //briskjson:json"
	if g.passedOver {
		advice = "no struct has a field for JSON"
	}
	g.notes = append(g.notes, Relative(filepath.Join(g.job.dir, g.job.file))+": no types to generate for; "+advice)
}

// noteConsequences tells what writing the job's file does that its author may not expect.
func (g *generator) noteConsequences() {
	if before, input := recordOf(g.Config, g.job.output); input != "" && before.forJSON() != g.options.forJSON() {
		flags := func(o Options) string { return cmp.Or(shellLine(o.forJSON().arguments()), "none") }
		g.notes = append(g.notes, fmt.Sprintf("%s: the JSON changes, since the flags for it were %s, and are now %s",
			Relative(g.job.output), flags(before), flags(g.options)))
	}
	if g.options.asksForStdMethods() {
		return
	}
	implied := slices.DeleteFunc(slices.Clone(g.chosen), func(c *choice) bool { return !c.std["MarshalJSON"] && !c.std["UnmarshalJSON"] })
	if len(implied) == 0 {
		return
	}
	name, subject := implied[0].name, "type "+implied[0].name.Name()+" gets"
	if len(implied) > 1 {
		subject = fmt.Sprintf("type %s and %d more get", name.Name(), len(implied)-1)
	}
	_, cause := g.culprit(g.custom, implied[0].typ)
	g.note(name.Pos(), "%s MarshalJSON and UnmarshalJSON, since a tag or method of %s changes the JSON; "+
		"callers of encoding/json then lose UseNumber and DisallowUnknownFields there, and some speed; "+
		"pass -std_marshalers to accept that, or -no_std_marshalers", subject, g.show(cause))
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
