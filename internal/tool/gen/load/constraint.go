package load

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/version"
	"io"
	"slices"
	"strings"
)

// Package build keeps its rules and its lists of systems to itself, so this file asks it about trial files.

// builds reports whether a file of the given name and source is part of a build.
func builds(in build.Context, name string, source []byte) bool {
	in.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil }
	match, _ := in.MatchFile("", name) // a file that cannot be read is not built
	return match
}

// limits reports whether a suffix keeps a file out of a build that has no tags but the given.
func limits(suffix string, given ...string) bool {
	return !builds(build.Context{BuildTags: given}, "x_"+suffix+".go", []byte("package p"))
}

func isSystem(tag string) bool { return !strings.Contains(tag, "_") && limits(tag+"_amd64", "amd64") }

func isProcessor(tag string) bool {
	return !strings.ContainsAny(tag, "_.") && limits(tag) && !isSystem(tag)
}

// constraintInName returns the system and the processor that a file's name limits it to.
func constraintInName(name string) (all constraint.Expr) {
	stem, _, _ := strings.Cut(name, ".")
	parts := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	n := len(parts)
	if n == 0 || !limits(parts[n-1]) {
		return nil
	}
	if n > 1 && limits(parts[n-2]+"_"+parts[n-1], parts[n-1]) {
		all = &constraint.TagExpr{Tag: parts[n-2]}
	}
	return And(all, &constraint.TagExpr{Tag: parts[n-1]})
}

// ConstraintInLines returns what a file's go:build line demands, or else its +build lines.
func ConstraintInLines(file *ast.File, source []byte) (all constraint.Expr) {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() > file.Package {
				return all
			}
			switch expr, err := constraint.Parse(c.Text); {
			case err != nil:
			case constraint.IsGoBuild(c.Text):
				return expr
			case obeysLineAt(source, int(c.Pos()-file.FileStart)):
				all = And(all, expr)
			}
		}
	}
	return all
}

// obeysLineAt reports whether a +build line counts at that offset, as it does not in a doc comment.
func obeysLineAt(source []byte, at int) bool {
	disarmed := bytes.ReplaceAll(source, []byte("+build"), []byte("-build"))
	return !builds(build.Context{}, "x.go", slices.Concat(disarmed[:at], []byte("// +build never\n"), disarmed[at:]))
}

// And returns the constraint that both hold. Either may be nil.
func And(x, y constraint.Expr) constraint.Expr {
	switch {
	case x == nil:
		return y
	case y == nil || x.String() == y.String():
		return x
	}
	return &constraint.AndExpr{X: x, Y: y}
}

// Implies reports whether every build that satisfies have surely satisfies want.
func (p *Program) Implies(have, want constraint.Expr) bool {
	switch not, negated := want.(*constraint.NotExpr); {
	case want == nil, have != nil && have.String() == want.String():
		return true
	case negated: // two signs in a row would not parse
		return !p.Possible(And(have, not.X))
	}
	return !p.Possible(And(have, &constraint.NotExpr{X: want}))
}

// Possible reports whether any build may satisfy x, with a Go release that briskjson supports.
func (p *Program) Possible(x constraint.Expr) bool {
	if x == nil {
		return true
	}
	answer, known := p.possible[x.String()]
	if !known {
		answer = isPossible(x)
		p.possible[x.String()] = answer
	}
	return answer
}

func isPossible(x constraint.Expr) bool {
	// These stand for all that x does not name: a Unix and another system, and a processor.
	_, ok := findBuild(x, []string{"hurd", "nacl"}, []string{"sparc"})
	return ok
}

// findBuild returns a build that satisfies x, with one of the given systems and processors or of those that x names.
// Where there are too many to try, it takes x for possible, and sets every tag.
func findBuild(x constraint.Expr, systems, processors []string) (found build.Context, ok bool) {
	const oldestGo, maxFreeTags = "go1.26", 8 // each tag doubles the builds to try
	var set, free []string
	for _, tag := range tagsIn(x) {
		switch {
		case tag == "unix", tag == "ignore", slices.Contains(slices.Concat(systems, processors, set, free), tag):
		case isSystem(tag):
			systems = append(systems, tag)
		case isProcessor(tag):
			processors = append(processors, tag)
		case version.IsValid(tag) && version.Compare(tag, oldestGo) <= 0:
			set = append(set, tag)
		default:
			free = append(free, tag)
		}
	}
	if len(free) > maxFreeTags {
		return build.Context{BuildTags: free}, true
	}
	source := []byte("//go:build " + x.String() + "\n\npackage p")
	for choice := range 1 << len(free) {
		tags := slices.Clone(set)
		for n, tag := range free {
			if choice>>n&1 != 0 {
				tags = append(tags, tag)
			}
		}
		for _, system := range systems {
			for _, processor := range processors {
				if trial := (build.Context{GOOS: system, GOARCH: processor, BuildTags: tags}); builds(trial, "x.go", source) {
					return trial, true
				}
			}
		}
	}
	return found, false
}

func tagsIn(x constraint.Expr) (tags []string) {
	x.Eval(func(tag string) bool { // it is asked for every tag, whatever it answers
		tags = append(tags, tag)
		return false
	})
	return tags
}
