package wholebuild

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// A command named go on the PATH may be a script: a version manager's, which we must run as the user would, or one that runs us.
const (
	// searchVariable is set while [findGo] tries a command. A script that always runs us then fails, and is passed over.
	searchVariable = "BRISKJSON_SEARCHING_FOR_GO"
	// scriptVariable names the script that we have run. One that runs us only for some verbs is not run a second time.
	scriptVariable = "BRISKJSON_GO_SCRIPT"
)

var errCalledBack = errors.New("this go command only runs briskjson; put the real one on the PATH too")

// goCommand is a go command, with some of what "go env" says.
type goCommand struct {
	path                      string
	GOROOT, GOFLAGS, GOTMPDIR string
}

// findGo returns the first go command on the PATH that does not lead back to us.
func findGo() (found goCommand, err error) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		candidate, notThere := exec.LookPath(filepath.Join(dir, "go"))
		if notThere != nil || !filepath.IsAbs(candidate) { // like os/exec, we run nothing from a relative directory
			continue
		}
		// The command chooses the toolchain later, once it has seen its arguments, and only that one need know the experiments.
		config := gocmd.Config{Go: candidate, Env: []string{searchVariable + "=1", "GOTOOLCHAIN=local", "GOEXPERIMENT=none"}}
		out, failure := config.Run("", "env", "-json", "GOROOT", "GOFLAGS", "GOTMPDIR")
		if failure == nil {
			failure = json.Unmarshal(out, &found)
		}
		if failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		if found.path = goCommandOf(found.GOROOT); candidate == os.Getenv(scriptVariable) || isSameProgram(candidate, found.path) {
			return found, nil
		}
		found.path = candidate
		return found, os.Setenv(scriptVariable, candidate)
	}
	return found, cmp.Or(err, errors.New("there is no go command on the PATH"))
}

func goCommandOf(goroot string) string { return filepath.Join(goroot, "bin", "go") }

func isSameProgram(path, other string) bool {
	other, _ = exec.LookPath(other) // Windows adds an extension. After an error the path is empty.
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// tempDir returns where the command has its temporary files, or "" for the system's directory.
func (c goCommand) tempDir() string {
	if !filepath.IsAbs(c.GOTMPDIR) { // a relative path depends on the flag -C
		return ""
	}
	return c.GOTMPDIR
}
