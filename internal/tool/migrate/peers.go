package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file converts the uses of the peers.

const ourJSON = schema.Module + "/json"

func (m *migration) convertPeers(mod *module) {
	type found struct {
		files     []*source
		uses      []*use
		variables []*variable
	}
	var packages []found
	var all []*use
	for _, dir := range slices.Sorted(maps.Keys(mod.packages)) {
		f := found{files: mod.packages[dir]}
		f.uses, f.variables = usesIn(f.files, m.leaves)
		packages, all = append(packages, f), append(all, f.uses...)
	}
	for _, u := range all {
		u.obstacle = cmp.Or(u.obstacle, m.obstacleTo(u))
	}
	spreadObstacles(mod, all)
	for _, f := range packages {
		m.convertPackage(mod, f.files, f.uses, f.variables)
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
			case u.obstacle == withOthers && u.peer.library != standard && strings.HasSuffix(u.member, "Error"):
				m.leftovers.add(s.at(u.node.Pos()), "%s stays with the other uses in its file, %s", types.ExprString(u.node), noLongerMatches)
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
			m.reportImport(s, spec)
		}
		m.convertFile(mod, c)
	}
}

const noLongerMatches = "and the errors of converted calls no longer have its types"

// reportImport tells of an import whose uses are not looked for.
func (m *migration) reportImport(s *source, spec *ast.ImportSpec) {
	for path, p := range peers {
		switch imported := importPath(spec); {
		case !m.leaves(p.library):
		case imported == path && importName(spec) == ".":
			m.leftovers.add(s.at(spec.Pos()), "%s stays: give the import a name in place of the dot", imported)
		case strings.HasPrefix(imported, path+"/") && p.library != standard:
			m.leftovers.add(s.at(spec.Pos()), "%s stays, as it has no counterpart, %s", imported, noLongerMatches)
		}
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
		if u.peer.library != standard {
			mod.converted = append(mod.converted, u)
		}
		mod.left[u.peer.library], c.hasCoders = true, c.hasCoders || isCoder(u.member) && !u.staysLocal()
	}
	if len(c.uses) > 0 && !isImported {
		if name == path.Base(ourJSON) {
			name = ""
		}
		at := c.addImport(name, ourJSON, &c.unused)
		m.steps.add(c.at(at), "import %s", ourJSON)
	}
	for _, spec := range c.unused {
		m.steps.add(c.at(spec.Pos()), "drop the import of %s", importPath(spec))
	}
	// These go together, since a declaration may be left with none of its imports.
	obsolete := append(m.convertV2(mod, c.source), c.unused...)
	for _, spec := range obsolete {
		c.removeImport(spec, obsolete)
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

// noteOthers tells of the libraries that the module imports and was not asked to leave.
func (m *migration) noteOthers(mod *module) {
	counts := map[string]int{}
	for _, s := range mod.sources {
		for _, spec := range s.syntax.Imports {
			path := importPath(spec)
			isConvertible := peers[path] != nil || successors[path] != "" || path == standardV2
			if library := libraryOf(path); isConvertible && !m.leaves(library) && !ast.IsGenerated(s.syntax) {
				counts[library]++
			}
		}
	}
	for library, count := range counts {
		m.others = true
		m.notes.add(token.Position{}, "imports of %s, left alone: %d; -from %[1]s converts them", library, count)
	}
}
