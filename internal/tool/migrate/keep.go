package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
)

// This file decides which uses must stay as they are, among those of the libraries that are converted call by call.

// The reasons for keeping a use that other code looks for.
const (
	usedAsValue   = "package json has no value that stands for a configuration"
	notInBuild    = "it is passed on, and a file that does so is not in the build that is checked"
	withOtherUses = "other uses in its file stay"
)

// decideUses sets the keepReason of each use that must stay: for a reason of its own, or because of another use.
func (m *migration) decideUses(mod *module) {
	var uses []*use
	for _, s := range mod.sources {
		uses = append(uses, s.uses...)
	}
	for _, u := range uses {
		u.keepReason = cmp.Or(u.keepReason, m.reasonToKeep(u))
	}
	// The compiler cannot tell which coders reach a file of another build, so all that are passed on keep their types.
	keepsCoders := slices.ContainsFunc(uses, func(u *use) bool { return u.keepReason == notInBuild })
	needed, keptImports := neededLibraries(mod, uses), map[*ast.ImportSpec]bool{}
	for _, u := range uses {
		if keepsCoders && u.keepReason == "" && u.passesCoder() {
			u.keepReason = notInBuild
		}
		u.keepReason = cmp.Or(needed[u.library()], u.keepReason)
		// A file keeps all uses of a package named json or none, so that ours needs no second name.
		keptImports[u.spec] = keptImports[u.spec] || u.keepReason != "" && u.old().name == "json"
	}
	for _, u := range uses {
		if keptImports[u.spec] {
			u.keepReason = cmp.Or(u.keepReason, withOtherUses)
		}
	}
}

// reasonToKeep says why a use must stay, whatever becomes of the others, or returns "".
func (m *migration) reasonToKeep(u *use) string {
	switch restricted := m.restrictions[u.path]; {
	case u.isGenerated():
		return "another tool writes this file"
	case restricted != nil && restricted.keepsAll:
		return restricted.reason
	case u.member == "":
		return usedAsValue
	case u.counterpart() == "", u.takesString() && (u.call() == nil || len(u.call().Args) != 2):
		return "it has no counterpart"
	case !u.passesCoder():
		return ""
	case restricted != nil:
		return restricted.reason
	case u.isInMethodSignature():
		return "another module may look for this method, with that library's type"
	case !u.isInDefaultBuild():
		return notInBuild
	}
	return ""
}

// neededLibraries returns the libraries that the whole module must keep, with the reason for each.
func neededLibraries(mod *module, uses []*use) map[string]string {
	const hasExtensions = "the module has extensions, which only jsoniter knows"
	needed := map[string]string{}
	for _, s := range mod.sources {
		if slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == jsoniterModule+"/extra" }) {
			needed[jsoniter] = hasExtensions
		}
		if slices.ContainsFunc(s.syntax.Decls, takesContext) {
			needed[goccy] = "the module has marshalers that take a context, which only goccy calls"
		}
	}
	for _, u := range uses {
		switch {
		case u.library() != jsoniter:
		case strings.HasPrefix(u.member, "Register"):
			needed[jsoniter] = hasExtensions
		case u.keepReason != "" && slices.Contains([]string{"Any", "Number", "RawMessage"}, u.member) && enclosing[*ast.StructType](u.expr) != nil:
			needed[jsoniter] = "the module keeps a field of type jsoniter." + u.member + ", which only jsoniter knows"
		}
	}
	return needed
}

// takesContext reports whether decl is a MarshalJSON or an UnmarshalJSON with one more parameter than usual.
func takesContext(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && fn.Recv != nil &&
		(fn.Name.Name == "MarshalJSON" && fn.Type.Params.NumFields() == 1 || fn.Name.Name == "UnmarshalJSON" && fn.Type.Params.NumFields() == 2)
}

// A restriction says that a file must keep some uses, since an earlier attempt gave a module that does not compile or would not work.
type restriction struct {
	// keepsAll keeps every use in the file. Otherwise only the Decoders and Encoders that are passed on stay.
	keepsAll bool
	reason   string
}

// restrict adds restrictions for the files whose conversion may have caused a compile error, and reports whether there are any.
func (m *migration) restrict(mod *module, problem message) bool {
	cause := fmt.Sprintf("%s (%s)", problem.text, relative(problem.at))
	keepCoders := &restriction{false, "our Decoder and Encoder are other types, so converting it would not compile: " + cause}
	keepAll := &restriction{true, "converting this file would not compile: " + cause}
	inPackage := mod.packages[filepath.Dir(problem.at.Filename)]
	inSameFile := slices.DeleteFunc(slices.Clone(inPackage), func(s *source) bool { return s.path != problem.at.Filename })
	try := func(r *restriction, files []*source) (found bool) {
		for _, s := range files {
			if r.keepsAll && s.convertsCalls || !r.keepsAll && s.convertsCoders {
				m.restrictions[s.path], found = r, true
			}
		}
		return found
	}
	// Prefer the restriction that keeps less, and then the files nearer to the error.
	mentionsCoder := strings.Contains(problem.text, "coder")
	return mentionsCoder && (try(keepCoders, inSameFile) || try(keepCoders, inPackage) || try(keepCoders, mod.sources)) ||
		try(keepAll, inSameFile) || try(keepAll, inPackage)
}
