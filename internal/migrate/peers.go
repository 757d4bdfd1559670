package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides which uses of the peers are converted, and converts them.

const ourJSON = schema.Module + "/json"

// A retreat is what a file must keep for the module to compile.
type retreat struct {
	// whole keeps all uses, and otherwise only its Decoders and Encoders stay.
	whole bool
	cause string
}

func (m *migration) convertPeers(mod *module) {
	type found struct {
		files     []*source
		uses      []*use
		variables []*variable
	}
	var all []found
	isExtended := slices.ContainsFunc(mod.sources, func(s *source) bool {
		return slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == jsoniterPath+"/extra" })
	})
	for _, dir := range slices.Sorted(maps.Keys(mod.packages)) {
		f := found{files: mod.packages[dir]}
		f.uses, f.variables = usesIn(f.files, m.leaves)
		all = append(all, f)
		isExtended = isExtended || slices.ContainsFunc(f.uses, (*use).extendsLibrary)
	}
	for _, f := range all {
		for _, u := range f.uses {
			if isExtended && u.peer.library == jsoniter {
				u.obstacle = "the module has extensions or fields of type Any, which only jsoniter knows"
			}
			u.obstacle = cmp.Or(u.obstacle, m.obstacleTo(u))
		}
		keepTogether(f.uses)
		m.convertPackage(mod, f.files, f.uses, f.variables)
	}
}

// extendsLibrary reports whether the use bears on all of jsoniter's calls in the program.
func (u *use) extendsLibrary() bool {
	isField := slices.ContainsFunc(u.parents, func(n ast.Node) bool { return is[*ast.StructType](n) })
	return u.peer.library == jsoniter && (strings.HasPrefix(u.member, "Register") || u.member == "Any" && isField)
}

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// Some obstacles.
const (
	usedAsValue = "package json has no value that stands for a configuration"
	withOthers  = "other uses in its file stay"
)

// obstacleTo says why a use must stay as it is, or returns "".
func (m *migration) obstacleTo(u *use) string {
	counterpart, back := u.peer.counterpart(u.member), m.retreats[u.path]
	switch {
	case ast.IsGenerated(u.syntax):
		return "another tool writes this file"
	case back != nil && back.whole:
		return "converting this file would not compile: " + back.cause
	case u.member == "":
		return usedAsValue
	case counterpart == "", counterpart == fromString && (u.call() == nil || len(u.call().Args) != 2):
		return "it has no counterpart"
	case !isCoder(u.member), u.staysLocal():
		return ""
	case back != nil:
		return "our Decoder and Encoder are other types, so converting it would not compile: " + back.cause
	case u.isInMethodSignature():
		return "another module may look for this method, with that library's type"
	case !u.isInUsualBuild():
		return "it is passed on, and this file is not in the build that is checked"
	}
	return ""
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

func (m *migration) convertPackage(mod *module, files []*source, uses []*use, variables []*variable) {
	// A variable goes with its last use, and takes along the uses in its declaration.
	var removed []ast.Node
	for _, v := range variables {
		isNeeded := v.isGlobal && v.name.IsExported() && v.value.syntax.Name.Name != "main" || v.value.obstacle != usedAsValue
		if !isNeeded && !slices.ContainsFunc(v.uses, func(u *use) bool { return u.obstacle != "" }) {
			removed = append(removed, v.declaration)
			v.value.removeLines(v.declaration)
			v.value.hasPeerEdits = true
			m.steps.add(v.value.at(v.name.Pos()), "remove the variable %s", v.name)
		}
	}
	isRemoved := func(pos token.Pos) bool {
		return slices.ContainsFunc(removed, func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() })
	}
	for _, s := range files {
		own := slices.DeleteFunc(slices.Clone(uses), func(u *use) bool { return u.source != s })
		c := conversion{source: s, files: files, isRemoved: isRemoved}
		for _, u := range own {
			switch {
			case isRemoved(u.node.Pos()):
			case u.obstacle == "":
				c.uses = append(c.uses, u)
			case u.obstacle == withOthers, u.peer.library == standard && ast.IsGenerated(s.syntax):
			default:
				m.leftovers.add(s.at(u.node.Pos()), "%s stays: %s", types.ExprString(u.node), u.obstacle)
			}
		}
		for _, spec := range s.syntax.Imports {
			starts := func(u *use) bool { return u.spec == spec }
			stays := func(u *use) bool { return starts(u) && u.obstacle != "" && !isRemoved(u.node.Pos()) }
			if slices.ContainsFunc(own, starts) && !slices.ContainsFunc(own, stays) {
				c.unused = append(c.unused, spec)
			}
			if p := peers[importPath(spec)]; p != nil && m.leaves(p.library) && importName(spec) == "." {
				m.leftovers.add(s.at(spec.Pos()), "%s stays: give the import a name in place of the dot", importPath(spec))
			}
		}
		m.convertFile(mod, c)
	}
}

