package ondemand

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorkingTree stands for the files as they are now, where the name of a commit is expected.
const WorkingTree = ""

// ownGenerators matches the go:generate lines that briskjson's columns need. Those of the peers take longer.
const ownGenerators = `copytypes|cmd/briskjson`

// Compare builds the main package pkg, as the working tree has it, against the library of each of two commits,
// with the code that each commit's generator writes. It runs the second build in place of this program, with
// args and a flag -baseline that names the first, and exits as that does. It writes only to a temporary directory.
func Compare(pkg, before, after string, args []string) {
	ctx := interruptible()
	exit(ctx, compare(ctx, pkg, before, after, args))
}

func compare(ctx context.Context, pkg, before, after string, args []string) (err error) {
	m, err := findModule(ctx)
	if err != nil {
		return err
	}
	var versions [2]version
	for i, name := range []string{before, after} {
		if versions[i], err = m.resolve(ctx, name); err != nil {
			return err
		}
	}
	// A workspace would make both sides use the library that it names.
	if err := os.Setenv("GOWORK", "off"); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	// Both sides come from one copy, so that an edit during the run cannot make their benchmarks differ.
	snapshot := filepath.Join(dir, "snapshot")
	if err := copyWorkingTree(ctx, m.path(".."), snapshot); err != nil {
		return err
	}
	var binaries [2]string
	for i, v := range versions {
		fmt.Fprintln(os.Stderr, "bench: building", v.title)
		// The paths have one length, so that equal sources give binaries with an equal layout.
		root := filepath.Join(dir, fmt.Sprint(i))
		binaries[i] = root + ".exe"
		side, err := m.checkOut(ctx, v, snapshot, root)
		if err == nil {
			err = side.buildOwnColumns(ctx, pkg, binaries[i])
		}
		if err != nil {
			return fmt.Errorf("building the working tree's benchmark against %s: %w", v.title, err)
		}
	}
	fmt.Printf("Before: %s. After: %s.\n", versions[0].title, versions[1].title)
	return runInPlace(ctx, binaries[1], slices.Concat([]string{"-baseline", binaries[0]}, args))
}

// A version is a state of the library.
type version struct {
	hash  string // of the commit, or WorkingTree
	title string
}

func (m module) resolve(ctx context.Context, name string) (version, error) {
	if name == WorkingTree {
		return version{WorkingTree, "the working tree"}, nil
	}
	hash, err := output(ctx, string(m), "git", "rev-parse", "--quiet", "--verify", "--end-of-options", name+"^{commit}")
	// For a name such as ^HEAD, git prints a hash with that mark before it.
	if err != nil || strings.HasPrefix(hash, "^") {
		return version{}, errors.Join(fmt.Errorf("git finds no commit %q", name), err)
	}
	if !strings.HasPrefix(hash, name) {
		name = fmt.Sprintf("%s (%.7s)", name, hash)
	}
	return version{strings.TrimSpace(hash), name}, nil
}

// copyWorkingTree copies the files that git does not ignore, which leaves out the generated code.
func copyWorkingTree(ctx context.Context, from, to string) error {
	list, err := output(ctx, from, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(list, "\x00") {
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		info, err := os.Stat(source)
		// The list includes deleted files and nested repositories.
		if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
			continue
		}
		text, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, text, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// checkOut fills root with a version of the library and the snapshot's copy of this module, which it returns.
func (m module) checkOut(ctx context.Context, v version, snapshot, root string) (module, error) {
	name := filepath.Base(string(m))
	side := module(filepath.Join(root, name))
	if v.hash == WorkingTree {
		return side, os.CopyFS(root, os.DirFS(snapshot))
	}
	// Unlike a worktree, an archive leaves no trace in the repository.
	archive, err := output(ctx, m.path(".."), "git", "archive", "--format=zip", v.hash, "--", ".", ":(exclude)"+name)
	if err != nil {
		return "", err
	}
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return "", err
	}
	return side, errors.Join(os.CopyFS(root, files), os.CopyFS(string(side), os.DirFS(filepath.Join(snapshot, name))))
}

// buildOwnColumns builds pkg with briskjson's generated code, and without that of the peers.
func (m module) buildOwnColumns(ctx context.Context, pkg, binary string) error {
	if _, err := goCommand(ctx, string(m), "generate", "-tags=ondemand", "-run", ownGenerators, typesTree+"/..."); err != nil {
		return err
	}
	_, err := goCommand(ctx, m.path(pkg), append(buildCommand(), "-o", binary, ".")...)
	return err
}
