// Package gocmd runs the go command for the tools, with the flags, the environment and the overlay that they ask for.
package gocmd

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Config says how to run the go command and how to load packages with it. The zero value runs the "go" of the PATH.
type Config struct {
	// Go is the command to run, or "" for "go".
	Go string
	// Flags are passed to "go list".
	Flags []string
	// Tags are build tags, in addition to those that Flags and GOFLAGS set.
	Tags []string
	// Env has variables to add to the command's environment.
	Env []string
	// Overlay replaces the content of files, by absolute path. Nil content hides a file.
	Overlay map[string][]byte
	// Tests tells a loader of packages to load also what their test files import.
	Tests bool
	// Progress, if not nil, is called with a description of each step.
	Progress func(step string)
}

// Report passes the description of a step to Progress.
func (c Config) Report(format string, args ...any) {
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, args...))
	}
}

// ReadFile reads a file as the overlay shows it.
func (c Config) ReadFile(path string) ([]byte, error) {
	content, ok := c.Overlay[path]
	switch {
	case !ok:
		return os.ReadFile(path)
	case content == nil:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return content, nil
}

// Run runs the go command in dir, and returns its output.
func (c Config) Run(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command(cmp.Or(c.Go, "go"), args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), c.Env...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// List runs "go list -e" with args, which must ask for JSON, and decodes what it prints.
func List[T any](c Config, dir string, args ...string) ([]T, error) {
	flags := append([]string{"list", "-e"}, c.Flags...)
	if len(c.Tags) > 0 {
		// A later -tags flag replaces an earlier one, so ours must repeat the tags that are already set.
		set, err := c.contextList(dir, "BuildTags")
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-tags="+strings.Join(append(set, c.Tags...), ","))
	}
	if len(c.Overlay) > 0 {
		scratch, err := os.MkdirTemp("", "briskjson")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		index, err := c.writeOverlay(scratch)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-overlay="+index)
	}
	out, err := c.Run(dir, slices.Concat(flags, args)...)
	if err != nil {
		return nil, err
	}
	var all []T
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var item T
		if err := decoder.Decode(&item); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, item)
	}
}

// contextList returns a field of the go command's [build.Context] that is a list of strings.
func (c Config) contextList(dir, field string) ([]string, error) {
	out, err := c.Run(dir, slices.Concat([]string{"list"}, c.Flags, []string{"-f", `{{join context.` + field + ` " "}}`, "unsafe"})...)
	return strings.Fields(string(out)), err
}

// NewerRelease returns the release of the go command in dir, such as "go1.28", if that is newer than the one that
// built this program. Otherwise it returns "".
func (c Config) NewerRelease(dir string) string {
	releases, _ := c.contextList(dir, "ReleaseTags") // with no answer, nothing is known to be newer
	if len(releases) > len(build.Default.ReleaseTags) {
		return releases[len(releases)-1]
	}
	return ""
}

var overlayFile = regexp.MustCompile(`(?m)(?:^[^\s:][^:\n]*?|\S*)briskjson\d+[/\\]overlay-(\d+)\.tmp`)

// WithOwnPaths takes a message of the go command, and replaces the names of the overlay's temporary files
// by the paths that those files replace.
func (c Config) WithOwnPaths(message string) string {
	paths := slices.Sorted(maps.Keys(c.Overlay))
	return overlayFile.ReplaceAllStringFunc(message, func(file string) string {
		n, _ := strconv.Atoi(overlayFile.FindStringSubmatch(file)[1])
		return paths[n]
	})
}

// writeOverlay stores the overlay in dir, and returns the file that describes it to the go command.
func (c Config) writeOverlay(dir string) (string, error) {
	replace := map[string]string{}
	for n, path := range slices.Sorted(maps.Keys(c.Overlay)) {
		content := c.Overlay[path]
		replace[path] = ""
		if content != nil {
			replace[path] = filepath.Join(dir, "overlay-"+strconv.Itoa(n)+".tmp")
			if err := os.WriteFile(replace[path], content, 0o600); err != nil {
				return "", err
			}
		}
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	index := filepath.Join(dir, "overlay.json")
	return index, os.WriteFile(index, text, 0o600)
}
