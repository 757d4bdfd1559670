package released

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const (
	modulePath = "github.com/briskjson/briskjson"
	moduleRoot = "../../.."
)

// A listedPackage is what go list says of one package.
type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

// A module is this module as the compiler sees it.
type module struct {
	fset     *token.FileSet
	importer types.Importer
	listed   map[string]listedPackage
	public   []*types.Package
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// needGo skips a test that may not run the go command. Otherwise it lists every folder,
// which tells the test cache that the result depends on code that the test does not import.
func needGo(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	check(t, filepath.WalkDir(moduleRoot, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	}))
}

// runGo runs the go command in the root of the module, with the build tags of this test.
func runGo(t *testing.T, verb string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{verb, "-tags=" + buildTags()}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = moduleRoot, &stderr
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}

func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

func list(t *testing.T, args ...string) (all []listedPackage) {
	t.Helper()
	out := runGo(t, "list", append([]string{"-json=ImportPath,Name,Dir,Export,GoFiles"}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		check(t, decoder.Decode(&p))
		all = append(all, p)
	}
	return all
}

// loadModule imports the public packages, and makes ready to import those of further patterns.
func loadModule(t *testing.T, patterns ...string) *module {
	t.Helper()
	needGo(t)
	var public []string
	for _, p := range list(t, "./...") {
		if p.Name != "main" && len(p.GoFiles) > 0 && !slices.Contains(strings.Split(p.ImportPath, "/"), "internal") {
			public = append(public, p.ImportPath)
		}
	}
	m := &module{fset: token.NewFileSet(), listed: map[string]listedPackage{}}
	for _, p := range list(t, slices.Concat([]string{"-export", "-deps"}, public, patterns)...) {
		m.listed[p.ImportPath] = p
	}
	m.importer = importer.ForCompiler(m.fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(m.listed[path].Export)
	})
	for _, path := range public {
		pkg, err := m.importer.Import(path)
		check(t, err)
		m.public = append(m.public, pkg)
	}
	return m
}

// isOurs reports whether this module declares obj. All else is standard, since go.mod requires nothing.
func isOurs(obj types.Object) bool {
	return obj.Pkg() != nil && strings.HasPrefix(obj.Pkg().Path()+"/", modulePath+"/")
}

// qualified returns the name of obj after the path of its package, less that of this module.
func qualified(obj types.Object) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return strings.TrimPrefix(obj.Pkg().Path(), modulePath+"/") + "." + obj.Name()
}

// readLines returns the lines of a file, less comments and empty ones.
func readLines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool {
		return line == "" || strings.HasPrefix(line, "#")
	})
}
