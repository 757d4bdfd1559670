package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
)

// This file decides which uses of the peers must stay.

// Some obstacles.
const (
	usedAsValue = "package json has no value that stands for a configuration"
	unchecked   = "it is passed on, and a file that does so is not in the build that is checked"
	withOthers  = "other uses in its file stay"
)

// obstacleTo says why a use must stay as it is, or returns "".
func (m *migration) obstacleTo(u *use) string {
	counterpart, back := u.peer.counterpart(u.member), m.retreats[u.path]
	switch {
	case ast.IsGenerated(u.syntax):
		return "another tool writes this file"
	case back != nil && back.whole:
		return back.reason
	case u.member == "":
		return usedAsValue
	case counterpart == "", counterpart == fromString && (u.call() == nil || len(u.call().Args) != 2):
		return "it has no counterpart"
	case !isCoder(u.member), u.staysLocal():
		return ""
	case back != nil:
		return back.reason
	case u.isInMethodSignature():
		return "another module may look for this method, with that library's type"
	case !u.isInUsualBuild():
		return unchecked
	}
	return ""
}

// spreadObstacles keeps the uses that would not work beside those that stay.
func spreadObstacles(mod *module, uses []*use) {
	needed := map[string]string{}
	for _, s := range mod.sources {
		if slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == jsoniterPath+"/extra" }) {
			needed[jsoniter] = "the module has extensions, which only jsoniter knows"
		}
		if slices.ContainsFunc(s.syntax.Decls, takesContext) {
			needed[goccy] = "the module has marshalers that take a context, which only goccy calls"
		}
	}
	for _, u := range uses {
		switch isField := slices.ContainsFunc(u.parents, isStruct); {
		case u.peer.library != jsoniter:
		case strings.HasPrefix(u.member, "Register"):
			needed[jsoniter] = "the module has extensions, which only jsoniter knows"
		case isField && u.obstacle != "" && slices.Contains([]string{"Any", "Number", "RawMessage"}, u.member):
			needed[jsoniter] = "the module keeps a field of type jsoniter." + u.member + ", which only jsoniter knows"
		}
	}
	isUnchecked := slices.ContainsFunc(uses, func(u *use) bool { return u.obstacle == unchecked })
	for _, u := range uses {
		if isUnchecked && u.obstacle == "" && isCoder(u.member) && !u.staysLocal() {
			u.obstacle = unchecked
		}
		u.obstacle = cmp.Or(needed[u.peer.library], u.obstacle)
	}
	keepTogether(uses)
}

func isStruct(n ast.Node) bool {
	_, ok := n.(*ast.StructType)
	return ok
}

// takesContext reports whether decl is a MarshalJSON or an UnmarshalJSON with one more parameter than usual.
func takesContext(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && fn.Recv != nil &&
		(fn.Name.Name == "MarshalJSON" && fn.Type.Params.NumFields() == 1 || fn.Name.Name == "UnmarshalJSON" && fn.Type.Params.NumFields() == 2)
}

// keepTogether has a file keep all of a package named json, or none, so that it needs no second name.
func keepTogether(uses []*use) {
	kept := map[*ast.ImportSpec]bool{}
	for _, u := range uses {
		kept[u.spec] = kept[u.spec] || u.obstacle != "" && u.peer.name == "json"
	}
	for _, u := range uses {
		if kept[u.spec] && u.obstacle == "" {
			u.obstacle = withOthers
		}
	}
}

// A retreat is what a file must keep for the module to compile and to work.
type retreat struct {
	// whole keeps all uses, and otherwise only its Decoders and Encoders stay.
	whole  bool
	reason string
}

// retreat has the files that are to blame for a compile error keep more, and reports whether any does.
func (m *migration) retreat(mod *module, problem remark) bool {
	cause := fmt.Sprintf("%s (%s)", problem.text, position(problem.file, problem.line))
	reasons := map[bool]string{
		true: "converting this file would not compile: ", false: "our Decoder and Encoder are other types, so converting it would not compile: ",
	}
	mentionsCoder := strings.Contains(problem.text, "coder")
	here := func(s *source) bool { return s.path == problem.file }
	near := func(s *source) bool { return filepath.Dir(s.path) == filepath.Dir(problem.file) }
	anywhere := func(*source) bool { return true }
	// The nearer a file is to the error, and the less that it keeps, the sooner it is tried.
	for _, step := range []struct {
		among func(*source) bool
		whole bool
	}{{here, false}, {near, false}, {anywhere, false}, {here, true}, {near, true}} {
		found := false
		for _, s := range mod.sources {
			if step.among(s) && (step.whole && s.hasPeerEdits || !step.whole && s.hasCoders && mentionsCoder) {
				m.retreats[s.path], found = &retreat{step.whole, reasons[step.whole] + cause}, true
			}
		}
		if found {
			return true
		}
	}
	return false
}
