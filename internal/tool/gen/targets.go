package gen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	// Content is nil if no type was chosen.
	Path    string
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
	own := make([]*output, len(targets))
	var all []*output
	for _, pkg := range program.Roots {
		for i, t := range targets {
			if t.Dir != pkg.Dir {
				continue
			}
			b := batch{named: []job{{Job: plan.Job{File: t.File}, dir: t.Dir, named: true}}}
			made, _, err := b.jobsFor(Request{Options: t.Options, Output: t.Output, Load: program.Config}, pkg)
			if err != nil {
				return nil, err
			}
			made[0].Part = plan.AllFiles // a target has one output
			own[i] = &output{run.Choose(pkg, &made[0].Job), made[0]}
			all = append(all, own[i])
		}
	}
	if at := slices.Index(own, nil); at >= 0 {
		return nil, fmt.Errorf("%s holds no package of this module", load.Relative(targets[at].Dir))
	}
	settle(run, all, false)

	outcomes := make([]Outcome, len(own))
	var failures []string
	for i, o := range own {
		change, _ := o.change(false)
		outcomes[i] = Outcome{Path: o.job.Output, Content: change.Content, Fields: o.Fields(), Notes: o.Notes}
		for _, name := range o.Types() {
			outcomes[i].Types = append(outcomes[i].Types, name.Name())
		}
		failures = append(failures, o.Errors...)
	}
	if len(failures) > 0 {
		return nil, errors.New(strings.Join(failures, "\n"))
	}
	return outcomes, nil
}
