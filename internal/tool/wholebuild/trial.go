package wholebuild

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/briskjson/briskjson/internal/schema"
)

// A trial is a run of a forwarded package's own tests on the engine, to decide about a source that has not been tested.
type trial struct{ Name, Digest string }

// errNoVerdict means that the tests have neither passed nor failed, as when the disk is full. The next build tries again.
var errNoVerdict = errors.New("the tests have not run to their end")

// try runs a trial, unless an earlier build has. It also returns the path of a file with the output of the tests.
func (t *tool) try(p forwardedPackage, digest string) (passed bool, log string, err error) {
	verdict := t.verdictPath(p.name, digest)
	log = verdict + ".log"
	// Within one build, even a trial without a verdict is not repeated.
	passed, err = remember(filepath.Join(t.Dir, filepath.Base(verdict)), func() (bool, error) {
		passed, err := remember(verdict, func() (bool, error) { return t.runOwnTests(p, digest, log) })
		if errors.Is(err, errNoVerdict) {
			return false, nil
		}
		return passed, err
	})
	return passed, log, err
}

func (t *tool) verdictPath(name, digest string) string {
	return filepath.Join(os.Getenv("GOCACHE"), "briskjson", "trial-"+hashOf(name, digest, t.SourceHash, t.goVersion))
}

// runOwnTests runs the package's tests, and those of shim/selfcheck, in a whole build for this machine.
func (t *tool) runOwnTests(p forwardedPackage, digest, log string) (passed bool, err error) {
	dir, err := t.extractEngine(schema.Module)
	if err != nil {
		return false, err
	}
	toolexec, err := toolConfig{Dir: t.Dir, PatchHash: t.PatchHash, SourceHash: t.SourceHash, Trial: &trial{p.name, digest}}.flag()
	if err != nil {
		return false, err
	}
	config := t.ownGo()
	cmd := exec.Command(config.Go, "test", toolexec, "-short", "-vet=off", "-count=1", "-skip="+p.untried, p.path, shimPath(schema.Module, "selfcheck"))
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), config.Env...), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "CGO_ENABLED=0", requireVariable+"=")
	output, failure := cmd.CombinedOutput()
	if err := os.WriteFile(log, output, 0o600); err != nil {
		return false, err
	}
	if failure != nil && !bytes.Contains(output, []byte("--- FAIL")) {
		return false, errNoVerdict
	}
	return failure == nil, nil
}
