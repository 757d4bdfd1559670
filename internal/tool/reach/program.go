package reach

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// A pkg is a package as go list describes it.
type pkg struct {
	ImportPath, Name, Dir      string
	GoFiles, CgoFiles, Imports []string
	Standard, DepOnly          bool
	Module                     *module
	Error                      *struct{ Pos, Err string }

	// library is nil unless the package is part of a JSON library.
	library *library
}

type module struct {
	Path string
	Main bool
}

// isOwn reports whether the user can edit the package.
func (p *pkg) isOwn() bool {
	if p.Module == nil {
		return !p.Standard && !p.DepOnly
	}
	return p.Module.Main
}

func (p *pkg) files() []string {
	paths := slices.Concat(p.GoFiles, p.CgoFiles)
	for n, name := range paths {
		paths[n] = filepath.Join(p.Dir, name)
	}
	return paths
}

// A program is the packages that were named, with all that they import.
type program struct {
	goVersion string
	packages  map[string]*pkg     // by import path
	libraries map[string]*library // by path
	// inMain has the names that the main packages declare. A profile calls each of those packages "main".
	inMain declarations
}

func load(config gocmd.Config, dir string, patterns []string) (*program, error) {
	// A default.pgo file would only make the go command list each package once more.
	args := []string{"-deps", "-pgo=off", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,Imports,Standard,DepOnly,Module,Error"}
	if config.Tests {
		args = append(args, "-test")
	}
	listed, err := gocmd.List[*pkg](config, dir, slices.Concat(args, []string{"--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	goVersion, err := config.Run(dir, "env", "GOVERSION")
	if err != nil {
		return nil, err
	}
	p := &program{goVersion: strings.TrimSpace(string(goVersion)), packages: map[string]*pkg{}, inMain: declarations{}}
	for _, each := range listed {
		if e := each.Error; e != nil {
			return nil, errors.New(strings.TrimPrefix(e.Pos+": "+e.Err, ": "))
		}
		if config.Tests && each.Name == "main" && strings.HasSuffix(each.ImportPath, ".test") {
			continue // The go command writes this package.
		}
		each.ImportPath = withoutVariant(each.ImportPath)
		for n, path := range each.Imports {
			each.Imports[n] = withoutVariant(path)
		}
		// Of the variants of a package, the one with its tests has the most files.
		if other := p.packages[each.ImportPath]; other == nil || len(each.GoFiles) > len(other.GoFiles) {
			p.packages[each.ImportPath] = each
		}
		if each.Name == "main" {
			if err := p.inMain.addFiles(each.files()); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// withoutVariant turns "fmt [p.test]", which is a package as it is compiled for a test, into "fmt".
func withoutVariant(importPath string) string {
	path, _, _ := strings.Cut(importPath, " [")
	return path
}

// isWithin reports whether an import path is parent or lies below it.
func isWithin(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '/')
}
