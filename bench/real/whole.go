package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
)

func wholeBuildTable() table.Table {
	t := realTable()
	t.Name, t.Title = "whole-build", "The whole build, on the types of real packages"
	t.Note = "encoding/json in a program built by briskjson go, against the same in a plain build."
	t.Libraries, t.OtherBuild = library.Named(library.Standard), sync.OnceValues(buildWhole)
	return t
}

// buildWhole builds this program again, in the directory that its launcher will remove.
func buildWhole() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	bench, err := moduleDir("", benchModule)
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(self), "whole.exe")
	build := exec.Command("go", "run", "github.com/briskjson/briskjson/cmd/briskjson", "go", "build", "-ldflags=-s -w", "-o", path, ".")
	build.Dir, build.Stderr = filepath.Join(bench, "real"), os.Stderr
	return path, build.Run()
}
