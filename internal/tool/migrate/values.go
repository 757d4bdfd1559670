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

// This file finds the types of the values that reach a converted use. Where an argument is an interface,
// it looks into composite literals, at the first value of a variable, and at the callers of a function.

// A value is what a call gives to a library, directly or through functions of the project.
type value struct {
	// function is the function of that call, which the report names.
	function expr
	contents differences.Contents
	// isZero says that the value is a destination that holds nothing yet.
	isZero bool
}

// A valueFinder collects the values that reach one use. Each of its methods takes
// the function fn of the call that it is examining, and an expression in the same file.
type valueFinder struct {
	mod       *module
	direction schema.Direction
	visited   map[ast.Expr]bool

	known []value
	// incomplete says that there may be other values, whose types show only at run time.
	incomplete bool
}

// valuesOf returns the values that a use encodes or decodes, and whether there may be others.
func (mod *module) valuesOf(u *use, direction schema.Direction) (known []value, incomplete bool) {
	f := &valueFinder{mod: mod, direction: direction, visited: map[ast.Expr]bool{}}
	functions, argument := []expr{u.expr}, 1
	if u.isCoder() {
		functions, argument = mod.coderCalls(u), 0
	} else if strings.HasPrefix(u.member, "Marshal") {
		argument = 0
	}
	for _, fn := range functions {
		if call := fn.call(); call != nil && fn.info != nil && argument < len(call.Args) {
			f.add(fn, call.Args[argument], direction == schema.Decoding && pointsToZero(fn, call.Args[argument]))
		} else {
			f.incomplete = true
		}
	}
	return f.known, f.incomplete || len(functions) == 0 || u.passesCoder()
}

// coderCalls returns the Encode or Decode methods that may be called on the result of u, which is a NewEncoder or a NewDecoder.
func (mod *module) coderCalls(u *use) []expr {
	name := strings.TrimSuffix(strings.TrimPrefix(u.member, "New"), "r")
	methods := references(mod.sources, name, func(object types.Object) bool {
		fn, ok := object.(*types.Func)
		return ok && fn.Signature().Recv() != nil && fn.Pkg().Path() == u.pkg
	})
	isPassedOn := u.passesCoder()
	return slices.DeleteFunc(methods, func(method expr) bool {
		if method.call() == nil || len(method.call().Args) != 1 {
			return true
		}
		// A coder that is passed on may be the receiver of any call whose receiver is not plainly another.
		isReceiver := func(other *use) bool { return other.isCoder() && other.makesReceiver(method) }
		return !isReceiver(u) && (!isPassedOn || slices.ContainsFunc(mod.compared, isReceiver))
	})
}

// makesReceiver reports whether a method is selected from the result of u, or from a variable that is declared with that result.
func (u *use) makesReceiver(method expr) bool {
	selector, ok := method.node.(*ast.SelectorExpr)
	if !ok || u.source != method.source || u.call() == nil {
		return false
	}
	name, isName := selector.X.(*ast.Ident)
	return selector.X == u.call() || isName && declarationOf(name) == u.parents[u.call()]
}

// add records the value e, and what the interfaces in it hold.
func (f *valueFinder) add(fn expr, e ast.Expr, isZero bool) {
	e = ast.Unparen(e)
	if f.visited[e] {
		return
	}
	f.visited[e] = true
	t := fn.info.TypeOf(e)
	if t != nil && !types.IsInterface(t) {
		f.known = append(f.known, value{fn, differences.ContentsOf(f.direction, types.Default(t)), isZero})
	}
	if t == nil {
		f.incomplete = true
	} else if types.IsInterface(t) || f.hasDynamicParts(t) {
		f.addDynamicParts(fn, e)
	}
}

// hasDynamicParts reports whether a t can hold values whose types it does not tell.
// For decoding an interface does not count, since it is given only maps, slices and scalars.
func (f *valueFinder) hasDynamicParts(t types.Type) bool {
	return slices.ContainsFunc(differences.ContentsOf(f.direction, t).Places(), func(at differences.Place) bool {
		_, isParameter := at.Type.(*types.TypeParam)
		return isParameter || at.Type.Underlying() == types.Typ[types.Invalid] || f.direction == schema.Encoding && types.IsInterface(at.Type)
	})
}

// addDynamicParts adds what the interfaces in e hold.
func (f *valueFinder) addDynamicParts(fn expr, e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		f.addDynamicParts(fn, e.X)
	case *ast.CompositeLit:
		f.addElements(fn, e)
	case *ast.Ident:
		if object := fn.info.Uses[e]; object == nil {
			f.incomplete = true
		} else if object.Type() != types.Typ[types.UntypedNil] {
			f.addVariable(fn, e, object)
		}
	default:
		f.incomplete = true
	}
}

