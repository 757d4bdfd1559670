package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// Each generated file records, below its header, the arguments that generate it. This file turns those into jobs.

// recordOf returns the options and the input with which a file was generated. The input is "" if it was not.
func recordOf(config gocmd.Config, path string) (options plan.Options, input string) {
	source, _ := config.ReadFile(path) // a missing file records nothing
	record, _ := load.ReadHeader(source)
	options, input, _ = plan.ParseRecord(record)
	return options, input
}

// recordedJob returns the job that a generated file of pkg records.
func recordedJob(pkg *load.Package, file *load.File) (*job, error) {
	options, input, err := plan.ParseRecord(file.Record)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; run briskjson on its input again", load.Relative(file.Path), err)
	}
	j := &job{Job: plan.Job{Package: pkg, Options: options, Output: file.Path}}
	switch _, missing := os.Stat(j.path(input)); {
	case input == "." && j.Output == j.packageOutput(cgoSuffix):
		j.Part = plan.WithCgo
	case input == ".":
		j.Part = plan.WithoutCgo
	case missing != nil:
		return nil, fmt.Errorf("%s was made from %s, which is gone; delete it", load.Relative(file.Path), input)
	default:
		j.Input = input
	}
	j.inOtherBuild = slices.Contains(pkg.IgnoredGoFiles, j.Input) || j.Part == plan.WithoutCgo && pkg.LacksCgoTypesOf(file)
	return j, nil
}

// addRecorded takes the requested jobs in a package. Under Check or OwnOptions it adds those that the
// package's generated files record, and gives the recorded options to the jobs that have none of their own.
func (p *planner) addRecorded(jobs []*job, pkg *load.Package) ([]*job, error) {
	if !p.Check && !p.OwnOptions {
		return jobs, nil
	}
	whole := slices.ContainsFunc(jobs, func(j *job) bool { return j.Input == "" })
	for _, j := range jobs {
		j.inOtherBuild = p.OwnOptions && j.Input == "" && slices.Contains(pkg.IgnoredGoFiles, filepath.Base(j.Output))
	}
	for _, file := range pkg.Files {
		at := slices.IndexFunc(jobs, func(j *job) bool { return j.Output == file.Path })
		// Outside a check, a file that is named means just the flags given, even if there are none.
		if !file.Generated || at < 0 && !whole || at >= 0 && !p.Check && jobs[at].Input != "" {
			continue
		}
		j, err := recordedJob(pkg, file)
		if err == nil && p.OwnOptions && p.Options.Header != "" {
			j.Options.Header = rebased(p.Options.Header, ".", pkg.Dir)
		}
		switch {
		case err != nil && p.Check:
			return nil, err
		case err != nil:
			if p.only == nil && !slices.Contains(p.result.Notes, err.Error()) { // a package may be planned twice
				p.result.Notes = append(p.result.Notes, err.Error())
			}
		case at < 0:
			jobs = append(jobs, j)
		case p.OwnOptions || jobs[at].Input != j.Input:
			jobs[at] = j
		}
	}
	// If the files that import "C" have no output yet, they take the options of the rest of the package.
	rest := slices.IndexFunc(jobs, func(j *job) bool { return j.Part == plan.WithoutCgo && j.hasRun() })
	at := slices.IndexFunc(jobs, func(j *job) bool { return j.Part == plan.WithCgo && !j.hasRun() })
	if !p.OwnOptions || rest < 0 || at < 0 {
		return jobs, nil
	}
	withCgo := jobs[at]
	withCgo.Options, withCgo.inOtherBuild = jobs[rest].Options, jobs[rest].inOtherBuild
	// That job comes last, so that it finds the types that the package's output gives up.
	return append(slices.Delete(jobs, at, at+1), withCgo), nil
}

// addSiblings adds to the jobs in a package those of its other generated files.
func (p *planner) addSiblings(jobs []*job, pkg *load.Package) []*job {
	for _, file := range pkg.Files {
		if !file.Generated || file.IsTest() && !p.program.Config.Tests {
			continue
		}
		if j, err := recordedJob(pkg, file); err == nil { // a check reports the error
			j.Role = plan.Sibling
			jobs = addJobs(jobs, j)
		}
	}
	return jobs
}

// planTagged plans the generated files of the requested packages that only their own -build_tags bring into a build.
func (p *planner) planTagged(jobs []*job) error {
	var done *load.Package // the jobs of a package are next to each other
	for _, j := range jobs {
		if p.Options.BuildTags != "" || j.Input != "" || j.Role != plan.Requested || j.Package == done {
			continue
		}
		done = j.Package
		for _, name := range j.Package.IgnoredGoFiles {
			if recorded, _ := recordOf(p.Load, j.path(name)); recorded.BuildTags != "" {
				if err := p.planOnly([]string{j.path(name)}, recorded.BuildTags, p.Load); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
