// Package gen is the code generator behind the briskjson command. It turns a request into jobs, one for each file
// to generate, and takes them through three steps: package load reads the types, package plan decides what
// each file holds, and package emit prints it. It returns the changed files and the messages, and writes nothing.
//
// Jobs have three sources: the inputs on the command line (inputs.go), the arguments that each generated
// file records below its header (recorded.go), and go:generate lines (lines.go).
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
)

// Request is one run of the command.
type Request struct {
	Options plan.Options
	// Inputs are Go files, directories and package patterns.
	Inputs []string
	// Output replaces the usual name of the one file to write.
	Output string
	// Check asks which files are out of date. It covers every generated file of the packages named,
	// each with the options that it records.
	Check bool
	// OwnOptions means that no options were given. The request then covers every generated file of the packages
	// named, and each keeps the options that it records. In a check, so do the outputs of the files named.
	OwnOptions bool
	Load       gocmd.Config

	byGoGenerate bool
}

// Result is what a request would do.
type Result struct {
	// Changes are the files whose content would change.
	Changes []rewrite.Change
	// Outdated are the findings of a check, each with the command that mends it. Without a check, they are
	// the files that cannot compile and that could not be replaced.
	Outdated []string
	// Notes tell the user what was skipped or left out.
	Notes []string

	failures []string
}

// Plan works out a request, and writes nothing. With an error, the result has only notes.
func Plan(r Request) (Result, error) {
	var result Result
	batches, err := r.batches()
	for _, b := range batches {
		if err == nil {
			err = (&planner{Request: r, batch: b, result: &result}).plan()
		}
	}
	if err = cmp.Or(err, joinLines(result.failures)); err != nil {
		return Result{Notes: result.Notes}, err
	}
	return result, nil
}

// joinLines returns an error with the given lines, or nil if there are none.
func joinLines(lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return errors.New(strings.Join(lines, "\n"))
}

// planner plans one batch of a request.
type planner struct {
	Request
	*batch
	result *Result
	// only, if it is not nil, limits the planner to these outputs. See [planner.planOnly].
	only []string

	program *load.Program
	// lines are the jobs that go:generate lines ask for in the program's roots.
	lines []*job
	// These cache what is known of the batch's module.
	module   []*load.ModuleFile
	decoders *decoderCalls
}

func (p *planner) plan() error {
	jobs, err := p.loadAndChoose()
	if err != nil {
		return err
	}
	var missing []*job
	if p.Check && p.only == nil {
		missing = p.missingOutputs(jobs)
	}
	for n, j := range jobs {
		// If a package has no output of its own, all that this would hold may belong in the missing files.
		isMissing := j.Input == "" && p.OwnOptions && !j.hasRun() &&
			slices.ContainsFunc(missing, func(m *job) bool { return m.Package == j.Package })
		if j.isDue() && !isMissing && (p.only == nil || slices.Contains(p.only, j.Output)) {
			p.Load.Report("generating %d of %d: %s", n+1, len(jobs), filepath.Base(j.Output))
			p.generate(j)
		}
	}
	for _, j := range missing {
		p.outdated("%s is missing, since %s has never run; run: %s", load.Relative(j.Output), plan.Line(j.line.at), j.line.command())
	}
	if p.only != nil || !p.Check && !p.OwnOptions {
		return nil
	}
	if err := p.planTagged(jobs); err != nil || !p.hasPackage() {
		return err
	}
	return p.replaceRemovedImports()
}

// loadAndChoose loads the batch, and returns its jobs with their types and methods chosen.
// If other packages may embed those types, it does all of that again together with them.
func (p *planner) loadAndChoose() ([]*job, error) {
	if err := p.load(nil, false); err != nil {
		return nil, err
	}
	if invalid := p.readLines(p.Check); p.Check && p.only == nil && p.hasPackage() {
		p.result.Outdated = append(p.result.Outdated, invalid...)
	}
	jobs, err := p.choose(nil)
	if !slices.ContainsFunc(jobs, func(j *job) bool { return j.Role != plan.Pending && j.plan.HasPromotableMethods() }) {
		return jobs, err
	}
	embedders, inTest := embeddingPackages(p.program, p.moduleFiles(), jobs[0].plan.MayPromote)
	if embedders == nil {
		return jobs, nil
	}
	if err := p.load(embedders, inTest); err != nil {
		return nil, err
	}
	p.readLines(true)
	return p.choose(embedders)
}

