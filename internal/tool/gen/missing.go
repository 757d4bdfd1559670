package gen

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// missingOutputs returns the jobs of go:generate lines that have never run, among those for the inputs of the outputs.
func (p *planner) missingOutputs(program *load.Program, outputs []*output) (missing []*job) {
	inputs := map[*load.Package][]string{}
	for _, o := range outputs {
		if o.job.role == requested {
			inputs[o.Package] = append(inputs[o.Package], o.job.File)
		}
	}
	lines := map[string][]*job{}
	for _, line := range p.lines {
		lines[line.dir] = append(lines[line.dir], line)
	}
	for _, pkg := range program.Roots {
		for _, line := range lines[pkg.Dir] {
			if !slices.Contains(inputs[pkg], "") && !slices.Contains(inputs[pkg], line.File) {
				continue
			}
			for _, j := range p.partsOfLine(*line, pkg) {
				isKnown := slices.ContainsFunc(missing, func(other *job) bool { return other.Output == j.Output })
				if !isKnown && !j.hasRun(pkg) && j.hasTypes(program, pkg) {
					missing = append(missing, &j)
				}
			}
		}
	}
	return missing
}

// partsOfLine returns the jobs that an announced one becomes when its line runs.
func (p *planner) partsOfLine(j job, pkg *load.Package) []job {
	if j.File == "" && j.hasUsualOutput(pkg.Name) && (Request{Load: p.Load, byLine: true, lines: p.lines}).yieldsUsualOutput(j, pkg, nil) {
		j.Output = j.secondOutput(pkg.Name)
	}
	return j.parts(pkg)
}

// hasRun reports whether the job's output exists. Whether it has the line's flags is another question.
func (j *job) hasRun(pkg *load.Package) bool {
	return slices.ContainsFunc(slices.Concat(pkg.Files, pkg.Others), func(f *load.File) bool {
		_, input, _ := plan.ParseRecord(f.Record)
		return f.Generated && (f.Path == j.Output || j.varies && input == j.Input()) // the environment may name the output
	})
}

// hasTypes reports whether the job would write a file. An input of another build can be judged only by its syntax.
func (j *job) hasTypes(program *load.Program, pkg *load.Package) bool {
	planned := plan.NewRun(program).Choose(pkg, &j.Job)
	if len(planned.Types()) > 0 || len(planned.Errors) > 0 {
		return true
	}
	return slices.ContainsFunc(pkg.Others, func(f *load.File) bool {
		isInput := filepath.Base(f.Path) == j.File || j.File == "" && j.Options.BuildTags != "" && !f.IsTest() && j.Part != plan.WithCgo
		return isInput && !f.Generated && planned.MayChooseFrom(f)
	})
}

// noteMissing records the finding of a check for a line that has never run.
func (p *planner) noteMissing(j *job) {
	p.result.Outdated = append(p.result.Outdated, fmt.Sprintf("%s is missing, since %s:%d has never run; run: %s",
		load.Relative(j.Output), load.Relative(j.announced.Filename), j.announced.Line, j.generateCommand()))
}

// noteBadLines records the findings of a check for those lines that are in the packages of a batch.
func (p *planner) noteBadLines(b *batch, program *load.Program, lines []badLine) {
	for _, line := range lines {
		isInRoot := slices.ContainsFunc(program.Roots, func(pkg *load.Package) bool { return pkg.Dir == filepath.Dir(line.at.Filename) })
		if isInRoot && b.hasPackage() && p.only == nil {
			p.result.Outdated = append(p.result.Outdated,
				fmt.Sprintf("%s:%d: this go:generate line cannot run: %v", load.Relative(line.at.Filename), line.at.Line, line.err))
		}
	}
}
