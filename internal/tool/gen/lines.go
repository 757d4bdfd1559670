package gen

import (
	"fmt"
	"go/build/constraint"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file reads the go:generate lines that run briskjson. A run plans for the files that they will generate,
// so that the order of the lines does not matter, and a check compares them with the files that exist.

// generateLine is a go:generate line.
type generateLine struct {
	at token.Position
	// needs is the build constraint of the file with the line.
	needs constraint.Expr
	// varies reports that the line uses environment variables.
	varies bool
}

// command returns the shell command that runs the line.
func (l generateLine) command() string {
	words, tags := load.BuildFor(l.needs)
	words = append(words, "go", "generate")
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "generate" }) // go generate sets that one
	if len(tags) > 0 {
		words = append(words, "-tags="+strings.Join(tags, ","))
	}
	return shellLine(append(words, asInput(l.at.Filename)))
}

// readLines sets p.lines from the files of the roots, or from all files of the module in any build.
// It returns a finding for each line in a root whose flags the command would refuse.
func (p *planner) readLines(wholeModule bool) (invalid []string) {
	p.lines = nil
	read := func(_ *load.ModuleFile, file *load.File) {
		source := p.program.Fset.File(file.Syntax.FileStart)
		for _, line := range gogenerate.Lines(source, file.Syntax) {
			program := line.Program()
			if line.Defines || path.Base(program.Name) != "briskjson" {
				continue
			}
			args, at := line.Command[program.At+1:], source.PositionFor(line.Comment.Pos(), false)
			switch c, err := ParseCommandLine(args, filepath.Base(file.Path)); {
			case len(args) > 0 && (args[0] == "migrate" || args[0] == "go"), c.Check, c.Version: // these do not generate
			case err == nil:
				p.addLine(c.Request, generateLine{at, file.Needs(), line.Varies})
			case !line.Varies && slices.ContainsFunc(p.program.Roots, func(pkg *load.Package) bool { return pkg.Dir == filepath.Dir(file.Path) }):
				invalid = append(invalid, fmt.Sprintf("%s: this go:generate line cannot run: %v", plan.Line(at), err))
			}
		}
	}
	if wholeModule {
		p.program.Inspect(p.moduleFiles(), []string{gogenerate.Prefix}, read)
		return invalid
	}
	for _, pkg := range p.program.Roots {
		for _, file := range pkg.Files {
			read(nil, file)
		}
	}
	return invalid
}

// addLine adds to p.lines the jobs that the request of a line asks for in the program's roots.
func (p *planner) addLine(r Request, line generateLine) {
	from := filepath.Dir(line.at.Filename)
	for _, arg := range r.Inputs {
		name, isPattern := strings.CutSuffix(filepath.ToSlash(arg), "/...")
		dir, file := filepath.FromSlash(name), ""
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(from, dir)
		}
		if strings.HasSuffix(arg, ".go") {
			dir, file = filepath.Dir(dir), filepath.Base(dir)
		}
		for _, pkg := range p.program.Roots {
			below := strings.HasPrefix(pkg.Dir, dir+string(filepath.Separator)) || strings.HasPrefix(pkg.ImportPath, name+"/")
			if pkg.Dir != dir && pkg.ImportPath != name && (!isPattern || !below) {
				continue
			}
			j := &job{Job: plan.Job{Package: pkg, Input: file, Options: r.Options, Role: plan.Pending}, line: line}
			j.Options.Header, j.Output = rebased(r.Options.Header, from, pkg.Dir), j.usualOutput()
			if r.Output != "" {
				j.Output = j.path(filepath.Base(r.Output))
			}
			p.lines = append(p.lines, j)
		}
	}
}

// partsOfLine returns the jobs that one of p.lines becomes when its line runs.
func (p *planner) partsOfLine(j job) []*job {
	if j.Output == j.usualOutput() {
		j.Output = p.defaultOutput(&j, true)
	}
	return j.parts()
}

// addPending adds to the jobs in a package those that its go:generate lines will ask for. If the package has
// requested jobs, only the lines for single files count, and only for the files that have no job yet.
func (p *planner) addPending(jobs []*job, pkg *load.Package, isRequested bool) []*job {
	for _, line := range slices.Backward(p.lines) { // of two lines for one file, the last counts
		hasSameInput := func(j *job) bool { return j.Input == line.Input }
		if line.Package == pkg && (!isRequested || line.Input != "" && !slices.ContainsFunc(jobs, hasSameInput)) {
			jobs = addJobs(jobs, p.partsOfLine(*line)...)
		}
	}
	return jobs
}

// missingOutputs returns the jobs of the lines that have never run, among those for the inputs of the requested jobs.
func (p *planner) missingOutputs(jobs []*job) (missing []*job) {
	requested := map[input]bool{}
	for _, j := range jobs {
		if j.Role == plan.Requested {
			requested[input{j.Package.Dir, j.Input}] = true
		}
	}
	for _, pkg := range p.program.Roots {
		for _, line := range p.lines {
			if line.Package != pkg || !requested[input{pkg.Dir, ""}] && !requested[input{pkg.Dir, line.Input}] {
				continue
			}
			for _, j := range p.partsOfLine(*line) {
				if !j.hasRun() && p.hasTypes(j.Job) {
					missing = addJobs(missing, j)
				}
			}
		}
	}
	return missing
}

// hasTypes reports whether a job would write a file. An input of another build can be judged only by its syntax.
func (p *planner) hasTypes(j plan.Job) bool {
	j.Role = plan.Requested
	planned := plan.NewRun(p.program).Choose(&j)
	return len(planned.Types()) > 0 || len(planned.Errors) > 0 || slices.ContainsFunc(j.Package.OtherFiles, func(f *load.File) bool {
		isInput := filepath.Base(f.Path) == j.Input || j.Input == "" && j.Options.BuildTags != "" && !f.IsTest() && j.Part != plan.WithCgo
		return isInput && !f.Generated && planned.MayChooseFrom(f)
	})
}

// changedLine returns a line that would write the job's file with other flags than the file records, or nil.
// If another line may have written the file as it is, there is none: which runs last depends on how go generate is called.
func (p *planner) changedLine(j *job) (changed *generateLine) {
	options, input := recordOf(p.Load, j.Output)
	if input == "" {
		return nil
	}
	for _, other := range p.lines {
		sameInput := other.Package == j.Package && other.RecordedInput() == input
		switch {
		case other.Output != j.Output && (!sameInput || !other.hasDefaultOutput() || !j.hasDefaultOutput()):
		case other.line.varies, sameInput && other.Options == options:
			return nil
		case changed == nil, filepath.Dir(other.line.at.Filename) == j.Package.Dir: // the package's own line is the likelier one
			changed = &other.line
		}
	}
	return changed
}
