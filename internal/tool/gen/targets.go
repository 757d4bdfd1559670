package gen

import (
	"fmt"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// Target is one file to generate, for a caller whose files differ in their options.
type Target struct {
	Options plan.Options
	// Dir is the package's directory, and File the input's name there, or "" for the whole package.
	Dir, File string
	// Output is the absolute path to write, or "" for the usual one.
	Output string
}

// Outcome is what was generated for a [Target].
type Outcome struct {
	Path string
	// Content is nil if no type was chosen.
	Content []byte
	// Types are the names of the chosen types.
	Types []string
	// Fields are the members of those types, and of the structs that they hold.
	Fields []plan.Field
	Notes  []string
}

// Generate plans the targets together, and writes nothing. Their packages must be among the program's roots.
func Generate(program *load.Program, targets []Target) ([]Outcome, error) {
	run := plan.NewRun(program)
	jobs := make([]*job, len(targets))
	for _, pkg := range program.Roots {
		for i, t := range targets {
			if t.Dir != pkg.Dir {
				continue
			}
			p := planner{Request: Request{Options: t.Options, Output: t.Output, Load: program.Config}}
			j, err := p.newJob(pkg, t.File, []string{t.File})
			if err != nil {
				return nil, err
			}
			j.plan, jobs[i] = run.Choose(&j.Job), j
		}
	}
	if at := slices.Index(jobs, nil); at >= 0 {
		return nil, fmt.Errorf("%s holds no package of this module", load.Relative(targets[at].Dir))
	}
	run.Settle(false)

	outcomes := make([]Outcome, len(jobs))
	var failures []string
	for i, j := range jobs {
		content, _ := j.content(false)
		outcomes[i] = Outcome{Path: j.Output, Content: content, Fields: j.plan.Fields(), Notes: j.plan.Notes}
		for _, name := range j.plan.Types() {
			outcomes[i].Types = append(outcomes[i].Types, name.Name())
		}
		failures = append(failures, j.plan.Errors...)
	}
	return outcomes, joinLines(failures)
}
