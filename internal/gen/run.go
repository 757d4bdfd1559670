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
	"github.com/briskjson/briskjson/internal/rewrite"
)

// Request is one run of the command.
type Request struct {
	Options Options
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
	options Options
	dir     string
	// file is the input's name within dir, or "" for the whole package.
	file   string
	output string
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

func (j *job) recordedInput() string {
	if j.file == "" {
		return "."
	}
	return j.file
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
	generators, err := p.generators(b, program)
	if err != nil {
		return err
	}
	for n, g := range generators {
		if g.isDue() && (p.only == "" || g.job.output == p.only) {
			p.Load.Report("generating %d of %d: %s", n+1, len(generators), filepath.Base(g.job.output))
			p.add(g)
		}
	}
	if (p.Check || p.OwnOptions) && p.Options.BuildTags == "" {
		return p.planTagged(generators)
	}
	return nil
}

// add takes what comes of one file.
func (p *planner) add(g *generator) {
	change, differs := g.change()
	if differs {
		p.result.Changes = append(p.result.Changes, change)
	}
	if p.Check {
		p.noteOutdated(g, differs)
	} else if differs {
		g.noteChangedJSON()
		g.noteImpliedMethods()
	}
	p.result.Notes, p.failures = append(p.result.Notes, g.notes...), append(p.failures, g.errors...)
}

// noteOutdated records what a check finds of one file, with the command that mends it.
func (p *planner) noteOutdated(g *generator, differs bool) {
	output := Relative(g.job.output)
	if line := g.changedLine(p.lines); line != nil {
		at := line.announced
		p.result.Outdated = append(p.result.Outdated, fmt.Sprintf("%s is out of date, since %s:%d now has other flags; run: %s",
			output, Relative(at.Filename), at.Line, shellLine([]string{"go", "generate", asInput(at.Filename)})))
	} else if differs {
		p.result.Outdated = append(p.result.Outdated, output+" is out of date; run: "+g.job.command(g.pkg.Name, p.Load))
	}
}

func (p *planner) load(b *batch) (*load.Program, error) {
	config, options := p.Load, p.Options
	if options.BuildTags == "" && p.Check && len(b.named) == 1 && b.named[0].file != "" {
		options, _ = recordOf(config, cmp.Or(p.Output, b.named[0].usualOutput("")))
	}
	config.Tags = options.tags()
	config.Tests = p.Check || p.OwnOptions && b.hasPackage() ||
		slices.ContainsFunc(b.named, func(j job) bool { return strings.HasSuffix(j.file, "_test.go") })
	program, err := load.Load(config, b.dir, b.patterns...)
	if err == nil && len(program.Roots) == 0 {
		err = fmt.Errorf("no packages match %s", strings.Join(p.Inputs, " "))
	}
	return program, err
}

// generators chooses the types and methods of each file of a batch.
func (p *planner) generators(b *batch, program *load.Program) ([]*generator, error) {
	in, lines := newInspector(program), p.lines
	if p.Check {
		lines = nil // a check must judge the files that exist
	}
	var generators []*generator
	for _, pkg := range program.Roots {
		jobs, notes, err := b.jobsFor(p.Request, pkg)
		if err != nil {
			return nil, err
		}
		if p.only == "" {
			p.result.Notes = append(p.result.Notes, notes...)
		}
		for _, j := range append(jobs, neighbours(pkg, jobs, lines, program.Config.Tests)...) {
			g := newGenerator(in, pkg, j)
			if g.choose(); j.role != requested {
				if g.notes = nil; len(g.errors) > 0 {
					continue // its own run will say what is wrong
				}
			}
			generators = append(generators, g)
		}
	}
	dropOverlaps(generators)
	protectEmbedders(in, generators, p.Check)
	return generators, nil
}

// dropOverlaps lets a file named in this run keep its types from a package named too.
func dropOverlaps(generators []*generator) {
	for _, whole := range generators {
		for _, part := range generators {
			if whole.job.file == "" && part.job.file != "" && whole.pkg == part.pkg {
				whole.chosen = slices.DeleteFunc(whole.chosen, func(c *choice) bool {
					taken := part.byName[c.name] != nil
					if taken {
						delete(whole.byName, c.name)
					}
					return taken
				})
			}
		}
	}
}
