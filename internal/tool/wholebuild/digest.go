package wholebuild

import (
	"bytes"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// coveredFrom matches the start of a file that the cover tool has written, which names the original.
var coveredFrom = regexp.MustCompile(`^//line (.*):1:1\n`)

// digestOf returns a hash of the code of a package, given the files that the compiler gets. It ignores comments, layout,
// tests and coverage.
func digestOf(importPath string, files []string) (string, error) {
	var hashes []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		if match := coveredFrom.FindSubmatch(source); match != nil && strings.HasSuffix(file, ".cover.go") {
			file = string(match[1])
			source, err = os.ReadFile(file)
		}
		if err != nil {
			return "", err
		}
		name, only := filepath.Base(file), portableFiles[importPath]
		if name != "covervars.go" && !strings.HasSuffix(name, "_test.go") && (only == nil || slices.Contains(only, name)) {
			hashes = append(hashes, hashOf(tokensOf(source)))
		}
	}
	slices.Sort(hashes)
	return hashOf(hashes), nil
}

func tokensOf(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code bytes.Buffer
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if !kind.IsLiteral() {
			text = kind.String()
		}
		code.WriteString(text + " ")
	}
	return code.String()
}

// digest returns the digest of all the sources of a forwarded package, given that of each, or "" for one that the program lacks.
func (p forwardedPackage) digest(of func(importPath string) (string, error)) (string, error) {
	digests := make([]string, len(p.sources))
	for n, importPath := range p.sources {
		var err error
		if digests[n], err = of(importPath); err != nil {
			return "", err
		}
	}
	return hashOf(digests), nil
}

// digestOfFiles is [forwardedPackage.digest] for packages that have not been compiled.
func (p forwardedPackage) digestOfFiles(files func(importPath string) []string) (string, error) {
	return p.digest(func(importPath string) (string, error) {
		if len(files(importPath)) == 0 {
			return "", nil
		}
		return digestOf(importPath, files(importPath))
	})
}
