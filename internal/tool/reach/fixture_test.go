package reach

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

func imports(paths ...string) string {
	return "import (_ \"" + strings.Join(paths, "\"; _ \"") + "\")\n"
}

// ownPackages has the source of each package of the module "app", after its package clause.
var ownPackages = map[string]string{
	"cmd/server": imports("app/api", "app/search", "example.com/sdk/v3", "github.com/gin-gonic/gin/codec/json", "net/netip", "os",
		"google.golang.org/protobuf/encoding/protojson", schema.Module+"/json") + "type T struct{}\nfunc main() {}\nfunc serve() {}",
	"api":    imports("encoding/json", "github.com/json-iterator/go", "github.com/mailru/easyjson/jlexer", "sigs.k8s.io/json"),
	"search": imports("github.com/tidwall/gjson/v2", "github.com/goccy/go-json/v2"),
	"plain":  imports("example.com/lookalikes/cbor", "example.com/lookalikes/jsonschema", "example.com/lookalikes/json", "github.com/tidwall/gjsonx"),
	"tagged": "",
}

// vendored has the source of each package of the other modules, by module.
var vendored = map[string]map[string]string{
	schema.Module:                 {"json": imports(schema.Module + "/internal/engine"), "internal/engine": imports("encoding/json")},
	"github.com/bytedance/sonic":  {"": imports("encoding/json")},
	"github.com/gin-gonic/gin":    {"codec/json": imports("github.com/json-iterator/go")},
	"github.com/goccy/go-json":    {"v2": imports("github.com/goccy/go-json/internal"), "internal": ""},
	"github.com/json-iterator/go": {"": imports("example.com/reflect2")},
	"github.com/mailru/easyjson":  {"jlexer": ""},
	"github.com/tidwall/gjson/v2": {"": ""},
	"github.com/tidwall/gjsonx":   {"": ""},
	"sigs.k8s.io/json":            {"": imports("sigs.k8s.io/json/internal/json"), "internal/json": scanner},
	"example.com/reflect2":        {"": ""},
	"google.golang.org/protobuf": {
		"encoding/protojson": imports("google.golang.org/protobuf/internal/encoding/json"), "internal/encoding/json": "",
	},
	"example.com/sdk/v3": {
		"":                   imports("example.com/sdk/v3/internal/wire", "example.com/sdk/v3/internal/next", "example.com/sdk/v3/types"),
		"types":              "",
		"internal/wire":      scanner,
		"internal/next":      imports("example.com/sdk/v3/internal/next/text") + "type (arshaler struct{}; SemanticError struct{})",
		"internal/next/text": "type (stateMachine struct{}; SyntacticError struct{})",
	},
	"example.com/lookalikes": {
		"cbor": "type Unmarshaler interface{ UnmarshalCBOR() }\ntype jsonUnmarshaler interface{ UnmarshalJSON() }\n" +
			"type UnmarshalTypeError struct{}\nfunc Unmarshal() {}",
		"json":       "type Unmarshaler interface{ UnmarshalJSON() }\ntype UnmarshalTypeError = error\nfunc Unmarshal() {}",
		"jsonschema": "// stateBeginValue stateBeginStringOrEmpty stateInStringEscU",
	},
}

const scanner = "func stateBeginValue() {}\nfunc stateBeginStringOrEmpty() {}\nfunc stateInStringEscU() {}"

// newModule writes the module "app" with its vendor directory, and returns where it is.
func newModule(t *testing.T) string {
	t.Helper()
	needGo(t)
	files := map[string]string{
		"go.mod":              "module app\n\ngo 1.26\n",
		"tagged/sonic.go":     "//go:build fast\n\npackage p\n" + imports("github.com/bytedance/sonic"),
		"tagged/p_test.go":    "package p_test\n" + imports("github.com/json-iterator/go"),
		"broken/imports/p.go": "package p\n" + imports("example.com/missing"),
	}
	for dir, source := range ownPackages {
		files[dir+"/p.go"] = "package p\n" + source
	}
	files["cmd/server/p.go"] = "package main\n" + ownPackages["cmd/server"]
	for module, packages := range vendored {
		version := "v1.0.0"
		if majorVersion.MatchString(module) {
			version = path.Base(module) + ".0.0"
		}
		files["go.mod"] += fmt.Sprintf("require %s %s\n", module, version)
		files["vendor/modules.txt"] += fmt.Sprintf("# %s %s\n## explicit; go 1.26\n", module, version)
		for dir, source := range packages {
			files["vendor/modules.txt"] += path.Join(module, dir) + "\n"
			files[path.Join("vendor", module, dir, "p.go")] = "package p\n" + source
		}
	}
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), []byte(text))
	}
	return dir
}

func needGo(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, content, 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// loadServer returns the program app/cmd/server.
func loadServer(t *testing.T) *program {
	t.Helper()
	p, err := load(gocmd.Config{}, newModule(t), []string{"./cmd/server"})
	check(t, err)
	check(t, p.findLibraries())
	return p
}

// stack returns a sample of some milliseconds, given its symbols from the outermost on.
func stack(milliseconds int, symbols string) sample {
	s := sample{time: time.Duration(milliseconds) * time.Millisecond}
	for _, symbol := range slices.Backward(strings.Fields(symbols)) {
		s.stack = append(s.stack, parseFrame(symbol))
	}
	return s
}
