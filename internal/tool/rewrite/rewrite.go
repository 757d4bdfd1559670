// Package rewrite changes a set of files together: all of them, or none.
package rewrite

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Change gives a file new content. Nil content removes it.
type Change struct {
	Path    string
	Content []byte
}

// staged is a change that is ready to be made, and to be undone, by renaming.
type staged struct {
	path string
	// next and previous are temporary files with the new and old content, or "" for no file.
	next, previous string
}

// Apply makes the changes. A reader sees each file either old or new, never in part.
// An interrupt cancels all changes if it comes before the first file has been replaced. After that it is ignored.
func Apply(changes []Change) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return apply(ctx, changes)
}

func apply(ctx context.Context, changes []Change) error {
	all := make([]staged, len(changes))
	defer func() {
		for _, s := range all {
			// Those that were renamed into place are gone already.
			_, _ = os.Remove(s.next), os.Remove(s.previous)
		}
	}()
	for i, c := range changes {
		if err := cmp.Or(all[i].prepare(c), context.Cause(ctx)); err != nil {
			return err
		}
	}
	for i, s := range all {
		if err := replace(s.path, s.next); err != nil {
			for _, done := range all[:i] {
				err = errors.Join(err, replace(done.path, done.previous))
			}
			return err
		}
	}
	return nil
}

// prepare writes the temporary files. The content of a symbolic link goes to its target.
func (s *staged) prepare(c Change) (err error) {
	s.path = c.Path
	if target, err := filepath.EvalSymlinks(c.Path); err == nil && c.Content != nil {
		s.path = target
	}
	var mode *fs.FileMode
	if info, err := os.Stat(s.path); err == nil {
		old, err := os.ReadFile(s.path)
		if err != nil {
			return err
		}
		mode = new(info.Mode())
		if s.previous, err = writeTemp(s.path, old, mode); err != nil {
			return err
		}
	}
	if c.Content != nil {
		s.next, err = writeTemp(s.path, c.Content, mode)
	}
	return err
}

// writeTemp writes a temporary file next to path, with a name that the go command ignores.
// If mode is nil, the file gets the mode of any new file, as the umask allows.
func writeTemp(path string, content []byte, mode *fs.FileMode) (string, error) {
	name := filepath.Join(filepath.Dir(path), ".briskjson-"+rand.Text()+".tmp")
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if mode != nil {
		err = f.Chmod(*mode)
	}
	if err == nil {
		_, err = f.Write(content)
	}
	return name, errors.Join(err, f.Close())
}

// replace renames a temporary file to path, or removes path if there is none.
func replace(path, with string) error {
	if with == "" {
		return os.Remove(path)
	}
	return os.Rename(with, path)
}
