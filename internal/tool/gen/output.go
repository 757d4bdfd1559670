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
)

// This file prints the output of a job, and compares it with the file that exists.

// content returns what the job's file must hold, and reports whether that differs from what it holds now.
// For a check it does not differ if an earlier release wrote it for the same types, since such code gives the same results.
func (j *job) content(check bool) (content []byte, differs bool) {
	old, err := j.plan.Config.ReadFile(j.Output)
	record, ours := load.ReadHeader(old)
	if len(j.plan.Types()) == 0 && len(j.plan.Errors) == 0 {
		// A run with other flags must not empty an old file, because the user may only have forgotten -all.
		empties := ours && (j.plan.SkippedEmpty || record == j.Options.Record(j.RecordedInput()))
		j.noteNoTypes(ours && !empties)
		if !empties {
			return nil, false
		}
	}
	if !ours && !errors.Is(err, fs.ErrNotExist) {
		j.fail(fmt.Errorf("%s: %w", load.Relative(j.Output), cmp.Or(err, errNotOurs)))
		return nil, false
	}
	licence, err := j.licence(j.plan.Config)
	if err != nil {
		j.fail(err)
	}
	source, imports, err := emit.Source(j.plan.Finish())
	if err != nil && len(j.plan.Errors) == 0 {
		j.fail(err)
	}
	j.noteVendoring(imports)
	content = append(licence, source...)
	old, wanted := load.Normalize(old), content
	if check && j.isFromEarlierRelease() {
		old, wanted = emit.CommonToVersions(old), emit.CommonToVersions(content)
	}
	// Without -header, any text above our first line is another tool's work, and stays.
	return content, !bytes.Equal(old, wanted) && (licence != nil || !bytes.HasSuffix(old, wanted))
}

var errNotOurs = errors.New("briskjson did not write this file, and will not overwrite it; rename it, or choose another with -output_filename")

// isFromEarlierRelease reports whether the job's file exists, and has an earlier version of generated code.
func (j *job) isFromEarlierRelease() bool {
	old, err := j.plan.Config.ReadFile(j.Output)
	return err == nil && emit.IsEarlierVersion(load.Normalize(old))
}

// keepsFlags reports whether the job has the flags that its file records, apart from -header.
func (j *job) keepsFlags() bool {
	recorded, input := recordOf(j.plan.Config, j.Output)
	recorded.Header = j.Options.Header
	return input != "" && recorded == j.Options
}

// noteNoTypes tells the user that an input which they named has no types to generate for.
func (j *job) noteNoTypes(keepsOld bool) {
	hasOtherOutputs := j.Input == "" && slices.ContainsFunc(j.Package.Files, func(f *load.File) bool { return f.Generated })
	if !j.named || len(j.plan.Notes) > 0 || hasOtherOutputs && !keepsOld {
		return
	}
	advice := "pass -all, or mark types with //briskjson:json"
	if j.plan.SkippedEmpty {
		advice = "no struct has a field for JSON"
	}
	if keepsOld {
		advice += "; " + load.Relative(j.Output) + " is left as it was, so delete it if it is not wanted"
	}
	j.note("%s: no types to generate for; %s", load.Relative(j.path(j.Input)), advice)
}

// noteChangedJSON tells the user which types get other flags when the job's file is written, be it because
// the flags are new, or because the types have moved.
func (j *job) noteChangedJSON() {
	type change struct{ before, after plan.Options }
	var changes []change
	affected := map[change][]string{}
	scope, chosen := j.Package.Types.Scope(), j.plan.Types()
	for _, name := range scope.Names() {
		named, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || named.Obj() != scope.Lookup(name) {
			continue
		}
		old := j.plan.GeneratedMethod(named, load.CodeMethod)
		if old == nil {
			continue
		}
		before, _, _ := plan.ParseRecord(old.Record) // unreadable flags count as none
		c := change{before: before.ForJSON()}
		if slices.Contains(chosen, named.Obj()) {
			c.after = j.Options.ForJSON()
		} else if old.Path != j.Output || j.plan.IsChosen(named.Obj()) {
			continue // another file has the type's code
		}
		// The tags decide which builds have that JSON.
		if c.after != (plan.Options{}) {
			c.before.BuildTags, c.after.BuildTags = before.BuildTags, j.Options.BuildTags
		}
		if c.before != c.after && affected[c] == nil {
			changes = append(changes, c)
		}
		affected[c] = append(affected[c], name)
	}
	flags := func(o plan.Options) string { return cmp.Or(shellLine(o.Arguments()), "none") }
	for _, c := range changes {
		j.note("%s: the JSON of %s changes, since the flags for it were %s, and are now %s",
			load.Relative(j.Output), plan.AndMore(affected[c][0], len(affected[c])-1), flags(c.before), flags(c.after))
	}
}

// noteVendoring tells the user if the module's vendor directory lacks a package of ours that the output imports.
func (j *job) noteVendoring(imports []string) {
	list, err := os.ReadFile(filepath.Join(moduleRoot(j.Package.Dir), "vendor", "modules.txt"))
	if err != nil {
		return
	}
	vendored := strings.Fields(string(list))
	for _, path := range imports {
		if strings.HasPrefix(path, schema.Module+"/") && !slices.Contains(vendored, path) {
			j.note("%s imports %s, which is not vendored yet; run go mod vendor", load.Relative(j.Output), path)
		}
	}
}
