package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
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
	options, input, err := plan.ParseRecord(file.Record)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; run briskjson on its input again", load.Relative(file.Path), err)
	}
	j := &job{Job: plan.Job{Options: options, Output: file.Path}, dir: pkg.Dir}
	if input == "." {
		if j.Part = plan.WithoutCgo; j.Output == j.cgoOutput(pkg.Name) {
			j.Part = plan.WithCgo
		}
		return j, nil
	}
	j.File = input
	if _, err := os.Stat(filepath.Join(pkg.Dir, input)); err != nil {
		return nil, fmt.Errorf("%s was made from %s, which is gone; delete it", load.Relative(file.Path), input)
	}
	return j, nil
}

// withRecorded adds to the jobs in a package what its generated files record, as the request asks.
func (r Request) withRecorded(jobs []*job, pkg *load.Package) (all []*job, notes []string, err error) {
	whole := slices.ContainsFunc(jobs, func(j *job) bool { return j.File == "" })
	for _, j := range jobs {
		j.dormant = r.OwnOptions && j.File == "" && slices.Contains(pkg.IgnoredGoFiles, filepath.Base(j.Output))
	}
	for _, file := range pkg.Files {
		at := slices.IndexFunc(jobs, func(j *job) bool { return j.Output == file.Path })
		wanted := whole && (r.Check || r.OwnOptions)
		if at >= 0 {
			wanted = r.Check || r.OwnOptions && jobs[at].File == ""
		}
		if !file.Generated || !wanted {
			continue
		}
		j, err := recordedJob(pkg, file)
		if err == nil && r.OwnOptions && r.Options.Header != "" {
			j.Options.Header = rebased(r.Options.Header, ".", pkg.Dir)
		}
		if err == nil {
			j.dormant = slices.Contains(pkg.IgnoredGoFiles, j.File) || j.Part == plan.WithoutCgo && pkg.LacksCgoTypesOf(file)
		}
		switch {
		case err != nil && r.Check:
			return nil, nil, err
		case err != nil:
			notes = append(notes, err.Error())
		case at < 0:
			jobs = append(jobs, j)
		case r.OwnOptions || jobs[at].File != j.File:
			jobs[at] = j
		}
	}
	if r.OwnOptions {
		jobs = withCgoLikeTheRest(jobs, pkg)
	}
	return jobs, notes, nil
}

// withCgoLikeTheRest gives the flags of a package's output to its files that import "C", if those have no output yet.
func withCgoLikeTheRest(jobs []*job, pkg *load.Package) []*job {
	rest := slices.IndexFunc(jobs, func(j *job) bool { return j.Part == plan.WithoutCgo && j.hasRun(pkg) })
	at := slices.IndexFunc(jobs, func(j *job) bool { return j.Part == plan.WithCgo && !j.hasRun(pkg) })
	if rest < 0 || at < 0 {
		return jobs
	}
	withCgo := jobs[at]
	withCgo.Options, withCgo.dormant = jobs[rest].Options, jobs[rest].dormant
	// It comes last, so that it finds the types that the package's output gives up.
	return append(slices.Delete(jobs, at, at+1), withCgo)
}

// neighbours returns the jobs of the package's other generated files, present and announced.
func neighbours(pkg *load.Package, jobs, announced []*job, tests bool) []*job {
	all := slices.Clone(jobs)
	add := func(j job, r role) {
		if !slices.ContainsFunc(all, func(other *job) bool { return other.Output == j.Output || r == foreseen && other.File == j.File }) {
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
		if j.dir == pkg.Dir && j.File != "" {
			add(*j, foreseen)
		}
	}
	return all[len(jobs):]
}

// foreseenIn returns the jobs that go:generate lines announce for a package that the run does not write.
func (p *planner) foreseenIn(pkg *load.Package, announced []*job) (jobs []*job) {
	for _, line := range slices.Backward(announced) { // of two lines for one file, the last counts
		if line.dir != pkg.Dir {
			continue
		}
		for _, j := range p.partsOfLine(*line, pkg) {
			if !slices.ContainsFunc(jobs, func(other *job) bool { return other.Output == j.Output }) {
				j.role = foreseen
				jobs = append(jobs, &j)
			}
		}
	}
	return jobs
}

// isDue reports whether this run is to bring the job's file up to date.
func (o *output) isDue() bool {
	if o.job.role != neighbour {
		return o.job.role == requested && !o.job.dormant
	}
	return len(o.Errors) > 0 || o.ChangesMethods()
}

// planTagged covers the generated files that only the tags of -build_tags bring into a build.
func (p *planner) planTagged(outputs []*output) error {
	done := map[*load.Package]bool{}
	for _, o := range outputs {
		if o.job.File != "" || o.job.role != requested || done[o.Package] {
			continue
		}
		done[o.Package] = true
		for _, name := range o.Package.IgnoredGoFiles {
			output := filepath.Join(o.Package.Dir, name)
			recorded, _ := recordOf(p.Load, output)
			if recorded.BuildTags == "" {
				continue
			}
			if err := p.planOnly([]string{output}, recorded.BuildTags, p.Load); err != nil {
				return err
			}
		}
	}
	return nil
}

// planOnly covers some generated files of one package by their own flags, in another build.
func (p *planner) planOnly(outputs []string, buildTags string, config load.Config) error {
	options, dir := plan.Options{BuildTags: buildTags, Header: p.Options.Header}, filepath.Dir(outputs[0])
	other := planner{Request{Options: options, Check: p.Check, OwnOptions: true, Load: config}, outputs, p.result, p.failures, p.module, p.decoders}
	err := other.plan(&batch{dir: moduleRoot(dir), patterns: []string{dir}, named: []job{{dir: dir}}})
	p.result, p.failures = other.result, other.failures
	return err
}

// recordOf returns the options and the input with which a file was generated. The input is "" if it was not.
func recordOf(config load.Config, path string) (options plan.Options, input string) {
	source, _ := config.ReadFile(path) // a missing file records nothing
	record, _ := load.ReadHeader(source)
	options, input, _ = plan.ParseRecord(record)
	return options, input
}
