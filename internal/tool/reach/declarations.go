package reach

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
)

// declarations is a set of a package's own top-level names. It has the methods of an interface as "Type.Method".
// It has no aliases, since a package that only passes another's names on is not a library.
type declarations map[string]bool

func (d declarations) addFiles(paths []string) error {
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil {
					d[decl.Name.Name] = true
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					d.addSpec(spec)
				}
			}
		}
	}
	return nil
}

func (d declarations) addSpec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			d[name.Name] = true
		}
	case *ast.TypeSpec:
		if spec.Assign.IsValid() {
			return
		}
		d[spec.Name.Name] = true
		if methods, ok := spec.Type.(*ast.InterfaceType); ok {
			for _, method := range methods.Methods.List {
				for _, name := range method.Names {
					d[spec.Name.Name+"."+name.Name] = true
				}
			}
		}
	}
}

// declaredKind returns the kind whose signature a package has, or nil.
func declaredKind(p *pkg) (*kind, error) {
	var sources [][]byte
	for _, path := range p.files() {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	// Searching the text is much faster than parsing it, and rules out nearly every package.
	mentioned := func(name string) bool {
		word := []byte(name[strings.IndexByte(name, '.')+1:])
		return slices.ContainsFunc(sources, func(source []byte) bool { return bytes.Contains(source, word) })
	}
	if kindWith(mentioned) == nil {
		return nil, nil
	}
	declared := declarations{}
	if err := declared.addFiles(p.files()); err != nil {
		return nil, err
	}
	return kindWith(func(name string) bool { return declared[name] }), nil
}

// kindWith returns the first kind with a signature all of whose names pass a test, or nil.
func kindWith(has func(name string) bool) *kind {
	for _, k := range kinds {
		for _, signature := range k.signatures {
			if !slices.ContainsFunc(signature, func(name string) bool { return !has(name) }) {
				return k
			}
		}
	}
	return nil
}
