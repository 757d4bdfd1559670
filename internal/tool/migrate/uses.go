package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// This file finds the uses of the old libraries. It goes by syntax, so that it sees the files of every build.

// A use is an expression that names a member of an old package, such as sonic.Marshal or
// jsoniter.ConfigFastest.Marshal, or that does so through a [configVariable].
type use struct {
	expr
	// pkg is the old package's import path.
	pkg string
	// config is the ready-made configuration, or "". member is the last name, or "" where the configuration itself is the value.
	config, member string
	// spec is the import that the expression starts with, or nil if it starts with a variable.
	spec *ast.ImportSpec
	// keepReason says why the use stays as it is. If it is "", the use is converted.
	keepReason string
}

func (u *use) old() oldPackage { return oldPackages[u.pkg] }
func (u *use) library() string { return u.old().library }

// counterpart returns what the use becomes, with %s for our package, or "" if we have nothing like it.
func (u *use) counterpart() string {
	if u.old().members == nil {
		return "%s." + u.member
	}
	return u.old().members[u.member]
}

// takesString reports whether the use is a form of Unmarshal whose input must be converted to bytes.
func (u *use) takesString() bool {
	return u.member == "UnmarshalString" || u.member == "UnmarshalFromString"
}

// isCoder reports whether the use names or makes a Decoder or an Encoder. Those need care,
// because ours are types of their own, while the other types are aliases of the standard ones.
func (u *use) isCoder() bool {
	return slices.Contains([]string{"Decoder", "Encoder"}, strings.TrimPrefix(u.member, "New"))
}

// usesOf returns the uses that start with an import.
func (s *source) usesOf(spec *ast.ImportSpec) (uses []*use) {
	for _, name := range s.unqualified(importName(spec)) {
		u := &use{expr: expr{s, name}, pkg: importPath(spec), spec: spec}
		u.member = u.extend()
		if u.member == "" || declarationOf(name) != nil { // a local declaration hides the import
			continue
		}
		if _, isConfig := u.old().configs[u.member]; isConfig {
			u.config, u.member = u.member, u.extend()
		}
		uses = append(uses, u)
	}
	return uses
}

// A configVariable holds a ready-made configuration, as in "var json = jsoniter.ConfigFastest".
type configVariable struct {
	name *ast.Ident
	// value is the right side, and declaration the node to remove with the variable.
	value       *use
	declaration ast.Node
	isGlobal    bool
	uses        []*use
}

// declaredVariable returns the variable of which u is the value, if u is a configuration and no other variable is declared with it.
func (u *use) declaredVariable() *configVariable {
	if u.member != "" {
		return nil
	}
	outer := u.parents[u.parent()]
	switch parent := u.parent().(type) {
	case *ast.AssignStmt:
		name, isName := parent.Lhs[0].(*ast.Ident)
		if _, inBlock := outer.(*ast.BlockStmt); inBlock && isName && parent.Tok == token.DEFINE && len(parent.Lhs) == 1 {
			return &configVariable{name: name, value: u, declaration: parent}
		}
	case *ast.ValueSpec:
		v := &configVariable{name: parent.Names[0], value: u, declaration: parent, isGlobal: u.parents[outer] == u.syntax}
		if len(outer.(*ast.GenDecl).Specs) == 1 {
			v.declaration = outer
		}
		if len(parent.Names) == 1 {
			return v
		}
	}
	return nil
}

// findVariables returns the variables that the files of one directory declare, and adds their uses to those files.
func findVariables(files []*source) (variables []*configVariable) {
	for _, s := range files {
		for _, u := range s.uses {
			if v := u.declaredVariable(); v != nil {
				variables = append(variables, v)
			}
		}
	}
	for _, v := range variables {
		hasNamesake := slices.ContainsFunc(variables, func(w *configVariable) bool { return w != v && w.isGlobal && w.name.Name == v.name.Name })
		v.findUses(files)
		isAssigned := slices.ContainsFunc(v.uses, (*use).mayAssign)
		for _, u := range v.uses {
			if isAssigned {
				u.keepReason = v.name.Name + " may be given another configuration"
			} else if hasNamesake && u.source != v.value.source {
				u.keepReason = "each build declares " + v.name.Name + " in its own way"
			}
		}
	}
	return variables
}

// findUses adds each use of the variable to its own list, and to that of the file.
func (v *configVariable) findUses(files []*source) {
	home := v.value.source
	for _, s := range files {
		if s != home && (!v.isGlobal || s.syntax.Name.Name != home.syntax.Name.Name || s.importNamed(v.name.Name) != nil) {
			continue
		}
		for _, name := range s.unqualified(v.name.Name) {
			// The parser resolves a name only within its file.
			if s == home && name != v.name && declarationOf(name) == declarationOf(v.name) || s != home && slices.Contains(s.syntax.Unresolved, name) {
				u := &use{expr: expr{s, name}, pkg: v.value.pkg, config: v.value.config}
				u.member = u.extend()
				v.uses, s.uses = append(v.uses, u), append(s.uses, u)
			}
		}
	}
}

// mayAssign reports whether the use is assigned to, or has its address taken.
func (u *use) mayAssign() bool {
	address, ok := u.parent().(*ast.UnaryExpr)
	return ok && address.Op == token.AND || u.isAssigned()
}

// isInMethodSignature reports whether the use is part of the parameters or results of an exported method.
func (u *use) isInMethodSignature() bool {
	fn := enclosing[*ast.FuncDecl](u.expr)
	return fn != nil && fn.Recv != nil && fn.Name.IsExported() && u.node.End() <= fn.Type.End()
}

// coderMethods are the methods of the Decoder and the Encoder of encoding/json.
var coderMethods = strings.Fields("Buffered Decode DisallowUnknownFields Encode InputOffset More SetEscapeHTML SetIndent Token UseNumber")

// passesCoder reports whether the use is a Decoder or an Encoder whose type may matter to other code.
// It does not if the use makes one, and nothing happens to that but calls of the standard methods.
func (u *use) passesCoder() bool {
	if !u.isCoder() || u.call() == nil {
		return u.isCoder()
	}
	escapes := func(e ast.Expr) bool { return !slices.Contains(coderMethods, (&expr{u.source, e}).extend()) }
	assignment, ok := u.parents[u.call()].(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE || len(assignment.Lhs) != 1 {
		return escapes(u.call())
	}
	return slices.ContainsFunc(u.unqualified(types.ExprString(assignment.Lhs[0])), func(name *ast.Ident) bool {
		return declarationOf(name) == assignment && name != assignment.Lhs[0] && escapes(name)
	})
}
