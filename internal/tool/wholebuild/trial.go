package wholebuild

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// A trial is a run of a forwarded package's own tests on the engine, to decide about a source that has not been tested.
type trial struct{ Name, Digest string }

// errNoVerdict means that the tests have neither passed nor failed, as when the disk is full. That is not stored.
var errNoVerdict = errors.New("its own tests could not be run to their end")

// try runs a trial, unless an earlier build has. Unless the tests pass, it returns a clause that says what has happened.
func (t *tool) try(p forwardedPackage, digest string) (objection string, err error) {
	// Some distributions of Go leave the tests out.
	if tests, _ := filepath.Glob(filepath.Join(t.goroot(), "src", p.path, "*_test.go")); tests == nil {
		return "this installation of Go lacks its tests", nil
	}
	verdict := t.verdictPath(p.name, digest)
	log := verdict + ".log"
	// Within one build, even a trial without a verdict is not repeated.
	return remember(filepath.Join(t.Dir, filepath.Base(verdict)), func() (string, error) {
		// The go command does not link again if it finds the program up to date.
		advice := "; see " + log + ". To try again, delete that file's folder and build with -a"
		switch passed, err := remember(verdict, func() (bool, error) { return t.runOwnTests(p, digest, log) }); {
		case errors.Is(err, errNoVerdict):
			return err.Error() + advice, nil
		case passed || err != nil:
			return "", err
		}
		return "its own tests fail on the engine" + advice, nil
	})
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
	config, packages := t.ownGo(), []string{p.path, shimPath(schema.Module, "selfcheck")}
	// The test that is skipped opens a socket, which a sandbox for builds may forbid.
	cmd := exec.Command(config.Go, append([]string{"test", toolexec, "-short", "-vet=off", "-count=1", "-skip=^TestHTTPDecoding$"}, packages...)...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), config.Env...), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "CGO_ENABLED=0")
	// This machine may lack the target's level of instructions.
	for name := range strings.FieldsSeq("GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 " + requireVariable) {
		cmd.Env = append(cmd.Env, name+"=")
	}
	output, _ := cmd.CombinedOutput() // its text says more than the exit code
	if err := os.WriteFile(log, output, 0o600); err != nil {
		return false, err
	}
	return verdictOf(output, len(packages))
}

// passedLine matches what go test prints for a package in which tests have run and passed.
var passedLine = regexp.MustCompile(`(?m)^ok\s+\S+\s+[\d.]+s$`)

func verdictOf(output []byte, packages int) (passed bool, err error) {
	switch {
	case len(passedLine.FindAll(output, -1)) == packages:
		return true, nil
	case bytes.Contains(output, []byte("--- FAIL")):
		return false, nil
	}
	return false, errNoVerdict
}
