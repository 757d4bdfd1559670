package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/briskjson/briskjson/bench/internal/wholebuild"
)

// fixtures returns what makes loaders for the files of a module that match a pattern.
func fixtures(module string) func(pattern string) func() ([][]byte, error) {
	return func(pattern string) func() ([][]byte, error) {
		return func() ([][]byte, error) { return readFixtures(module, pattern) }
	}
}

func readFixtures(module, pattern string) ([][]byte, error) {
	// The working directory may be bench, whose module does not require the real packages.
	bench, err := wholebuild.BenchDir()
	if err != nil {
		return nil, err
	}
	dir, err := wholebuild.ModuleDir(filepath.Join(bench, "real"), module)
	if err != nil {
		return nil, err
	}
	files := os.DirFS(dir)
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no %s", module, pattern)
	}
	documents := make([][]byte, len(paths))
	for i, path := range paths {
		documents[i], err = fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
	}
	return documents, nil
}
