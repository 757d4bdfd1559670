package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// This file finds the types of the values that reach a converted use.

// A call is one in a named package. One of a package with tests is there twice.
type call struct {
	*ast.CallExpr
	source *source
	info   *types.Info
	// parents are the nodes around it, the outermost first.
	parents []ast.Node
}

// A parameter is that of a declared function.
type parameter struct {
	function *types.Func
	index    int
}

// program is what the named packages tell of their calls. Objects are known by their
// positions, which are the same in a package and in its form with tests.
type program struct {
	packages []*checkedPackage
	// calls are by the expression that they call, and callers by the function.
	calls   map[ast.Expr][]call
	callers map[token.Pos][]call
	// methodCalls are those of Encode and Decode, by the receiver's package and the method's name.
	methodCalls map[[2]string][]call
	parameters  map[token.Pos]parameter
	// mentions are where each object is used, and assigned says that it is given a new value somewhere.
	mentions map[token.Pos]map[token.Pos]bool
	assigned map[token.Pos]bool
}

func newProgram(packages []*checkedPackage) *program {
	p := &program{
		packages: packages, calls: map[ast.Expr][]call{}, callers: map[token.Pos][]call{}, methodCalls: map[[2]string][]call{},
		parameters: map[token.Pos]parameter{}, mentions: map[token.Pos]map[token.Pos]bool{}, assigned: map[token.Pos]bool{},
	}
	for _, pkg := range packages {
		for name, object := range pkg.info.Uses {
			if p.mentions[object.Pos()] == nil {
				p.mentions[object.Pos()] = map[token.Pos]bool{}
			}
			p.mentions[object.Pos()][name.Pos()] = true
		}
		for _, s := range pkg.sources {
			ast.PreorderStack(s.syntax, nil, func(n ast.Node, parents []ast.Node) bool {
				switch n := n.(type) {
				case *ast.CallExpr:
					p.addCall(call{n, s, pkg.info, slices.Clone(parents)})
				case *ast.FuncDecl:
					if fn, ok := pkg.info.Defs[n.Name].(*types.Func); ok && !fn.Signature().Variadic() {
						for i := range fn.Signature().Params().Len() {
							p.parameters[fn.Signature().Params().At(i).Pos()] = parameter{fn, i}
						}
					}
				case *ast.AssignStmt:
					for _, left := range n.Lhs {
						if object := pkg.info.Uses[rootOf(left)]; object != nil {
							p.assigned[object.Pos()] = true
						}
					}
				}
				return true
			})
		}
	}
	return p
}

// rootOf returns the variable of which e is all or part, or nil.
func rootOf(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	case *ast.StarExpr:
		return rootOf(e.X)
	}
	return nil
}

func (p *program) addCall(c call) {
	p.calls[c.Fun] = append(p.calls[c.Fun], c)
	name, _ := c.Fun.(*ast.Ident)
	if selector, ok := c.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	fn, ok := c.info.Uses[name].(*types.Func)
	if !ok || fn.Pkg() == nil {
		return
	}
	p.callers[fn.Pos()] = append(p.callers[fn.Pos()], c)
	if key := [2]string{fn.Pkg().Path(), fn.Name()}; fn.Signature().Recv() != nil && len(c.Args) == 1 {
		p.methodCalls[key] = append(p.methodCalls[key], c)
	}
}

// A value is what a call gives to a library, directly or through functions of the project.
type value struct {
	call     call
	contents differences.Contents
	// isZero says that a destination holds nothing yet.
	isZero bool
}

// values are those of one use.
type values struct {
	program   *program
	direction schema.Direction
	known     []value
	// incomplete says that there may be others, whose types show only at run time.
	incomplete bool
	followed   map[ast.Expr]bool
}

// valuesOf returns those that reach a use which encodes or decodes. The others are all uses of the module.
func (p *program) valuesOf(u *use, direction schema.Direction, others []*use) *values {
	v := &values{program: p, direction: direction, followed: map[ast.Expr]bool{}}
	calls, argument := p.calls[u.node], 1
	if isCoder(u.member) {
		calls, argument = p.coderCalls(u, others), 0
		v.incomplete = !u.staysLocal()
	} else if strings.HasPrefix(u.member, "Marshal") {
		argument = 0
	}
	v.incomplete = v.incomplete || len(calls) == 0
	for _, c := range calls {
		if argument >= len(c.Args) {
			v.incomplete = true
			continue
		}
		v.add(c, c.Args[argument], direction == schema.Decoding && p.pointsToZero(c, c.Args[argument]))
	}
	return v
}

// coderCalls returns the calls of Encode or Decode that may be on the result of a NewEncoder or NewDecoder.
func (p *program) coderCalls(u *use, others []*use) []call {
	method := strings.TrimSuffix(strings.TrimPrefix(u.member, "New"), "r")
	return slices.DeleteFunc(slices.Clone(p.methodCalls[[2]string{u.peer.path(), method}]), func(c call) bool {
		if u.makesReceiver(c) {
			return false
		}
		return u.staysLocal() || slices.ContainsFunc(others, func(other *use) bool { return other.makesReceiver(c) })
	})
}

// makesReceiver reports whether c is a method call on the result of u, or on a variable that is declared with it.
func (u *use) makesReceiver(c call) bool {
	selector, ok := c.Fun.(*ast.SelectorExpr)
	if !ok || u.source != c.source || u.call() == nil {
		return false
	}
	name, isName := selector.X.(*ast.Ident)
	return selector.X == u.call() || isName && declarationOf(name) == u.parents[1]
}

