package ondemand

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	modulePath = "github.com/briskjson/briskjson/bench"
	stampFile  = ".generated.sum" // fingerprints of the last generation that finished
	lockFile   = ".generated.lock"
	lockRetry  = 100 * time.Millisecond
)

// A module is the directory that holds bench's go.mod.
type module string

func (m module) path(name string) string { return filepath.Join(string(m), name) }

func findModule(ctx context.Context) (module, error) {
	dir, err := goCommand(ctx, "", "list", "-m", "-f", "{{.Dir}}", modulePath)
	return module(strings.TrimSpace(dir)), err
}

// withGenerated calls use while the generated code is up to date and no other run can touch it.
func withGenerated(ctx context.Context, use func(module) error) (err error) {
	m, err := findModule(ctx)
	if err != nil {
		return err
	}
	lock := flock.New(m.path(lockFile))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	current, err := m.upToDate(ctx)
	if err == nil && !current {
		err = m.generate(ctx)
	}
	if err != nil {
		return err
	}
	return use(m)
}

// upToDate compares the outputs too, so that it notices an unfinished generation or an edit.
func (m module) upToDate(ctx context.Context) (bool, error) {
	stamp, err := os.ReadFile(m.path(stampFile))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	outputs, err := m.outputSum()
	if err != nil || !strings.HasSuffix(string(stamp), outputs) {
		return false, err
	}
	inputs, err := m.inputSum(ctx)
	return string(stamp) == inputs+outputs, err
}

func (m module) generate(ctx context.Context) error {
	fmt.Fprintln(os.Stderr, "bench: generating code")
	_, old, err := m.files()
	if err != nil {
		return err
	}
	for _, path := range old {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	// Taken first, so that a source edited meanwhile counts as changed next time.
	inputs, err := m.inputSum(ctx)
	if err != nil {
		return err
	}
	args := []string{"generate", "-tags=ondemand"}
	for _, tree := range generatedTrees {
		args = append(args, tree+"/...")
	}
	if _, err := goCommand(ctx, string(m), args...); err != nil {
		return err
	}
	outputs, err := m.outputSum()
	if err != nil {
		return err
	}
	return os.WriteFile(m.path(stampFile), []byte(inputs+outputs), 0o644)
}
