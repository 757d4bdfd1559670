// Package gen is the briskjson command without its messages. It turns a request into jobs, has packages
// load, plan and emit do each in turn, and decides whether the result may be written.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/build/constraint"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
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
	// Outdated are the findings of a check, each with the command that mends it. A run that writes has
	// those for the files that cannot compile and that it could not replace.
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
	// lineNeeds is the constraint of the file with that line.
	lineNeeds constraint.Expr
	// varies says that the environment has a say in that line.
	varies bool
	// dormant says that only another build has the output or its input, so that this run must leave it.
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
		p.module, p.decoders = nil, nil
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
	// only, if set, has the only outputs that matter.
	only     []string
	result   Result
	failures []string

	// These are of the batch's module, and are set once they have been needed.
	module   []*load.ModuleFile
	decoders *decoderCalls
}

func (p *planner) plan(b *batch) error {
	program, outputs, err := p.loadAndChoose(b)
	if err != nil {
		return err
	}
	var missing []*job
	if p.Check && p.only == nil {
		missing = p.missingOutputs(program, outputs)
	}
	for n, o := range outputs {
		// The output of a package that has none yet may only be what the missing ones would hold.
		isMissing := o.job.File == "" && p.OwnOptions && !o.job.hasRun(o.Package) &&
			slices.ContainsFunc(missing, func(j *job) bool { return j.dir == o.job.dir })
		if o.isDue() && !isMissing && (p.only == nil || slices.Contains(p.only, o.job.Output)) {
			p.Load.Report("generating %d of %d: %s", n+1, len(outputs), filepath.Base(o.job.Output))
			p.add(o)
		}
	}
	for _, j := range missing {
		p.noteMissing(j)
	}
	if (p.Check || p.OwnOptions) && p.only == nil && p.Options.BuildTags == "" {
		if err := p.planTagged(outputs); err != nil {
			return err
		}
	}
	if (p.Check || p.OwnOptions) && p.only == nil && b.hasPackage() {
		return p.replaceRemovedImports(b, program, p.moduleFiles(program))
	}
	return nil
}

// loadAndChoose returns the outputs of a batch. If other packages may embed their types, it starts again with those.
func (p *planner) loadAndChoose(b *batch) (*load.Program, []*output, error) {
	program, err := p.load(b, nil, false)
	if err != nil {
		return nil, nil, err
	}
	p.lines = announcedJobs(program)
	if p.Check {
		var bad []badLine
		p.lines, bad = announcedInModule(program, p.moduleFiles(program))
		p.noteBadLines(b, program, bad)
	}
	outputs, err := p.outputs(b, program, nil)
	if err != nil || !slices.ContainsFunc(outputs, func(o *output) bool { return o.job.role != foreseen && o.HasPromotableMethods() }) {
		return program, outputs, err
	}
	others, inTest := embeddingPackages(program, p.moduleFiles(program), outputs[0].MayPromote)
	if others == nil {
		return program, outputs, nil
	}
	if program, err = p.load(b, others, inTest); err != nil {
		return nil, nil, err
	}
	p.lines, _ = announcedInModule(program, p.module)
	outputs, err = p.outputs(b, program, others)
	return program, outputs, err
}

func (p *planner) moduleFiles(program *load.Program) []*load.ModuleFile {
	if p.module == nil {
		p.Load.Report("reading the imports of the module")
		p.module = program.ModuleFiles()
	}
	return p.module
}

// add takes what comes of one file.
func (p *planner) add(o *output) {
	change, differs := o.change(p.Check)
	if differs {
		p.result.Changes = append(p.result.Changes, change)
	}
	hasLosses := o.ImpliesUnmarshaler() && p.reportLosses(o, differs)
	if p.Check {
		p.noteOutdated(o, differs)
	} else if differs {
		o.noteChangedJSON()
		if !hasLosses {
			o.NoteImpliedMethods()
		}
	}
	p.result.Notes, p.failures = append(p.result.Notes, o.Notes...), append(p.failures, o.Errors...)
}

