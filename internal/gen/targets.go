package gen

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/schema"
)

// Target is one file to generate, for a caller whose files differ in their options.
type Target struct {
	Options Options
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
	Fields []Field
	Notes  []string
}

// Field is a member of a struct's JSON.
type Field struct {
	schema.Field
	Struct types.Type
	Var    *types.Var
}

// KeyOf returns the key of a field whose tag names none.
func (o Options) KeyOf(name string) string {
	if rename := o.rename(); rename != nil {
		return rename(name)
	}
	return name
}

// Arguments returns the command line that asks for these options and input.
func (o Options) Arguments(input string) string { return o.record(input) }

// Tags returns the value of the go command's -tags with which the input is loaded.
func (o Options) Tags() string { return strings.Join(o.tags(), ",") }

// Generate plans the targets together, and writes nothing. Their packages must be among the program's roots.
func Generate(program *load.Program, targets []Target) ([]Outcome, error) {
	in := newInspector(program)
	own := make([]*generator, len(targets))
	var all []*generator
	for _, pkg := range program.Roots {
		for i, t := range targets {
			if t.Dir != pkg.Dir {
				continue
			}
			b := batch{named: []job{{dir: t.Dir, file: t.File, named: true}}}
			made, _, err := b.jobsFor(Request{Options: t.Options, Output: t.Output, Load: program.Config}, pkg)
			if err != nil {
				return nil, err
			}
			own[i] = newGenerator(in, pkg, made[0])
			own[i].choose()
			all = append(all, own[i])
		}
	}
	if at := slices.Index(own, nil); at >= 0 {
		return nil, fmt.Errorf("%s holds no package of this module", Relative(targets[at].Dir))
	}
	dropOverlaps(all)
	protectEmbedders(in, all, false)

	outcomes := make([]Outcome, len(own))
	var failures []string
	for i, g := range own {
		change, _ := g.change()
		outcomes[i] = Outcome{Path: g.job.output, Content: change.Content, Fields: g.fields(), Notes: g.notes}
		for _, c := range g.chosen {
			outcomes[i].Types = append(outcomes[i].Types, c.name.Name())
		}
		failures = append(failures, g.errors...)
	}
	if len(failures) > 0 {
		return nil, errors.New(strings.Join(failures, "\n"))
	}
	return outcomes, nil
}

// fields returns the members of the structs that the chosen types are or hold.
func (g *generator) fields() (all []Field) {
	var queue []types.Type
	for _, c := range g.chosen {
		queue = append(queue, c.typ)
	}
	for seen := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[fullName(t)] {
			continue
		}
		seen[fullName(t)] = true
		parts, fields := g.parts(t)
		if queue = append(queue, parts...); fields == nil {
			continue
		}
		for _, m := range g.layoutOf(t).members {
			all = append(all, Field{m.Field, t, m.field()})
		}
	}
	return all
}
