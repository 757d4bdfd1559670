package gen

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/rewrite"
)

// role says why a job takes part in a run. Whether a type may have the standard methods
// depends on the structs that embed it, so a package's files are always planned together.
type role uint8

const (
	requested role = iota
	neighbour      // generated earlier, and rewritten only if its standard methods change
	foreseen       // announced by a go:generate line, and never written
)

func recordedJob(pkg *load.Package, file *load.File) (*job, error) {
	options, input, err := parseRecord(file.Record)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; run briskjson again", Relative(file.Path), err)
	}
	j := &job{options: options, dir: pkg.Dir, output: file.Path}
	if input == "." {
		return j, nil
	}
	j.file = input
	if _, err := os.Stat(filepath.Join(pkg.Dir, input)); err != nil {
		return nil, fmt.Errorf("%s was made from %s, which is gone; delete it", Relative(file.Path), input)
	}
	return j, nil
}

// recordedJobs adds to jobs, for a check, what the package's generated files record.
func recordedJobs(jobs []*job, pkg *load.Package, all, replace bool) ([]*job, error) {
	for _, file := range pkg.Files {
		at := slices.IndexFunc(jobs, func(j *job) bool { return j.output == file.Path })
		if !file.Generated || at < 0 && !all {
			continue
		}
		switch j, err := recordedJob(pkg, file); {
		case err != nil:
			return nil, err
		case at < 0:
			jobs = append(jobs, j)
		case replace || jobs[at].file != j.file:
			jobs[at] = j
		}
	}
	return jobs, nil
}

// neighbours returns the jobs of the package's other generated files, present and announced.
func neighbours(pkg *load.Package, jobs []*job, tests, check bool) []*job {
	all := slices.Clone(jobs)
	add := func(j *job, r role) {
		if j != nil && !slices.ContainsFunc(all, func(other *job) bool { return other.output == j.output || r == foreseen && other.file == j.file }) {
			j.role, all = r, append(all, j)
		}
	}
	for _, file := range pkg.Files {
		if file.Generated && (tests || !file.IsTest()) {
			j, _ := recordedJob(pkg, file) // a check reports the error
			add(j, neighbour)
		}
	}
	if !check { // a check must judge the files that exist
		for _, file := range pkg.Files {
			add(announcedJob(pkg, file), foreseen)
		}
	}
	return all[len(jobs):]
}

// announcedJob returns the job of a go:generate line that runs briskjson on its own
// file with nothing but [Options], or nil.
func announcedJob(pkg *load.Package, file *load.File) *job {
	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			line, ok := strings.CutPrefix(comment.Text, "//go:generate ")
			if !ok {
				continue
			}
			words := strings.Fields(line)
			at := slices.IndexFunc(words, func(word string) bool {
				command, _, _ := strings.Cut(word, "@")
				return path.Base(command) == "briskjson"
			})
			j := &job{dir: pkg.Dir, file: filepath.Base(file.Path)}
			fs := j.options.flagSet()
			if at >= 0 && fs.Parse(words[at+1:]) == nil && takes(fs, j.file) {
				j.output = Request{}.outputFor(*j, pkg.Name)
				return j
			}
		}
	}
	return nil
}

func takes(fs *flag.FlagSet, file string) bool {
	return fs.NArg() == 0 || fs.NArg() == 1 && slices.Contains([]string{file, "$GOFILE"}, fs.Arg(0))
}

// isDue reports whether this run is to bring the job's file up to date.
func (g *generator) isDue() bool {
	if g.job.role != neighbour {
		return g.job.role == requested
	}
	return len(g.errors) > 0 || slices.ContainsFunc(g.chosen, func(c *choice) bool {
		return slices.ContainsFunc(promotable, func(method string) bool {
			return c.std[method] != (g.generatedMethod(asNamed(c.typ), method) != nil)
		})
	})
}

// checkTagged checks the generated files that only the tags of -build_tags bring into a build.
func (r Request) checkTagged(generators []*generator) (changes []rewrite.Change, err error) {
	done := map[*load.Package]bool{}
	for _, g := range generators {
		if g.job.file != "" || g.job.role != requested || done[g.pkg] {
			continue
		}
		done[g.pkg] = true
		for _, name := range g.pkg.IgnoredGoFiles {
			output := filepath.Join(g.pkg.Dir, name)
			tags := recordedTags(output)
			if tags == "" {
				continue
			}
			result, err := Plan(Request{Options: Options{BuildTags: tags}, Inputs: []string{g.pkg.Dir}, Check: true, Load: r.Load})
			if err != nil {
				return nil, err
			}
			changes = append(changes, slices.DeleteFunc(result.Changes, func(c rewrite.Change) bool { return c.Path != output })...)
		}
	}
	return changes, nil
}

// recordedTags returns the -build_tags with which a file was generated, if it was.
func recordedTags(path string) string {
	source, _ := os.ReadFile(path) // a missing file records nothing
	record, _ := load.ReadHeader(source)
	options, _, _ := parseRecord(record)
	return options.BuildTags
}
