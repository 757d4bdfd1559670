package toolchain

import (
	"encoding/json"
	"fmt"
	"go/build"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// This file has what all tests of the package share. Each part is prepared once, when a test first needs it.

const (
	project     = "github.com/briskjson/briskjson"
	jsonPackage = project + "/json"
	v2Package   = project + "/json/v2"
)

// hasV2 reports whether package json/v2 works with this toolchain.
var hasV2 = slices.Contains(build.Default.ReleaseTags, "go1.28") ||
	slices.Contains(build.Default.ReleaseTags, "go1.27") && slices.Contains(build.Default.ToolTags, "goexperiment.jsonv2")

// targetEnv makes a go command build for the same target as this test.
var targetEnv = []string{"GOWORK=off", "GOARCH=" + runtime.GOARCH, "GOEXPERIMENT=" + buildSetting("GOEXPERIMENT")}

// These settings save time in the go command, and change nothing that a test looks at.
const (
	stripped = "-ldflags=-s -w"
	noDWARF  = "-gcflags=-dwarf=false"
	// lazyGC is only for tools. The programs under test keep the usual collector, which helps to expose bad pointers.
	lazyGC = "GOGC=400"
)

// binDir holds the briskjson command while the tests run.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "briskjson-bin"); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(binDir); err != nil {
		log.Print(err)
	}
}

// projectRoot returns the root of this checkout. It also lists every folder, which
// tells the test cache that the results depend on code that the tests do not import.
var projectRoot = sync.OnceValues(func() (string, error) {
	root, err := filepath.Abs("../../../..")
	if err != nil {
		return "", err
	}
	return root, filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
})

// goEnv returns the settings that go env prints.
var goEnv = sync.OnceValues(func() (env map[string]string, err error) {
	out, err := with(exec.Command("go", "env", "-json"), targetEnv...).Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	err = json.Unmarshal(out, &env)
	return env, err
})

// buildBriskjson builds this checkout's briskjson command for the host, and returns its path.
var buildBriskjson = sync.OnceValues(func() (string, error) {
	env, err := goEnv()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(binDir, "briskjson.exe")
	cmd := with(exec.Command("go", "build", "-buildvcs=false", stripped, "-o", binary, project+"/cmd/briskjson"), targetEnv...)
	if out, err := with(cmd, "GOARCH="+env["GOHOSTARCH"], lazyGC).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return binary, nil
})

// buildSetting returns a setting with which this test was built, or "".
func buildSetting(key string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}

// with adds variables to the environment of a command.
func with(cmd *exec.Cmd, variables ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), variables...)
	return cmd
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
