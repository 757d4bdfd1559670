package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/briskjson/briskjson/internal/gen/load"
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
		return nil, fmt.Errorf("%s: %w; run briskjson on its input again", Relative(file.Path), err)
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

// withRecorded adds to the jobs in a package what its generated files record, as the request asks.
func (r Request) withRecorded(jobs []*job, pkg *load.Package) (all []*job, notes []string, err error) {
	whole := slices.ContainsFunc(jobs, func(j *job) bool { return j.file == "" })
	for _, j := range jobs {
		j.dormant = r.OwnOptions && j.file == "" && slices.Contains(pkg.IgnoredGoFiles, filepath.Base(j.output))
	}
	for _, file := range pkg.Files {
		at := slices.IndexFunc(jobs, func(j *job) bool { return j.output == file.Path })
		wanted := whole && (r.Check || r.OwnOptions)
		if at >= 0 {
			wanted = r.Check || r.OwnOptions && jobs[at].file == ""
		}
		if !file.Generated || !wanted {
			continue
		}
		j, err := recordedJob(pkg, file)
		if err == nil && r.OwnOptions && r.Options.Header != "" {
			j.options.Header = rebased(r.Options.Header, ".", pkg.Dir)
		}
		switch {
		case err != nil && r.Check:
			return nil, nil, err
		case err != nil:
			notes = append(notes, err.Error())
		case at < 0:
			jobs = append(jobs, j)
		case r.OwnOptions || jobs[at].file != j.file:
			jobs[at] = j
		}
	}
	return jobs, notes, nil
}

// neighbours returns the jobs of the package's other generated files, present and announced.
func neighbours(pkg *load.Package, jobs, announced []*job, tests bool) []*job {
	all := slices.Clone(jobs)
	add := func(j job, r role) {
		if !slices.ContainsFunc(all, func(other *job) bool { return other.output == j.output || r == foreseen && other.file == j.file }) {
			j.role = r
			all = append(all, &j)
		}
	}
	for _, file := range pkg.Files {
		if !file.Generated || !tests && file.IsTest() {
			continue
		}
		if j, err := recordedJob(pkg, file); err == nil { // a check reports the error
			add(*j, neighbour)
		}
	}
	for _, j := range slices.Backward(announced) { // of two lines for one file, the last counts
		if j.dir == pkg.Dir && j.file != "" {
			add(*j, foreseen)
		}
	}
	return all[len(jobs):]
}

// isDue reports whether this run is to bring the job's file up to date.
func (g *generator) isDue() bool {
	if g.job.role != neighbour {
		return g.job.role == requested && !g.job.dormant
	}
	return len(g.errors) > 0 || slices.ContainsFunc(g.chosen, func(c *choice) bool {
		return slices.ContainsFunc(promotable, func(method string) bool {
			return c.std[method] != (g.generatedMethod(asNamed(c.typ), method) != nil)
		})
	})
}

// planTagged covers the generated files that only the tags of -build_tags bring into a build.
func (p *planner) planTagged(generators []*generator) error {
	done := map[*load.Package]bool{}
	for _, g := range generators {
		if g.job.file != "" || g.job.role != requested || done[g.pkg] {
			continue
		}
		done[g.pkg] = true
		for _, name := range g.pkg.IgnoredGoFiles {
			output := filepath.Join(g.pkg.Dir, name)
			recorded, _ := recordOf(p.Load, output)
			if recorded.BuildTags == "" {
				continue
			}
			options := Options{BuildTags: recorded.BuildTags, Header: p.Options.Header}
			tagged := planner{Request{Options: options, Check: p.Check, OwnOptions: true, Load: p.Load}, output, p.result, p.failures}
			if err := tagged.plan(&batch{dir: moduleRoot(g.pkg.Dir), patterns: []string{g.pkg.Dir}, named: []job{{dir: g.pkg.Dir}}}); err != nil {
				return err
			}
			p.result, p.failures = tagged.result, tagged.failures
		}
	}
	return nil
}

// recordOf returns the options and the input with which a file was generated. The input is "" if it was not.
func recordOf(config load.Config, path string) (options Options, input string) {
	source, _ := config.ReadFile(path) // a missing file records nothing
	record, _ := load.ReadHeader(source)
	options, input, _ = parseRecord(record)
	return options, input
}
