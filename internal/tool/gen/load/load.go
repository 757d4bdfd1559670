// Package load is the generator's first step. It lists packages with "go list" and type-checks them with go/types.
// It compiles and runs nothing, so a package need not build yet.
//
// Files that briskjson generated are never type-checked, because they may be stale. The types therefore show
// only hand-written methods, and [Program.GeneratedMethod] tells about the others.
package load

import (
	"errors"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// Package is one loaded package. The fields up to Error are those of "go list".
type Package struct {
	Dir, ImportPath, Name string
	DepOnly               bool
	Module                *struct {
		Path, Dir string
		Main      bool
	}
	GoFiles, CgoFiles, TestGoFiles, IgnoredGoFiles, Imports, TestImports []string
	ImportMap                                                            map[string]string
	Error                                                                *struct{ Err string }

	// Files and Types are set once the package has been checked. They lack what [prune] removes.
	Files []*File        `json:"-"`
	Types *types.Package `json:"-"`
	// OtherFiles are the files of a root package that this build leaves out, but another may include.
	OtherFiles []*File `json:"-"`
	// TypeErrors are those of a root package. They matter only where they leave the type of a field invalid.
	TypeErrors []types.Error `json:"-"`
	// Structs are all struct types of a root package, including anonymous ones and those inside functions.
	Structs []Struct `json:"-"`

	checker  *types.Checker
	variants []Variant
}

// Struct is a type whose underlying type is a struct.
type Struct struct {
	Type types.Type
	Pos  token.Pos
	// InOtherBuild is set for the structs of a [Variant].
	InOtherBuild bool
}

// Program is a set of packages that share their types.
type Program struct {
	Fset *token.FileSet
	// Roots are the packages that were asked for.
	Roots []*Package
	// Config is what the program was loaded with.
	Config gocmd.Config
	// NewerGo returns the go command's release if that is newer than the one that built this program,
	// whose parser and type checker may then fail on valid source. Otherwise it returns "".
	NewerGo func() string

	byPath map[string]*Package
	files  map[*token.File]*File
	// generated has the file that declares each generated method.
	generated map[method]*File
	// satisfiable caches the results of [Program.Satisfiable].
	satisfiable map[string]bool
}

// Load reads the packages that patterns match, as seen from dir.
func Load(config gocmd.Config, dir string, patterns ...string) (*Program, error) {
	config.Report("listing packages")
	listed, err := list(config, dir, patterns)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Fset: token.NewFileSet(), Config: config, NewerGo: sync.OnceValue(func() string { return config.NewerRelease(dir) }),
		byPath: map[string]*Package{}, files: map[*token.File]*File{}, generated: map[method]*File{}, satisfiable: map[string]bool{},
	}
	var testImports []string
	for _, pkg := range listed {
		p.byPath[pkg.ImportPath] = pkg
		if pkg.DepOnly {
			continue
		}
		if pkg.Error != nil && len(pkg.GoFiles)+len(pkg.CgoFiles)+len(pkg.TestGoFiles)+len(pkg.IgnoredGoFiles) == 0 {
			return nil, errors.New(pkg.Error.Err)
		}
		p.Roots, testImports = append(p.Roots, pkg), append(testImports, pkg.TestImports...)
	}
	if config.Tests && len(testImports) > 0 {
		if err := p.addDependencies(dir, testImports...); err != nil {
			return nil, err
		}
	}
	for n, pkg := range p.Roots {
		config.Report("loading %d of %d: %s", n+1, len(p.Roots), pkg.Name)
		if err := errors.Join(p.check(pkg), p.parseOtherFiles(pkg)); err != nil {
			return nil, err
		}
		p.checkTests(pkg)
	}
	// A struct may hold a sync.Mutex in another build only, which decides the receivers of its generated methods.
	if p.byPath["sync"] == nil && slices.ContainsFunc(p.Roots, func(pkg *Package) bool { return len(pkg.OtherFiles) > 0 }) {
		return p, p.addDependencies(dir, "sync")
	}
	return p, nil
}

// addDependencies lists some more packages, with all that they import, so that they can be imported.
func (p *Program) addDependencies(dir string, paths ...string) error {
	listed, err := list(p.Config, dir, paths)
	for _, pkg := range listed {
		if p.byPath[pkg.ImportPath] == nil {
			pkg.DepOnly = true
			p.byPath[pkg.ImportPath] = pkg
		}
	}
	return err
}

func list(config gocmd.Config, dir string, patterns []string) ([]*Package, error) {
	const fields = "Dir,ImportPath,Name,DepOnly,Module,GoFiles,CgoFiles,TestGoFiles,IgnoredGoFiles,Imports,TestImports,ImportMap,Error"
	return gocmd.List[*Package](config, dir, slices.Concat([]string{"-deps", "-json=" + fields, "--"}, patterns)...)
}

// FileAt returns the file that holds pos, or nil for a predeclared name.
func (p *Program) FileAt(pos token.Pos) *File { return p.files[p.Fset.File(pos)] }

// PackageOf returns the loaded package that has the types t, or nil.
func (p *Program) PackageOf(t *types.Package) *Package {
	if t == nil {
		return nil
	}
	return p.byPath[t.Path()]
}

// Dependencies returns the packages that the roots import, directly or not, sorted by path.
func (p *Program) Dependencies() (all []*Package) {
	for _, path := range slices.Sorted(maps.Keys(p.byPath)) {
		if p.byPath[path].DepOnly {
			all = append(all, p.byPath[path])
		}
	}
	return all
}

type method struct {
	receiver types.Type
	name     string
}

// GeneratedMethod returns the generated file that declares a method of t, or nil.
func (p *Program) GeneratedMethod(t *types.Named, name string) *File {
	return p.generated[method{t.Origin(), name}]
}
