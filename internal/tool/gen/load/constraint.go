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

// Package go/build does not export its lists of systems and processors, or its rules for file names and +build lines.
// This file finds them out by asking that package whether made-up files would be built.

// builds reports whether a file of the given name and source is part of a build.
func builds(in build.Context, name string, source []byte) bool {
	in.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil }
	match, _ := in.MatchFile("", name) // a file that cannot be read is not built
	return match
}

// excludes reports whether a suffix of its name keeps a file out of a build that has only the given tags.
func excludes(suffix string, given ...string) bool {
	return !builds(build.Context{BuildTags: given}, "x_"+suffix+".go", []byte("package p"))
}

// isOS reports whether tag is a GOOS. Only then does x_tag_amd64.go need more than the tag amd64.
func isOS(tag string) bool { return !strings.Contains(tag, "_") && excludes(tag+"_amd64", "amd64") }

func isArch(tag string) bool {
	return !strings.ContainsAny(tag, "_.") && excludes(tag) && !isOS(tag)
}

// constraintInName returns the GOOS and GOARCH that a file's name limits it to, or nil.
func constraintInName(name string) (all constraint.Expr) {
	stem, _, _ := strings.Cut(name, ".")
	parts := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	n := len(parts)
	if n == 0 || !excludes(parts[n-1]) {
		return nil
	}
	if n > 1 && excludes(parts[n-2]+"_"+parts[n-1], parts[n-1]) {
		all = &constraint.TagExpr{Tag: parts[n-2]}
	}
	return And(all, &constraint.TagExpr{Tag: parts[n-1]})
}

// ConstraintInLines returns the constraint of a file's go:build line, or else that of its +build lines, or nil.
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

// obeysLineAt reports whether the go command obeys a +build line at that offset. In a doc comment, it does not.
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
	case negated: // a constraint with !! would not parse
		return !p.Satisfiable(And(have, not.X))
	}
	return !p.Satisfiable(And(have, &constraint.NotExpr{X: want}))
}

// Satisfiable reports whether any build may satisfy x, with a Go release that briskjson supports.
func (p *Program) Satisfiable(x constraint.Expr) bool {
	if x == nil {
		return true
	}
	answer, known := p.satisfiable[x.String()]
	if !known {
		// These stand for the targets that x does not name: a Unix, another system, and a processor.
		_, answer = findBuild(x, []string{"hurd", "nacl"}, []string{"sparc"})
		p.satisfiable[x.String()] = answer
	}
	return answer
}

// findBuild searches for a build that satisfies x. It tries the given systems and processors, those that x names,
// and all combinations of the other tags in x. If there are too many tags, it assumes that setting them all will do.
func findBuild(x constraint.Expr, systems, processors []string) (found build.Context, ok bool) {
	const oldestGo, maxFreeTags = "go1.26", 8 // each tag doubles the builds to try
	var set, free []string
	for _, tag := range tagsIn(x) {
		switch {
		case tag == "unix", tag == "ignore", slices.Contains(slices.Concat(systems, processors, set, free), tag):
		case isOS(tag):
			systems = append(systems, tag)
		case isArch(tag):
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
	x.Eval(func(tag string) bool { // Eval asks about every tag, whatever the answers are
		tags = append(tags, tag)
		return false
	})
	return tags
}

// BuildFor returns the environment variables and the tags under which the go command builds a file with the constraint x.
func BuildFor(x constraint.Expr) (variables, tags []string) {
	if x == nil {
		return nil, nil
	}
	here := build.Default
	systems, processors := []string{here.GOOS, "linux", "windows", "darwin"}, []string{here.GOARCH, "amd64", "arm64"}
	found, _ := findBuild(x, systems, processors)
	// These systems and wasm exist only together, and a constraint seldom names both.
	switch {
	case found.GOOS == "js", found.GOOS == "wasip1":
		found.GOARCH = "wasm"
	case found.GOARCH == "wasm":
		found.GOOS = "js"
	}
	if found.GOOS != here.GOOS && found.GOOS != "" {
		variables = append(variables, "GOOS="+found.GOOS)
	}
	if found.GOARCH != here.GOARCH && found.GOARCH != "" {
		variables = append(variables, "GOARCH="+found.GOARCH)
	}
	switch {
	case slices.Contains(found.BuildTags, "cgo"):
		variables = append(variables, "CGO_ENABLED=1")
	case slices.Contains(tagsIn(x), "cgo"):
		variables = append(variables, "CGO_ENABLED=0")
	}
	return variables, slices.DeleteFunc(found.BuildTags, func(tag string) bool { return tag == "cgo" || slices.Contains(here.ReleaseTags, tag) })
}

// Cgo is the constraint of a file that imports "C".
var Cgo constraint.Expr = &constraint.TagExpr{Tag: "cgo"}