// load loads the batch and some more directories. It loads the imports of their tests if tests is set, or if the request needs them.
func (p *planner) load(more []string, tests bool) (err error) {
	config, options := p.Load, p.Options
	if options.BuildTags == "" && p.Check && len(p.paths) == 1 && p.paths[0].file != "" {
		options, _ = recordOf(config, cmp.Or(p.Output, filepath.Join(p.paths[0].dir, outputName(p.paths[0].file))))
	}
	config.Tags = slices.Concat(config.Tags, options.Tags())
	config.Tests = tests || p.Check || p.OwnOptions && p.hasPackage() ||
		slices.ContainsFunc(p.paths, func(in input) bool { return strings.HasSuffix(in.file, "_test.go") })
	p.program, err = load.Load(config, p.root, slices.Concat(p.patterns, more)...)
	if err == nil && len(p.program.Roots) == 0 {
		err = fmt.Errorf("no packages match %s", strings.Join(p.Inputs, " "))
	}
	return err
}

// choose returns the jobs in the program's roots, with their types and methods chosen.
// Nothing is requested in the directories of the embedders, which are only examined.
func (p *planner) choose(embedders []string) (all []*job, err error) {
	run := plan.NewRun(p.program)
	for _, pkg := range p.program.Roots {
		var jobs []*job
		isRequested := !slices.Contains(embedders, pkg.Dir)
		if isRequested {
			if jobs, err = p.requestedJobs(pkg); err != nil {
				return nil, err
			}
			jobs = p.addSiblings(jobs, pkg)
		}
		if !p.Check { // a check must judge the files that exist
			jobs = p.addPending(jobs, pkg, isRequested)
		}
		for _, j := range jobs {
			if j.plan = run.Choose(&j.Job); j.plan != nil {
				all = append(all, j)
			}
		}
	}
	run.Settle(true)
	return all, nil
}

// planOnly plans some generated files of one package with the options that they record, in another build.
func (p *planner) planOnly(outputs []string, buildTags string, config gocmd.Config) error {
	other, dir := *p, filepath.Dir(outputs[0])
	other.Request = Request{Options: plan.Options{BuildTags: buildTags, Header: p.Options.Header}, Check: p.Check, OwnOptions: true, Load: config}
	other.batch, other.only = &batch{root: moduleRoot(dir), patterns: []string{dir}, paths: []input{{dir: dir}}}, outputs
	return other.plan()
}

func (p *planner) moduleFiles() []*load.ModuleFile {
	if p.module == nil {
		p.Load.Report("reading the imports of the module")
		p.module = p.program.ModuleFiles()
	}
	return p.module
}

func (p *planner) outdated(format string, args ...any) {
	p.result.Outdated = append(p.result.Outdated, fmt.Sprintf(format, args...))
}

// generate prints the file of a job, and adds it and its messages to the result.
func (p *planner) generate(j *job) {
	content, differs := j.content(p.Check)
	if differs {
		p.result.Changes = append(p.result.Changes, rewrite.Change{Path: j.Output, Content: content})
	}
	hasLosses := j.plan.ImpliesUnmarshaler() && p.reportLosses(j, differs)
	if p.Check {
		if line := p.changedLine(j); line != nil {
			p.outdated("%s is out of date, since %s now has other flags; run: %s", load.Relative(j.Output), plan.Line(line.at), line.command())
		} else if differs {
			p.outdated("%s is out of date; run: %s", load.Relative(j.Output), j.command(p.Load))
		}
	} else if differs {
		j.noteChangedJSON()
		if !hasLosses {
			j.plan.NoteImpliedMethods()
		}
	}
	p.result.Notes = append(p.result.Notes, j.plan.Notes...)
	p.result.failures = append(p.result.failures, j.plan.Errors...)
}

// reportLosses asks the user to choose where an implied UnmarshalJSON can lose data, and reports whether one can.
// Checking a current file and upgrading an old one only warn, since both must keep the methods that the file has.
func (p *planner) reportLosses(j *job, differs bool) bool {
	if p.decoders == nil {
		p.decoders = findDecoderCalls(p.program, p.moduleFiles())
	}
	losses := j.plan.Losses(p.decoders.settingsFor(j.Package))
	onlyWarns := p.Check && !differs || !p.byGoGenerate && j.keepsFlags() && (!differs || j.isFromEarlierRelease())
	for _, loss := range losses {
		if onlyWarns && !loss.IsNew {
			j.note("%s", loss.Message)
		} else {
			j.fail(errors.New(loss.Message))
		}
	}
	return losses != nil
}