func (v *values) add(c call, e ast.Expr, isZero bool) {
	if e = ast.Unparen(e); v.followed[e] {
		return
	}
	v.followed[e] = true
	switch t := c.info.TypeOf(e); {
	case t == nil:
		v.incomplete = true
	case types.IsInterface(t):
		v.addContents(c, e)
	default:
		v.known = append(v.known, value{c, differences.ContentsOf(v.direction, types.Default(t)), isZero})
		if v.isOpen(t) {
			v.addContents(c, e)
		}
	}
}

// isOpen reports whether a t holds values of types that it does not tell. Decoding gives an interface only the usual ones.
func (v *values) isOpen(t types.Type) bool {
	return slices.ContainsFunc(differences.ContentsOf(v.direction, t).Places(), func(at differences.Place) bool {
		_, isParameter := at.Type.(*types.TypeParam)
		return isParameter || at.Type.Underlying() == types.Typ[types.Invalid] || v.direction == schema.Encoding && types.IsInterface(at.Type)
	})
}

// addContents adds what the interfaces in e hold.
func (v *values) addContents(c call, e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		v.addContents(c, e.X)
	case *ast.CompositeLit:
		v.addElements(c, e)
	case *ast.Ident:
		if object := c.info.Uses[e]; object == nil || object.Type() != types.Typ[types.UntypedNil] {
			v.addVariable(c, e, object)
		}
	default:
		v.incomplete = true
	}
}

func (v *values) addElements(c call, literal *ast.CompositeLit) {
	t := c.info.TypeOf(literal)
	if t == nil {
		v.incomplete = true
		return
	}
	for i, e := range literal.Elts {
		var slot types.Type
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			slot, e = c.info.TypeOf(pair.Key), pair.Value
		}
		// A pointer is the type of a literal whose & is left out.
		container := t.Underlying()
		if pointer, ok := container.(*types.Pointer); ok {
			container = pointer.Elem().Underlying()
		}
		if elements, ok := container.(interface{ Elem() types.Type }); ok {
			slot = elements.Elem()
		} else if fields, ok := container.(*types.Struct); ok && slot == nil && i < fields.NumFields() {
			slot = fields.Field(i).Type()
		}
		switch {
		case slot == nil:
			v.incomplete = true
		case types.IsInterface(slot):
			v.add(c, e, false)
		case v.isOpen(slot):
			v.addContents(c, e)
		}
	}
}

// addVariable follows a parameter to the function's callers, and another variable to its first value.
func (v *values) addVariable(c call, name *ast.Ident, object types.Object) {
	if object == nil {
		v.incomplete = true
		return
	}
	param, isParameter := v.program.parameters[object.Pos()]
	if !isParameter {
		if v.incomplete = true; firstValue(name) != nil {
			v.add(c, firstValue(name), false)
		}
		return
	}
	fn, called := param.function, map[token.Pos]bool{}
	for _, caller := range v.program.callers[fn.Pos()] {
		if len(caller.Args) == fn.Signature().Params().Len() {
			called[caller.Lparen] = true
			v.add(caller, caller.Args[param.index], false)
		}
	}
	// A method may be called through an interface, and an exported function by other modules.
	hasOtherCallers := fn.Signature().Recv() != nil || fn.Exported() && fn.Pkg().Name() != "main" ||
		len(called) == 0 || len(called) < len(v.program.mentions[fn.Pos()])
	v.incomplete = v.incomplete || hasOtherCallers || v.program.assigned[object.Pos()]
}

// firstValue returns the expression with which a variable of the same file is declared alone, or nil.
func firstValue(name *ast.Ident) ast.Expr {
	switch declaration := declarationOf(name).(type) {
	case *ast.AssignStmt:
		if len(declaration.Lhs) == 1 {
			return declaration.Rhs[0]
		}
	case *ast.ValueSpec:
		if len(declaration.Names) == 1 && len(declaration.Values) == 1 {
			return declaration.Values[0]
		}
	}
	return nil
}

// pointsToZero reports whether the destination of a call is new, or a local variable that nothing has touched.
func (p *program) pointsToZero(c call, destination ast.Expr) bool {
	if c.isZero(destination) {
		return true
	}
	if address, ok := destination.(*ast.UnaryExpr); ok && address.Op == token.AND {
		destination = address.X
	}
	name, _ := destination.(*ast.Ident)
	object := c.info.Uses[name]
	if object == nil || object.Pkg() == nil || object.Parent() == object.Pkg().Scope() {
		return false
	}
	spec, isSpec := declarationOf(name).(*ast.ValueSpec)
	if (!isSpec || spec.Values != nil) && !c.isZero(firstValue(name)) {
		return false
	}
	for mention := range p.mentions[object.Pos()] {
		if mention < name.Pos() {
			return false
		}
	}
	// The call may run again with the same variable.
	return !slices.ContainsFunc(c.parents, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt:
			return n.Body.Pos() > object.Pos()
		case *ast.RangeStmt, *ast.FuncLit, *ast.LabeledStmt:
			return n.Pos() > object.Pos()
		}
		return false
	})
}

// isZero reports whether e is T{}, &T{} or new(T).
func (c call) isZero(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		return e.Op == token.AND && c.isZero(e.X)
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.CallExpr:
		return c.info.Types[e.Fun].IsBuiltin() && len(e.Args) == 1 && c.info.Types[e.Args[0]].IsType()
	}
	return false
}
