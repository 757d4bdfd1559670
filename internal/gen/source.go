package gen

import (
	"bytes"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// code is Go source that is written already formatted, since formatting the output
// for a large package would take longer than everything else.
type code struct {
	bytes.Buffer
	indent int
}

// line writes one line, and indents by the braces at its ends.
func (c *code) line(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if strings.HasPrefix(text, "}") {
		c.indent--
	}
	indent := c.indent
	if strings.HasPrefix(text, "case ") || text == "default:" {
		indent--
	}
	for part := range strings.SplitSeq(text, "\n") {
		if part != "" {
			c.WriteString(strings.Repeat("\t", indent) + part)
		}
		c.WriteByte('\n')
	}
	if strings.HasSuffix(text, "{") {
		c.indent++
	}
}

// literal returns s as a string literal that shows JSON's quotes as they are.
func literal(s string) string {
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

// names hands out identifiers that clash with nothing in the package or the file.
type names struct {
	pkg     *types.Package
	taken   map[string]bool
	imports map[string]string // by path
	actual  map[string]string // the name that each imported package gives itself
}

func (n *names) fresh(want string) string {
	name := want
	for i := 2; n.taken[name]; i++ {
		name = want + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

func (n *names) imported(path, name string) string {
	if n.imports[path] == "" {
		n.imports[path], n.actual[path] = n.fresh(name), name
	}
	return n.imports[path]
}

func (n *names) qualify(pkg *types.Package) string {
	if pkg == n.pkg {
		return ""
	}
	return n.imported(pkg.Path(), pkg.Name())
}

// writeImports writes the standard library's packages, and then the others.
func (n *names) writeImports(c *code) {
	var groups [2][]string
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		spec, group := strconv.Quote(path), 0
		if name := n.imports[path]; name != n.actual[path] || !strings.HasSuffix("/"+path, "/"+name) {
			spec = name + " " + spec
		}
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") {
			group = 1
		}
		groups[group] = append(groups[group], "\t"+spec+"\n")
	}
	all := strings.Trim(strings.Join(groups[0], "")+"\n"+strings.Join(groups[1], ""), "\n")
	c.WriteString("import (\n" + all + "\n)\n")
}

// impl returns a name of package briskimpl, qualified.
func (g *generator) impl(name string) string {
	return g.imported(schema.Module+"/briskimpl", "briskimpl") + "." + name
}

// spell returns t as source. It must be [generator.spellable].
func (g *generator) spell(t types.Type) string {
	switch u := t.(type) {
	case *types.Alias:
		if !g.visible(u.Obj()) {
			return g.spell(u.Rhs())
		}
		return g.spellName(u.Obj(), u.TypeArgs())
	case *types.Named:
		return g.spellName(u.Obj(), u.TypeArgs())
	case *types.TypeParam:
		if u.Obj().Name() == "_" {
			return "blank" + strconv.Itoa(u.Index()) + g.suffix // it must be named to be passed on
		}
	case *types.Pointer:
		return "*" + g.spell(u.Elem())
	case *types.Slice:
		return "[]" + g.spell(u.Elem())
	case *types.Array:
		return "[" + strconv.FormatInt(u.Len(), 10) + "]" + g.spell(u.Elem())
	case *types.Map:
		return "map[" + g.spell(u.Key()) + "]" + g.spell(u.Elem())
	case *types.Struct:
		var fields []string
		for i := range u.NumFields() {
			fields = append(fields, g.spellField(u.Field(i), u.Tag(i)))
		}
		g.spelledBraces = g.spelledBraces || len(fields) > 0
		return "struct{" + strings.Join(fields, "; ") + "}"
	case *types.Interface:
		g.spelledBraces = g.spelledBraces || !u.Empty()
	}
	return types.TypeString(t, g.qualify)
}

func (g *generator) spellName(name *types.TypeName, args *types.TypeList) string {
	text := name.Name()
	if name.Pkg() != nil && name.Pkg() != g.pkg.Types {
		text = g.qualify(name.Pkg()) + "." + text
	}
	var list []string
	for arg := range args.Types() {
		list = append(list, g.spell(arg))
	}
	if list == nil {
		return text
	}
	return text + "[" + strings.Join(list, ", ") + "]"
}

func (g *generator) spellField(f *types.Var, tag string) string {
	text := g.spell(f.Type())
	if !f.Embedded() {
		text = f.Name() + " " + text
	}
	if tag != "" {
		text += " " + literal(tag)
	}
	return text
}

// visible reports whether the generated file can refer to a declared name.
func (g *generator) visible(name types.Object) bool {
	switch pkg := name.Pkg(); {
	case pkg == nil:
		return !g.shadowed[name.Name()]
	case pkg == g.pkg.Types:
		return true
	case !name.Exported() || pkg.Name() == "main":
		return false
	}
	path := "/" + name.Pkg().Path() + "/"
	at := strings.LastIndex(path, "/internal/")
	return !strings.HasPrefix(path, "/vendor/") && (at < 0 || at > 0 && strings.HasPrefix("/"+g.pkg.ImportPath+"/", path[:at+1]))
}

// spellable reports whether the generated file can write t down.
func (g *generator) spellable(t types.Type) bool {
	return !mentions(t, func(t types.Type) bool {
		switch u := t.(type) {
		case *types.Basic:
			return u.Kind() == types.Invalid || g.shadowed[u.Name()]
		case *types.Named:
			return !g.visible(u.Obj())
		case *types.Struct:
			for f := range u.Fields() {
				alias, _ := unpointed(f.Type()).(*types.Alias)
				if !f.Exported() && f.Pkg() != g.pkg.Types || f.Embedded() && alias != nil && !g.visible(alias.Obj()) {
					return true
				}
			}
		case *types.Interface:
			return slices.ContainsFunc(slices.Collect(u.ExplicitMethods()), func(m *types.Func) bool { return !m.Exported() && m.Pkg() != g.pkg.Types })
		}
		return false
	}, func(a *types.Alias) bool { return g.visible(a.Obj()) })
}

// mentions reports whether test holds for any type that is written in spelling t.
// An alias is opened unless keep, if set, says that it is written by name.
func mentions(t types.Type, test func(types.Type) bool, keep func(*types.Alias) bool) bool {
	return test(t) || slices.ContainsFunc(spelledIn(t, keep), func(t types.Type) bool { return mentions(t, test, keep) })
}

// spelledIn returns the types that the spelling of t holds directly.
func spelledIn(t types.Type, keep func(*types.Alias) bool) (inner []types.Type) {
	switch u := t.(type) {
	case *types.Alias:
		if inner = slices.Collect(u.TypeArgs().Types()); keep == nil || !keep(u) {
			inner = []types.Type{u.Rhs()}
		}
	case *types.Named:
		inner = slices.Collect(u.TypeArgs().Types())
	case *types.Map:
		inner = []types.Type{u.Key(), u.Elem()}
	case interface{ Elem() types.Type }:
		inner = []types.Type{u.Elem()}
	case *types.Struct:
		for f := range u.Fields() {
			inner = append(inner, f.Type())
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(u.Params().Variables()), slices.Collect(u.Results().Variables())) {
			inner = append(inner, v.Type())
		}
	case *types.Interface:
		inner = slices.Collect(u.EmbeddedTypes())
		for m := range u.ExplicitMethods() {
			inner = append(inner, m.Type())
		}
	}
	return inner
}

func isGeneric(t types.Type) bool { return mentions(t, isTypeParam, nil) }

// isEndless reports whether t's type arguments nest so deeply that it must come from
// an instantiation cycle, such as that of type L[T any] struct{ Next *L[[]T] }.
func isEndless(t types.Type) bool {
	const limit = 12
	return asNamed(t) != nil && nesting(t) > limit
}

func nesting(t types.Type) (depth int) {
	for _, inner := range spelledIn(t, nil) {
		depth = max(depth, 1+nesting(inner))
	}
	return depth
}

func isInvalid(t types.Type) bool {
	return mentions(t, func(t types.Type) bool { return t.Underlying() == types.Typ[types.Invalid] }, nil)
}

// title returns a word that stands for t in the names of its functions.
func title(t types.Type) string {
	switch u := t.(type) {
	case *types.Alias:
		return capital(u.Obj().Name())
	case *types.Named:
		text := capital(u.Obj().Name())
		for arg := range u.TypeArgs().Types() {
			text += title(arg)
		}
		return text
	case *types.Basic:
		return capital(u.Name())
	case *types.TypeParam:
		return u.Obj().Name()
	case *types.Pointer:
		return title(u.Elem()) + "Pointer"
	case *types.Slice:
		return title(u.Elem()) + "Slice"
	case *types.Array:
		return title(u.Elem()) + "Array"
	case *types.Map:
		return title(u.Elem()) + "Map"
	case *types.Struct:
		return "Struct"
	}
	return "Value"
}

func capital(s string) string {
	runes := []rune(s)
	return strings.ToUpper(string(runes[:1])) + string(runes[1:])
}
