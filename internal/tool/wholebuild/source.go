package wholebuild

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/briskjson/briskjson/internal"
	"github.com/briskjson/briskjson/internal/schema"
)

const (
	// ownPrefix starts the import paths of the packages that the engine is made of.
	ownPrefix = schema.Module + "/internal/"
	// toolFolder and shimFolder are folders of [internal.Source].
	toolFolder = "tool/wholebuild"
	shimFolder = toolFolder + "/shim"
)

// walkSource calls visit for each embedded file below a folder.
func walkSource(folder string, visit func(name string, content []byte) error) error {
	return fs.WalkDir(internal.Source, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := internal.Source.ReadFile(name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

// hashSource returns a hash of the embedded files below a folder that keep accepts, tests aside.
func hashSource(folder string, keep func(name string) bool) (string, error) {
	hash := sha256.New()
	err := walkSource(folder, func(name string, content []byte) error {
		if keep(name) && !strings.HasSuffix(name, "_test.go") {
			fmt.Fprintf(hash, "%s %d %s", name, len(content), content)
		}
		return nil
	})
	return fmt.Sprintf("%.16x", hash.Sum(nil)), err
}

// extractSource writes the embedded source to dir, as a module with the given path.
func extractSource(dir, modulePath string) error {
	write := func(name string, content []byte) error {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		return os.WriteFile(file, bytes.ReplaceAll(content, []byte(schema.Module), []byte(modulePath)), 0o600)
	}
	if err := write("go.mod", fmt.Appendf(nil, "module %s\n\ngo 1.26\n", schema.Module)); err != nil {
		return err
	}
	return walkSource(".", func(name string, content []byte) error { return write("internal/"+name, content) })
}

// forwarderFor returns the files to add to a package. Most packages have none.
func forwarderFor(importPath string) (forwarder, error) {
	folder := forwarderFolder(importPath)
	if folder == "" {
		return nil, nil
	}
	names, err := fs.Glob(internal.Source, path.Join(shimFolder, folder, "*.go.txt"))
	if err != nil {
		return nil, err
	}
	files := forwarder{}
	for _, name := range names {
		if files[strings.TrimSuffix(path.Base(name), ".txt")], err = internal.Source.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}
