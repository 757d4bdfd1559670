package main

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/wholebuild"
)

func wholeBuildTable() table.Table {
	t := realTable()
	t.Name, t.Title = "whole-build", "The whole build, on the types of real packages through encoding/json"
	t.Note = "encoding/json in a program built by briskjson go, against the same in a plain build.\n" + onlyTypes
	t.Libraries, t.OtherBuild = library.Named(library.Standard), sync.OnceValues(buildWhole)
	return t
}

// buildWhole builds this program again, in the directory that its launcher will remove.
func buildWhole() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(self), "whole.exe")
	return path, wholebuild.Build("real", path, ".")
}
