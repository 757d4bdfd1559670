package migrate

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// This file finds the uses of the peers. It goes by syntax, so that it sees the files of every build.

// A use is a mention of a peer's package, or of a variable that holds one of its configurations.
type use struct {
	*source
	peer *peer
	// node is the whole expression, and member the last name in it. That is empty where a configuration is used as a value.
	node           ast.Expr
	config, member string
	// parents are the nodes around it, the innermost first.
	parents []ast.Node
	// Exactly one of these is what it starts with.
	spec     *ast.ImportSpec
	variable *variable
	// obstacle says why it stays as it is, or is empty.
	obstacle string
}

// A variable is declared as in "var json = jsoniter.ConfigFastest".
type variable struct {
	name *ast.Ident
	// value is the use on its right, and declaration what goes if the variable does.
	value       *use
	declaration ast.Node
	isGlobal    bool
	uses        []*use
}

// importName returns the name under which a file knows a package.
func importName(spec *ast.ImportSpec) string {
	if p := peers[importPath(spec)]; p != nil && spec.Name == nil {
		return p.name
	}
	return localName(spec)
}

// eachName visits the identifiers of a file that refer to something, with the nodes around each.
func (s *source) eachName(visit func(name *ast.Ident, parents []ast.Node)) {
	ast.PreorderStack(s.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); !ok || selector.Sel != name {
				parents := slices.Clone(stack)
				slices.Reverse(parents)
				visit(name, parents)
			}
		}
		return true
	})
}

// declarationOf returns the node of the file that declares what a name refers to, or nil.
func declarationOf(name *ast.Ident) any {
	if name.Obj == nil {
		return nil
	}
	return name.Obj.Decl
}

// take extends a use over the selector that it is the left of, and returns the name selected, or "".
func (u *use) take() string {
	selector, ok := u.parents[0].(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	u.node, u.parents = selector, u.parents[1:]
	return selector.Sel.Name
}

// usesIn returns the uses in the files of one directory, of the peers that are wanted.
func usesIn(files []*source, wanted func(library string) bool) (uses []*use, variables []*variable) {
	for _, s := range files {
		for _, spec := range s.syntax.Imports {
			if p := peers[importPath(spec)]; p != nil && wanted(p.library) {
				uses = append(uses, s.usesOf(spec, p)...)
			}
		}
	}
	for _, u := range uses {
		if v := variableFor(u); v != nil {
			variables = append(variables, v)
		}
	}
	for _, v := range variables {
		v.findUses(files, variables)
		uses = append(uses, v.uses...)
	}
	return uses, variables
}

func (s *source) usesOf(spec *ast.ImportSpec, p *peer) (uses []*use) {
	s.eachName(func(name *ast.Ident, parents []ast.Node) {
		u := &use{source: s, peer: p, node: name, parents: parents, spec: spec}
		if name.Name != importName(spec) || declarationOf(name) != nil {
			return
		}
		if u.member = u.take(); u.member == "" {
			return
		}
		if _, isConfig := p.configs[u.member]; isConfig {
			u.config, u.member = u.member, u.take()
		}
		uses = append(uses, u)
	})
	return uses
}

// variableFor returns the variable that a use declares, if it is a configuration that is the only value there.
func variableFor(u *use) *variable {
	if u.member != "" {
		return nil
	}
	switch parent := u.parents[0].(type) {
	case *ast.AssignStmt:
		name, _ := parent.Lhs[0].(*ast.Ident)
		if _, inBlock := u.parents[1].(*ast.BlockStmt); inBlock && parent.Tok == token.DEFINE && len(parent.Lhs) == 1 {
			return &variable{name: name, value: u, declaration: parent}
		}
	case *ast.ValueSpec:
		v := &variable{name: parent.Names[0], value: u, declaration: parent}
		if group, _ := u.parents[1].(*ast.GenDecl); len(group.Specs) == 1 {
			v.declaration = group
		}
		if _, v.isGlobal = u.parents[2].(*ast.File); len(parent.Names) == 1 {
			return v
		}
	}
	return nil
}

func (v *variable) findUses(files []*source, all []*variable) {
	home := v.value.source
	for _, s := range files {
		if s != home && (!v.isGlobal || s.syntax.Name.Name != home.syntax.Name.Name || s.imports(v.name.Name)) {
			continue
		}
		s.eachName(func(name *ast.Ident, parents []ast.Node) {
			refers := s == home && declarationOf(name) == declarationOf(v.name) || s != home && slices.Contains(s.syntax.Unresolved, name)
			if name == v.name || name.Name != v.name.Name || !refers {
				return
			}
			u := &use{source: s, peer: v.value.peer, node: name, config: v.value.config, parents: parents, variable: v}
			u.member = u.take()
			if s != home && slices.ContainsFunc(all, func(w *variable) bool { return w != v && w.isGlobal && w.name.Name == name.Name }) {
				u.obstacle = "each build declares " + name.Name + " in its own way"
			}
			v.uses = append(v.uses, u)
		})
	}
	if slices.ContainsFunc(v.uses, (*use).mayAssign) {
		for _, u := range v.uses {
			u.obstacle = v.name.Name + " may be given another configuration"
		}
	}
}

func (u *use) mayAssign() bool {
	switch parent := u.parents[0].(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, u.node)
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	}
	return false
}

func (s *source) imports(name string) bool {
	return slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return importName(spec) == name })
}

// call returns the call of which the use is the function, or nil.
func (u *use) call() *ast.CallExpr {
	if call, ok := u.parents[0].(*ast.CallExpr); ok && call.Fun == u.node {
		return call
	}
	return nil
}

// isInMethodSignature reports whether the use is part of the parameters or results of an exported method.
func (u *use) isInMethodSignature() bool {
	return slices.ContainsFunc(u.parents, func(n ast.Node) bool {
		fn, ok := n.(*ast.FuncDecl)
		return ok && fn.Recv != nil && fn.Name.IsExported() && u.node.End() <= fn.Type.End()
	})
}

// coderMethods are those of encoding/json.
var coderMethods = strings.Fields("Buffered Decode DisallowUnknownFields Encode InputOffset More SetEscapeHTML SetIndent Token UseNumber")

// staysLocal reports whether the use makes a Decoder or an Encoder of which only the usual methods are called.
func (u *use) staysLocal() bool {
	callsMethod := func(parent ast.Node) bool {
		selector, ok := parent.(*ast.SelectorExpr)
		return ok && slices.Contains(coderMethods, selector.Sel.Name)
	}
	if u.call() == nil {
		return false
	}
	assignment, ok := u.parents[1].(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE || len(assignment.Lhs) != 1 {
		return callsMethod(u.parents[1])
	}
	stays := true
	u.eachName(func(name *ast.Ident, parents []ast.Node) {
		stays = stays && (declarationOf(name) != assignment || name == assignment.Lhs[0] || callsMethod(parents[0]))
	})
	return stays
}
