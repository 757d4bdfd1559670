// Package gen is the briskjson command without its messages. It turns a request into jobs, has packages
// load, plan and emit do each in turn, and decides whether the result may be written.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/gen/plan"
	"github.com/briskjson/briskjson/internal/rewrite"
)

// Request is one run of the command.
type Request struct {
	Options plan.Options
	// Inputs are Go files, directories and package patterns.
	Inputs []string
	// Output replaces the usual name of the one file to write.
	Output string
	// Check asks what is out of date. It covers every generated file of the packages named,
	// each with the options that it records.
	Check bool
	// OwnOptions covers those files too, and gives the packages' own files the options that they
	// record, as it does in a check the files named.
	OwnOptions bool
	Load       load.Config

	byLine bool   // it comes from go generate
	lines  []*job // what the go:generate lines of the packages ask for
}

// Result is what a request would do.
type Result struct {
	// Changes are the files whose content would change.
	Changes []rewrite.Change
	// Outdated are the findings of a check, each with the command that mends it.
	Outdated []string
	// Notes tell of what was skipped or left out.
	Notes []string
}

// job is one file to generate.
type job struct {
	plan.Job
	dir string
	// named says that the user named this input, and did not merely match it by a pattern.
	named bool
	role  role
	// announced is the place of the go:generate line that asks for the job, if it comes from one.
	announced token.Position
	// varies says that the environment has a say in that line.
	varies bool
	// dormant says that only other build tags bring in the output, so that this run must leave it.
	dormant bool
}

// output is a job with its plan.
type output struct {
	*plan.File
	job *job
}

// Plan works out a request, and writes nothing.
func Plan(r Request) (Result, error) {
	batches, err := r.batches()
	if err != nil {
		return Result{}, err
	}
	p := planner{Request: r}
	for _, b := range batches {
		if err := p.plan(b); err != nil {
			return Result{Notes: p.result.Notes}, err
		}
	}
	if len(p.failures) > 0 {
		return Result{Notes: p.result.Notes}, errors.New(strings.Join(p.failures, "\n"))
	}
	return p.result, nil
}

// planner gathers the result of a request.
type planner struct {
	Request
	// only, if set, is the one output that matters.
	only     string
	result   Result
	failures []string
}

func (p *planner) plan(b *batch) error {
	program, err := p.load(b)
	if err != nil {
		return err
	}
	p.lines = announcedJobs(program)
	outputs, err := p.outputs(b, program)
	if err != nil {
		return err
	}
	for n, o := range outputs {
		if o.isDue() && (p.only == "" || o.job.Output == p.only) {
			p.Load.Report("generating %d of %d: %s", n+1, len(outputs), filepath.Base(o.job.Output))
			p.add(o)
		}
	}
	if (p.Check || p.OwnOptions) && p.Options.BuildTags == "" {
		return p.planTagged(outputs)
	}
	return nil
}

// add takes what comes of one file.
func (p *planner) add(o *output) {
	change, differs := o.change()
	if differs {
		p.result.Changes = append(p.result.Changes, change)
	}
	if p.Check {
		p.noteOutdated(o, differs)
	} else if differs {
		o.noteChangedJSON()
		o.NoteImpliedMethods()
	}
	p.result.Notes, p.failures = append(p.result.Notes, o.Notes...), append(p.failures, o.Errors...)
}

// noteOutdated records what a check finds of one file, with the command that mends it.
func (p *planner) noteOutdated(o *output, differs bool) {
	output := load.Relative(o.job.Output)
	if line := o.changedLine(p.lines); line != nil {
		at := line.announced
		p.result.Outdated = append(p.result.Outdated, fmt.Sprintf("%s is out of date, since %s:%d now has other flags; run: %s",
			output, load.Relative(at.Filename), at.Line, shellLine([]string{"go", "generate", asInput(at.Filename)})))
	} else if differs {
		p.result.Outdated = append(p.result.Outdated, output+" is out of date; run: "+o.job.command(o.Package.Name, p.Load))
	}
}

func (p *planner) load(b *batch) (*load.Program, error) {
	config, options := p.Load, p.Options
	if options.BuildTags == "" && p.Check && len(b.named) == 1 && b.named[0].File != "" {
		options, _ = recordOf(config, cmp.Or(p.Output, b.named[0].usualOutput("")))
	}
	config.Tags = options.Tags()
	config.Tests = p.Check || p.OwnOptions && b.hasPackage() ||
		slices.ContainsFunc(b.named, func(j job) bool { return strings.HasSuffix(j.File, "_test.go") })
	program, err := load.Load(config, b.dir, b.patterns...)
	if err == nil && len(program.Roots) == 0 {
		err = fmt.Errorf("no packages match %s", strings.Join(p.Inputs, " "))
	}
	return program, err
}

// outputs chooses the types and methods of each file of a batch.
func (p *planner) outputs(b *batch, program *load.Program) ([]*output, error) {
	run, lines := plan.NewRun(program), p.lines
	if p.Check {
		lines = nil // a check must judge the files that exist
	}
	var outputs []*output
	for _, pkg := range program.Roots {
		jobs, notes, err := b.jobsFor(p.Request, pkg)
		if err != nil {
			return nil, err
		}
		if p.only == "" {
			p.result.Notes = append(p.result.Notes, notes...)
		}
		for _, j := range append(jobs, neighbours(pkg, jobs, lines, program.Config.Tests)...) {
			o := &output{run.Choose(pkg, &j.Job), j}
			if j.role != requested {
				if o.Notes = nil; len(o.Errors) > 0 {
					continue // its own run will say what is wrong
				}
			}
			outputs = append(outputs, o)
		}
	}
	settle(run, outputs, p.Check)
	return outputs, nil
}

func settle(run *plan.Run, outputs []*output, check bool) {
	files := make([]*plan.File, len(outputs))
	for n, o := range outputs {
		files[n] = o.File
	}
	run.Settle(files, check, func(pkg *load.Package) *plan.File {
		return files[slices.IndexFunc(outputs, func(o *output) bool { return o.Package == pkg && o.job.role == requested })]
	})
}
