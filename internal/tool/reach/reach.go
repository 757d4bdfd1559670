// Package reach finds the JSON libraries of a program, and tells which of them a whole build speeds up.
// Given a CPU profile, it also tells how much of the time each one takes.
package reach

import (
	"cmp"
	"maps"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// A Request names a program.
type Request struct {
	// Dir is where the go command runs, or "" for the working directory.
	Dir string
	// Flags are build flags of the go command, and Patterns are its package arguments.
	Flags, Patterns []string
	// Profile is the file of a CPU profile, or "". A relative path starts at Dir.
	Profile string
}

// A Report is what [Analyze] has found. Its String method presents it.
type Report struct {
	libraries []*library
	shares    *shares // nil without a profile
}

// Analyze reads the program's packages and its profile. It compiles none of them.
func Analyze(request Request) (*Report, error) {
	var samples []sample
	var err error
	if request.Profile != "" {
		if samples, err = readProfile(request.Dir, request.Profile); err != nil {
			return nil, err
		}
	}
	config := gocmd.Config{Flags: request.Flags, Tests: slices.ContainsFunc(samples, sample.isOfTest)}
	p, err := load(config, request.Dir, request.Patterns)
	if err != nil {
		return nil, err
	}
	if err := p.findLibraries(); err != nil {
		return nil, err
	}
	return p.report(samples)
}

func (p *program) report(samples []sample) (*Report, error) {
	r := new(Report)
	if len(samples) > 0 {
		r.shares = p.attribute(samples)
		if err := r.shares.checkOrigin(); err != nil {
			return nil, err
		}
	}
	// This leaves out, for example, the encoding/json/v2 on which Go 1.27 builds its encoding/json.
	r.libraries = slices.DeleteFunc(slices.Collect(maps.Values(p.libraries)), func(l *library) bool {
		return len(l.importers) == 0 && !l.named && l.time == 0
	})
	slices.SortFunc(r.libraries, func(a, b *library) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.effect, b.effect), cmp.Compare(a.path, b.path))
	})
	return r, nil
}