// conversion is the work for one file.
type conversion struct {
	*source
	// files are all those of its directory.
	files     []*source
	uses      []*use
	unused    []*ast.ImportSpec
	isRemoved func(token.Pos) bool
}

func (m *migration) convertFile(mod *module, c conversion) {
	name, isImported := c.ourName()
	for _, u := range c.uses {
		text := fmt.Sprintf(u.peer.counterpart(u.member), name)
		if unmarshal, ok := strings.CutSuffix(text, "("); ok {
			input := u.call().Args[0]
			c.replace(input.Pos(), input.Pos(), "[]byte(")
			c.replace(input.End(), input.End(), ")")
			text = unmarshal
		}
		c.replace(u.node.Pos(), u.node.End(), text)
		if change := u.peer.configs[u.config].change(u.member); change != "" {
			m.differences.add(c.at(u.node.Pos()), "%s: %s", types.ExprString(u.node), change)
		}
		mod.left[u.peer.library], c.hasCoders = true, c.hasCoders || isCoder(u.member) && !u.staysLocal()
	}
	if len(c.uses) > 0 && !isImported {
		at := c.addImport(name, ourJSON, &c.unused)
		m.steps.add(c.at(at), "import %s", ourJSON)
	}
	for _, spec := range c.unused {
		c.removeImport(spec, c.unused)
		m.steps.add(c.at(spec.Pos()), "drop the import of %s", importPath(spec))
	}
	c.hasPeerEdits = c.hasPeerEdits || len(c.uses)+len(c.unused) > 0
}

// ourName returns the name for our package in the file, and whether the file imports it already.
func (c conversion) ourName() (name string, isImported bool) {
	for _, spec := range c.syntax.Imports {
		if name := localName(spec); importPath(spec) == ourJSON && name != "_" && name != "." && c.isFree(name, spec) {
			return name, true
		}
	}
	// A name that suits any JSON package is kept.
	if len(c.unused) == 1 && peers[importPath(c.unused[0])].name == "json" && c.isFree(importName(c.unused[0]), nil) {
		return importName(c.unused[0]), false
	}
	for name = "json"; !c.isFree(name, nil); {
		name = "brisk" + name
	}
	return name, false
}

// isFree reports whether a name would mean our package at each use that is converted. Ours is its import, if there is one.
func (c conversion) isFree(name string, ours *ast.ImportSpec) bool {
	for _, spec := range c.syntax.Imports {
		if spec != ours && importName(spec) == name && !slices.Contains(c.unused, spec) {
			return false
		}
	}
	// Where the name is that of an import today, nothing hides it.
	if !slices.ContainsFunc(c.uses, func(u *use) bool { return u.spec == nil || importName(u.spec) != name }) {
		return true
	}
	isFree := true
	for _, s := range c.files {
		s.eachName(func(other *ast.Ident, parents []ast.Node) {
			isDeclared := other.Name == name && other.Obj != nil && other.Obj.Pos() == other.Pos() && !c.isRemoved(other.Pos())
			const globalDepth = 3 // a specification, its declaration and the file
			if isDeclared && (s == c.source || len(parents) <= globalDepth && s.syntax.Name.Name == c.syntax.Name.Name) {
				isFree = false
			}
		})
	}
	return isFree
}

// retreat has the files that are to blame for a compile error keep more, and reports whether any does.
func (m *migration) retreat(mod *module, problem remark) bool {
	cause := fmt.Sprintf("%s (%s)", problem.text, position(problem.file, problem.line))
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
				m.retreats[s.path], found = &retreat{step.whole, cause}, true
			}
		}
		if found {
			return true
		}
	}
	return false
}

// noteOthers tells of the libraries that the module imports and was not asked to leave.
func (m *migration) noteOthers(mod *module) {
	counts := map[string]int{}
	for _, s := range mod.sources {
		for _, spec := range s.syntax.Imports {
			path := importPath(spec)
			if library := libraryOf(path); (peers[path] != nil || successors[path] != "") && !m.leaves(library) && !ast.IsGenerated(s.syntax) {
				counts[library]++
			}
		}
	}
	for library, count := range counts {
		m.others = true
		m.notes.add(token.Position{}, "imports of %s, left alone: %d; -from %[1]s converts them", library, count)
	}
}
