package gen

import (
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/gen/plan"
)

// announcedJobs returns what the go:generate lines of a program's roots would generate for those, in order.
func announcedJobs(program *load.Program) (all []*job) {
	for _, pkg := range program.Roots {
		for _, file := range pkg.Files {
			all = append(all, announcedBy(program, file)...)
		}
	}
	return all
}

// announcedInModule is [announcedJobs] for the lines of all the module's files, in any build.
func announcedInModule(program *load.Program, files []*load.ModuleFile) (all []*job) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *load.ModuleFile) bool { return !slices.Contains(f.Words, gogenerate.Prefix) })
	program.Inspect(files, func(_ *load.ModuleFile, file *load.File) { all = append(all, announcedBy(program, file)...) })
	return all
}

func announcedBy(program *load.Program, file *load.File) (all []*job) {
	source := program.Fset.File(file.Syntax.FileStart)
	for _, line := range gogenerate.Lines(source, file.Syntax) {
		run := line.Program()
		if line.Defines || path.Base(run.Name) != "briskjson" {
			continue
		}
		c, err := ParseCommandLine(line.Command[run.At+1:], filepath.Base(file.Path))
		if err == nil && !c.Check && !c.Version { // go generate reports the error
			for _, j := range c.jobsAt(source.PositionFor(line.Comment.Pos(), false), program.Roots) {
				j.varies, j.lineNeeds = line.Varies, file.Needs()
				all = append(all, j)
			}
		}
	}
	return all
}

// generateCommand returns the command that runs the job's go:generate line, for a shell.
func (j *job) generateCommand() string {
	variables := load.Environment(j.lineNeeds, append(j.Options.Tags(), "generate"))
	return shellLine(append(variables, "go", "generate", asInput(j.announced.Filename)))
}

// jobsAt returns the jobs that the request asks for in the packages, as a go:generate line at the given place.
func (r Request) jobsAt(line token.Position, packages []*load.Package) (jobs []*job) {
	from := filepath.Dir(line.Filename)
	for _, input := range r.Inputs {
		name, isPattern := strings.CutSuffix(filepath.ToSlash(input), "/...")
		dir, file := filepath.FromSlash(name), ""
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(from, dir)
		}
		if strings.HasSuffix(input, ".go") {
			dir, file = filepath.Dir(dir), filepath.Base(dir)
		}
		for _, pkg := range packages {
			below := strings.HasPrefix(pkg.Dir, dir+string(filepath.Separator)) || strings.HasPrefix(pkg.ImportPath, name+"/")
			if pkg.Dir != dir && pkg.ImportPath != name && (!isPattern || !below) {
				continue
			}
			j := &job{Job: plan.Job{Options: r.Options, File: file}, dir: pkg.Dir, announced: line}
			j.Options.Header, j.Output = rebased(r.Options.Header, from, pkg.Dir), j.usualOutput(pkg.Name)
			if r.Output != "" {
				j.Output = filepath.Join(pkg.Dir, filepath.Base(r.Output))
			}
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// changedLine returns a go:generate line that would write the generator's file, unless one of those
// may have given it what it records. Which line runs last depends on how go generate is called.
func (o *output) changedLine(announced []*job) (changed *job) {
	options, input := recordOf(o.Config, o.job.Output)
	if input == "" {
		return nil
	}
	for _, j := range announced {
		sameInput := j.dir == o.job.dir && j.Input() == input
		switch {
		case j.Output != o.job.Output && (!sameInput || !j.hasUsualOutput(o.Package.Name) || !o.job.hasUsualOutput(o.Package.Name)):
		case j.varies, sameInput && j.Options == options:
			return nil
		case changed == nil, filepath.Dir(j.announced.Filename) == j.dir: // the package's own line is the likelier one
			changed = j
		}
	}
	return changed
}
