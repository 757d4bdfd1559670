package wholebuild

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkToolchain makes sure that the toolchain's encoding/json is one with which the engine in dir has been tested.
func (b *build) checkToolchain(dir string) error {
	tested, err := os.ReadFile(filepath.Join(dir, "tested.txt"))
	if err != nil {
		return err
	}
	var sources []string
	for _, p := range b.engine {
		for _, name := range p.GoFiles {
			if strings.HasPrefix(p.ImportPath+"/", jsonPath+"/") {
				sources = append(sources, filepath.Join(p.Dir, name))
			}
		}
	}
	if err := b.checkOverlay(sources); err != nil {
		return err
	}
	digest, err := digestOf(sources)
	if err != nil {
		return err
	}
	release, _, _ := strings.Cut(b.goVersion, " ")
	var known []string
	for line := range strings.Lines(string(tested)) {
		if words := strings.Fields(line); len(words) > 1 && version.IsValid(words[0]) {
			// A patch release that leaves these sources alone is as good as the one that was tested.
			if words[1] == digest && version.Lang(words[0]) == version.Lang(release) {
				return nil
			}
			known = append(known, words[0])
		}
	}
	return b.unsupported("this briskjson has not been tested with the source of encoding/json in this %s (digest %s), only with that of %s "+
		"as released; check GOEXPERIMENT, or try a newer briskjson",
		b.goVersion, digest, strings.Join(slices.Compact(known), " and "))
}

// digestOf returns a hash of the code in some files, which ignores their comments and layout.
func digestOf(paths []string) (string, error) {
	var code []byte
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if !kind.IsLiteral() {
				text = kind.String()
			}
			code = append(append(code, text...), ' ')
		}
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(code)), nil
}

// checkOverlay refuses an -overlay that changes the directory of any of the sources.
func (b *build) checkOverlay(sources []string) error {
	name := b.value("overlay")
	if name == "" {
		return nil
	}
	resolve := func(path string) string {
		if !filepath.IsAbs(path) {
			path, _ = filepath.Abs(filepath.Join(b.value("C"), path)) // go list has found the working directory
		}
		return path
	}
	text, err := os.ReadFile(resolve(name))
	if err != nil {
		return err
	}
	var overlay struct{ Replace map[string]string }
	if err := json.Unmarshal(text, &overlay); err != nil {
		return fmt.Errorf("-overlay: %w", err)
	}
	for path := range overlay.Replace {
		if slices.ContainsFunc(sources, func(source string) bool { return filepath.Dir(source) == filepath.Dir(resolve(path)) }) {
			return b.unsupported("the overlay changes %s, which is part of encoding/json", path)
		}
	}
	return nil
}
