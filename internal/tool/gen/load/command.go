package load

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
		// A later -tags replaces an earlier one, so this must repeat those.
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

// contextList returns a list from the go command's build context.
func (c Config) contextList(dir, field string) ([]string, error) {
	out, err := c.Run(dir, slices.Concat([]string{"list"}, c.Flags, []string{"-f", `{{join context.` + field + ` " "}}`, "unsafe"})...)
	return strings.Fields(string(out)), err
}

// newerGo is [Program.NewerGo] for the go command in dir.
func (c Config) newerGo(dir string) string {
	releases, _ := c.contextList(dir, "ReleaseTags") // with no answer, nothing is known to be newer
	if len(releases) > len(build.Default.ReleaseTags) {
		return releases[len(releases)-1]
	}
	return ""
}

var overlayFile = regexp.MustCompile(`(?m)(?:^[^\s:][^:\n]*?|\S*)briskjson\d+[/\\]overlay-(\d+)\.tmp`)

// WithOwnPaths returns a message of the go command with the overlay's files under the names that they stand in for.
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
		if replace[path] = ""; content != nil {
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
