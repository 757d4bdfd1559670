package gen

import (
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// announcedJobs returns what the go:generate lines of a program's roots would generate for those, in order.
func announcedJobs(program *load.Program) (all []*job) {
	for _, pkg := range program.Roots {
		for _, file := range pkg.Files {
			jobs, _ := announcedBy(program, file)
			all = append(all, jobs...)
		}
	}
	return all
}

// announcedInModule is [announcedJobs] for the lines of all the module's files, in any build.
func announcedInModule(program *load.Program, files []*load.ModuleFile) (all []*job, bad []badLine) {
	program.Inspect(files, []string{gogenerate.Prefix}, func(_ *load.ModuleFile, file *load.File) {
		jobs, lines := announcedBy(program, file)
		all, bad = append(all, jobs...), append(bad, lines...)
	})
	return all, bad
}

// badLine is a go:generate line whose flags the command refuses, so that it cannot have run.
type badLine struct {
	at  token.Position
	err error
}

func announcedBy(program *load.Program, file *load.File) (all []*job, bad []badLine) {
	source := program.Fset.File(file.Syntax.FileStart)
	for _, line := range gogenerate.Lines(source, file.Syntax) {
		run := line.Program()
		if line.Defines || path.Base(run.Name) != "briskjson" {
			continue
		}
		args, at := line.Command[run.At+1:], source.PositionFor(line.Comment.Pos(), false)
		switch c, err := ParseCommandLine(args, filepath.Base(file.Path)); {
		case len(args) > 0 && (args[0] == "migrate" || args[0] == "go"), c.Check, c.Version: // these do not generate
		case err == nil:
			for _, j := range c.jobsAt(at, program.Roots) {
				j.varies, j.lineNeeds = line.Varies, file.Needs()
				all = append(all, j)
			}
		case !line.Varies:
			bad = append(bad, badLine{at, err})
		}
	}
	return all, bad
}

// generateCommand returns the command that runs the job's go:generate line, for a shell.
func (j *job) generateCommand() string {
	words, tags := load.BuildFor(j.lineNeeds)
	words = append(words, "go", "generate")
	if tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "generate" }); len(tags) > 0 { // go generate sets that one
		words = append(words, "-tags="+strings.Join(tags, ","))
	}
	return shellLine(append(words, asInput(j.announced.Filename)))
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