// reportLosses asks the user to choose where an implied UnmarshalJSON can lose data, and reports whether one can.
// Checking a current file and upgrading an old one only warn, since both must keep the methods that it has.
func (p *planner) reportLosses(o *output, differs bool) bool {
	if p.decoders == nil {
		p.decoders = findDecoderCalls(o.Program, p.moduleFiles(o.Program))
	}
	losses := o.Losses(p.decoders.settingsFor(o.Package))
	keeps := p.Check && !differs || !p.byLine && o.keepsFlags() && (!differs || o.isUpgrade())
	for _, loss := range losses {
		if keeps && !loss.IsNew {
			o.Notes = append(o.Notes, loss.Message)
		} else {
			o.Errors = append(o.Errors, loss.Message)
		}
	}
	return losses != nil
}

// noteOutdated records what a check finds of one file, with the command that mends it.
func (p *planner) noteOutdated(o *output, differs bool) {
	output := load.Relative(o.job.Output)
	if line := o.changedLine(p.lines); line != nil {
		at := line.announced
		p.result.Outdated = append(p.result.Outdated, fmt.Sprintf("%s is out of date, since %s:%d now has other flags; run: %s",
			output, load.Relative(at.Filename), at.Line, line.generateCommand()))
	} else if differs {
		p.result.Outdated = append(p.result.Outdated, output+" is out of date; run: "+o.job.command(o.Package.Name, p.Load))
	}
}

// load loads a batch and some other directories, with the imports of their tests if those are needed.
func (p *planner) load(b *batch, others []string, tests bool) (*load.Program, error) {
	config, options := p.Load, p.Options
	if options.BuildTags == "" && p.Check && len(b.named) == 1 && b.named[0].File != "" {
		options, _ = recordOf(config, cmp.Or(p.Output, b.named[0].usualOutput("")))
	}
	config.Tags = slices.Concat(config.Tags, options.Tags())
	config.Tests = tests || p.Check || p.OwnOptions && b.hasPackage() ||
		slices.ContainsFunc(b.named, func(j job) bool { return strings.HasSuffix(j.File, "_test.go") })
	program, err := load.Load(config, b.dir, slices.Concat(b.patterns, others)...)
	if err == nil && len(program.Roots) == 0 {
		err = fmt.Errorf("no packages match %s", strings.Join(p.Inputs, " "))
	}
	return program, err
}

// outputs chooses the types and methods of each file of a batch. The other directories are only examined.
func (p *planner) outputs(b *batch, program *load.Program, others []string) ([]*output, error) {
	run, lines := plan.NewRun(program), p.lines
	if p.Check {
		lines = nil // a check must judge the files that exist
	}
	var outputs []*output
	for _, pkg := range program.Roots {
		var jobs []*job
		if slices.Contains(others, pkg.Dir) {
			jobs = p.foreseenIn(pkg, lines)
		} else {
			own, notes, err := b.jobsFor(p.Request, pkg)
			if err != nil {
				return nil, err
			}
			if p.only == nil && others == nil { // a second round has the same
				p.result.Notes = append(p.result.Notes, notes...)
			}
			jobs = append(own, neighbours(pkg, own, lines, program.Config.Tests)...)
		}
		for _, j := range jobs {
			o := &output{run.Choose(pkg, &j.Job), j}
			if j.role != requested {
				if o.Notes = nil; len(o.Errors) > 0 {
					continue // its own run will say what is wrong
				}
			}
			outputs = append(outputs, o)
		}
	}
	settle(run, outputs, true)
	return outputs, nil
}

func settle(run *plan.Run, outputs []*output, strict bool) {
	files := make([]*plan.File, len(outputs))
	for n, o := range outputs {
		files[n] = o.File
	}
	run.Settle(files, strict, func(pkg *load.Package) *plan.File {
		if at := slices.IndexFunc(outputs, func(o *output) bool { return o.Package == pkg && o.job.role == requested }); at >= 0 {
			return files[at]
		}
		return nil
	})
}