// addElements adds what the interfaces in a composite literal hold.
func (f *valueFinder) addElements(fn expr, literal *ast.CompositeLit) {
	t := fn.info.TypeOf(literal)
	if t == nil {
		f.incomplete = true
		return
	}
	// A literal inside another has a pointer type if its & is left out.
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	for i, e := range literal.Elts {
		var declared types.Type // of the element or field that e initialises
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			declared, e = fn.info.TypeOf(pair.Key), pair.Value
		}
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			declared = container.Elem()
		} else if fields, ok := t.Underlying().(*types.Struct); ok && declared == nil && i < fields.NumFields() {
			declared = fields.Field(i).Type()
		}
		switch {
		case declared == nil:
			f.incomplete = true
		case types.IsInterface(declared):
			f.add(fn, e, false)
		case f.hasDynamicParts(declared):
			f.addDynamicParts(fn, e)
		}
	}
}

// addVariable follows a parameter to the callers of its function, and any other variable to its first value.
func (f *valueFinder) addVariable(fn expr, name *ast.Ident, variable types.Object) {
	outer, index := parameterOf(fn, variable)
	if index < 0 {
		f.incomplete = true
		if first := firstValue(name); first != nil {
			f.add(fn, first, false)
		}
		return
	}
	callers := referencesTo(f.mod.sources, outer)
	for _, caller := range callers {
		if call := caller.call(); call != nil && len(call.Args) == outer.Signature().Params().Len() {
			f.add(caller, call.Args[index], false)
		} else {
			f.incomplete = true
		}
	}
	// A method may be called through an interface, and an exported function by other modules.
	hasOtherCallers := outer.Signature().Recv() != nil || outer.Exported() && outer.Pkg().Name() != "main" || len(callers) == 0
	f.incomplete = f.incomplete || hasOtherCallers || slices.ContainsFunc(referencesTo([]*source{fn.source}, variable), expr.isAssigned)
}

// parameterOf returns the declared function around e, and the index of variable among its parameters.
// The index is -1 if it is not one of them, or if the function is variadic.
func parameterOf(e expr, variable types.Object) (fn *types.Func, index int) {
	if decl := enclosing[*ast.FuncDecl](e); decl != nil {
		if fn, ok := e.info.Defs[decl.Name].(*types.Func); ok && !fn.Signature().Variadic() {
			return fn, slices.IndexFunc(slices.Collect(fn.Signature().Params().Variables()), func(p *types.Var) bool { return p == variable })
		}
	}
	return nil, -1
}

// firstValue returns the expression that initialises a variable, if that is declared alone and in the same file, or else nil.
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

// pointsToZero reports whether the destination of a call of fn is new, or is a local variable that nothing has touched.
func pointsToZero(fn expr, destination ast.Expr) bool {
	if fn.isZero(destination) {
		return true
	}
	if address, ok := destination.(*ast.UnaryExpr); ok && address.Op == token.AND {
		destination = address.X
	}
	name, _ := destination.(*ast.Ident) // nil has no object
	variable := fn.info.Uses[name]
	if variable == nil || variable.Pkg() == nil || variable.Parent() == variable.Pkg().Scope() {
		return false
	}
	spec, isSpec := declarationOf(name).(*ast.ValueSpec)
	startsZero := isSpec && spec.Values == nil || fn.isZero(firstValue(name))
	if !startsZero || referencesTo([]*source{fn.source}, variable)[0].node != name {
		return false
	}
	// Inside a loop, a closure or a label that begins after the declaration, the call may run again with the same variable.
	loop, rangeLoop, closure, label := enclosing[*ast.ForStmt](fn), enclosing[*ast.RangeStmt](fn), enclosing[*ast.FuncLit](fn), enclosing[*ast.LabeledStmt](fn)
	repeats := loop != nil && loop.Body.Pos() > variable.Pos() || rangeLoop != nil && rangeLoop.Pos() > variable.Pos() ||
		closure != nil && closure.Pos() > variable.Pos() || label != nil && label.Pos() > variable.Pos()
	return !repeats
}

// isZero reports whether e is T{}, &T{} or new(T).
func (s *source) isZero(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		return e.Op == token.AND && s.isZero(e.X)
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.CallExpr:
		return s.info.Types[e.Fun].IsBuiltin() && len(e.Args) == 1 && s.info.Types[e.Args[0]].IsType()
	}
	return false
}
