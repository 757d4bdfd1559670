package gen

import (
	"fmt"
	"go/build/constraint"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/schema"
)

// generator makes one file.
type generator struct {
	*inspector
	names
	job     *job
	pkg     *load.Package
	options Options
	// constraint is the file's build constraint, or nil.
	constraint constraint.Expr
	chosen     []*choice
	byName     map[*types.TypeName]*choice
	// passedOver says that -all has left out a struct with nothing for JSON.
	passedOver bool

	layouts                   map[string]*layout
	custom, tuned, impossible *reach
	finite                    map[string]bool
	shadowed                  map[string]bool
	foreign                   map[types.Type]schema.Methods

	// local has the names of parameters and variables, which must hide none of the package's.
	local  struct{ d, e, i, v, f, k, sep, seen, null, data, w, lexer, buf string }
	suffix string
	file   string // the variable that describes the file

	functions map[string]string
	variables map[string]string
	pending   []func()
	body      code
	guards    []string
	assumed   []assumption
	// spelledBraces records that a struct or interface type was written out.
	spelledBraces bool
	noted         map[string]bool

	// owner is the chosen type that led here, and site the field being written.
	owner *choice
	site  *types.Var

	notes, errors []string
}

func newGenerator(in *inspector, pkg *load.Package, j *job) *generator {
	g := &generator{
		inspector: in, job: j, pkg: pkg, options: j.options,
		names:  names{pkg: pkg.Types, taken: map[string]bool{}, imports: map[string]string{}, actual: map[string]string{}},
		byName: map[*types.TypeName]*choice{}, layouts: map[string]*layout{}, finite: map[string]bool{}, shadowed: map[string]bool{},
		functions: map[string]string{}, variables: map[string]string{}, noted: map[string]bool{}, foreign: map[types.Type]schema.Methods{},
	}
	g.custom, g.tuned, g.impossible = newReach(g.isCustom), newReach(g.isTuned), newReach(g.isImpossible)
	for _, name := range append(types.Universe.Names(), pkg.OtherNames()...) {
		g.taken[name] = true
	}
	for _, name := range pkg.Types.Scope().Names() {
		object := pkg.Types.Scope().Lookup(name)
		if universal := types.Universe.Lookup(name); universal != nil {
			_, isType := object.(*types.TypeName)
			g.shadowed[name] = !isType || !types.Identical(object.Type(), universal.Type())
		}
		if g.taken[name] = true; asNamed(object.Type()) != nil {
			for param := range asNamed(object.Type()).TypeParams().TypeParams() {
				g.taken[param.Obj().Name()] = true
			}
		}
	}
	l := &g.local
	l.d, l.e, l.i, l.v, l.f, l.k = g.fresh("d"), g.fresh("e"), g.fresh("i"), g.fresh("v"), g.fresh("f"), g.fresh("k")
	l.sep, l.seen, l.null, l.data = g.fresh("sep"), g.fresh("seen"), g.fresh("null"), g.fresh("data")
	if g.options.Compat != "" {
		l.w, l.lexer, l.buf = g.fresh("w"), g.fresh("l"), g.fresh("buf")
	}

	// The suffix keeps apart the names of several generated files in one package.
	stem := strings.Replace(strings.TrimSuffix(filepath.Base(j.output), ".go"), "_briskjson", "", 1)
	g.suffix = "_" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, stem)
	g.file = g.fresh("briskjsonFile" + g.suffix)
	return g
}

// builtin returns a predeclared name, which the package must not have taken over.
func (g *generator) builtin(name string) string {
	if g.shadowed[name] {
		g.fail(g.pkg.Types.Scope().Lookup(name).Pos(), "the package declares %s, which hides the predeclared name that generated code needs; rename it", name)
	}
	return name
}

func (g *generator) message(pos token.Pos, format string, args ...any) string {
	p := g.Fset.Position(pos)
	return fmt.Sprintf("%s:%d: %s", Relative(p.Filename), p.Line, fmt.Sprintf(format, args...))
}

func (g *generator) note(pos token.Pos, format string, args ...any) {
	g.notes = append(g.notes, g.message(pos, format, args...))
}

func (g *generator) fail(pos token.Pos, format string, args ...any) {
	if text := g.message(pos, format, args...); !slices.Contains(g.errors, text) {
		g.errors = append(g.errors, text)
	}
}

// failHere reports a problem with the field or type that is being written.
func (g *generator) failHere(format string, args ...any) {
	pos, subject := g.owner.name.Pos(), "type "+g.owner.name.Name()
	if g.site != nil {
		pos, subject = g.site.Pos(), subject+", field "+g.site.Name()
	}
	g.fail(pos, "%s: %s", subject, fmt.Sprintf(format, args...))
}

// show returns t as a message should name it.
func (g *generator) show(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == g.pkg.Types {
			return ""
		}
		return p.Name()
	})
}

// function returns an expression for the function of the given role for t, and has
// write called later, once, with that function's name and type parameters.
func (g *generator) function(role string, t types.Type, write func(name, params string)) string {
	params, args := g.typeParams(t)
	key := role + " " + fullName(t)
	if g.functions[key] == "" {
		name, owner, site := g.fresh(role+title(t)+g.suffix), g.owner, g.site
		g.functions[key] = name
		g.pending = append(g.pending, func() {
			g.owner, g.site = owner, site
			if c := g.choiceOf(t); c != nil {
				g.owner, g.site = c, nil
			}
			write(name, params)
		})
	}
	return g.functions[key] + args
}

// variable returns the name of t's variable of the given role, declaring it on first use.
func (g *generator) variable(role string, t types.Type, declare func(name string)) string {
	key := role + " " + fullName(t)
	if g.variables[key] == "" {
		g.variables[key] = g.fresh(role + title(t) + g.suffix)
		declare(g.variables[key])
	}
	return g.variables[key]
}

// choiceOf returns the chosen type that t is, or nil.
func (g *generator) choiceOf(t types.Type) *choice {
	if named := asNamed(t); named != nil && named.TypeArgs().Len() == 0 {
		return g.byName[named.Obj()]
	}
	if types.Identical(t, g.owner.typ) {
		return g.owner
	}
	return nil
}

// typeParams returns the owner's type parameters, as declared and as arguments, if t needs them.
func (g *generator) typeParams(t types.Type) (params, args string) {
	if !isGeneric(t) {
		return "", ""
	}
	var declared, names []string
	for p := range asNamed(g.owner.name.Type()).TypeParams().TypeParams() {
		declared, names = append(declared, g.spell(p)+" "+g.spell(p.Constraint())), append(names, g.spell(p))
	}
	return "[" + strings.Join(declared, ", ") + "]", "[" + strings.Join(names, ", ") + "]"
}
