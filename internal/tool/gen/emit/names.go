package emit

import (
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
)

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

// fresh returns the wanted name, with a number added if it is taken.
func (n *names) fresh(want string) string {
	name := want
	for i := 2; n.taken[name]; i++ {
		name = want + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// imported imports a package whose own name is given, and returns the name that it has in the file.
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

// importDeclaration returns the imports: the standard library's packages, and then the others.
func (n *names) importDeclaration() string {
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
	return "import (\n" + all + "\n)\n"
}
