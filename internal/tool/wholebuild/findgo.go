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

// searchVariable is set while [findGo] tries a command. A script named go that runs us then fails, and is passed over.
const searchVariable = "BRISKJSON_SEARCHING_FOR_GO"

var errCalledBack = errors.New("this go command only runs briskjson; put the real one on the PATH too")

// findGo returns the path of the real go command, and its GOFLAGS. It asks each command named go on the PATH for its
// GOROOT, so a version manager's script still chooses the release.
func findGo() (path, goflags string, err error) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		candidate, notThere := exec.LookPath(filepath.Join(dir, "go"))
		if notThere != nil || !filepath.IsAbs(candidate) { // like os/exec, we run nothing from a relative directory
			continue
		}
		// The command that is found chooses the toolchain later, once it has seen its arguments.
		config := gocmd.Config{Go: candidate, Env: []string{searchVariable + "=1", "GOTOOLCHAIN=local"}}
		out, failure := config.Run("", "env", "-json", "GOROOT", "GOFLAGS")
		var env struct{ GOROOT, GOFLAGS string }
		if failure == nil {
			failure = json.Unmarshal(out, &env)
		}
		if failure == nil {
			return goCommandOf(env.GOROOT), env.GOFLAGS, nil
		}
		err = errors.Join(err, failure)
	}
	return "", "", cmp.Or(err, errors.New("there is no go command on the PATH"))
}

func goCommandOf(goroot string) string { return filepath.Join(goroot, "bin", "go") }
