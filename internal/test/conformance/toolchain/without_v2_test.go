package toolchain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// This file tests package json/v2 on a toolchain that lacks the encoding/json/v2 of Go 1.27.

var namesTheCause = regexp.MustCompile(`(?i)needs ?Go ?1[._]27.*encoding/?json/?v2`)

// withoutV2 takes encoding/json/v2 away from a command whose toolchain has it.
func withoutV2(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	t.Helper()
	if hasV2 {
		if !strings.HasPrefix(runtime.Version(), "go1.27") {
			t.Skip("only Go 1.27 can do without encoding/json/v2")
		}
		return with(cmd, "GOEXPERIMENT=nojsonv2")
	}
	return cmd
}

// failedBuild returns the lines of errors from building a program.
func (m *module) failedBuild(source string) []string {
	m.t.Helper()
	m.write("main.go", source)
	output, err := withoutV2(m.t, m.goCommand("build", "-gcflags=-e", "-o", "program")).CombinedOutput()
	if err == nil {
		m.t.Fatalf("this was built:\n%s", source)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")[1:] // The first names the package.
}

func TestWithoutV2EachUseNamesTheCause(t *testing.T) {
	t.Parallel()
	uses := []string{
		"func _() { b, err := json.Marshal(1); _, _ = b, err }",
		"func _(...json.Options) {}",
		"type _ struct{ json.Marshaler }",
		"type _ interface{ json.UnmarshalerFrom }",
		"var _ json.MarshalerTo = nil",
		"var _ = &json.SemanticError{}",
		"var _, _ = errors.AsType[*json.SemanticError](nil)",
		"var _ = errors.Is(nil, json.ErrUnknownName)",
		"var _ func([]byte, any) error = json.Unmarshal",
		"var _ = json.MarshalFunc[int](nil)",
	}
	for _, name := range namesOfV2(t) {
		uses = append(uses, "var _ = json."+name+"()")
	}
	problems := newModule(t).failedBuild("package main\nimport (\"errors\"; \"" + v2Package + "\")\nfunc main() {}\n" + strings.Join(uses, "\n"))
	if len(problems) != len(uses) {
		t.Errorf("%d errors for %d uses:\n%s", len(problems), len(uses), strings.Join(problems, "\n"))
	}
	for _, problem := range problems {
		if !namesTheCause.MatchString(problem) {
			t.Errorf("the cause is not named: %s", problem)
		}
	}
}

// namesOfV2 returns what json/v2 exports in any build. It goes by syntax, since this toolchain may not compile it all.
func namesOfV2(t *testing.T) (names []string) {
	paths, err := filepath.Glob("../../../../json/v2/*.go")
	check(t, err)
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		check(t, err)
		for name := range file.Scope.Objects {
			if ast.IsExported(name) && !strings.HasSuffix(path, "_test.go") {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		t.Fatal("json/v2 exports nothing")
	}
	return names
}

func TestWithoutV2BlankImportNamesTheCause(t *testing.T) {
	t.Parallel()
	problems := newModule(t).failedBuild("package main\nimport _ \"" + v2Package + "\"\nfunc main() {}\n")
	if text := strings.Join(problems, "\n"); !namesTheCause.MatchString(text) {
		t.Errorf("the cause is not named: %s", text)
	}
}

// Patterns and go mod tidy reach json/v2 even in a module that never builds it.
func TestWithoutV2OtherPackagesWork(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.write("a_test.go", "package a\nimport (\"testing\"; \""+jsonPackage+"\")\nfunc Test(t *testing.T) { if !json.Valid([]byte(`1`)) { t.Fail() } }\n")
	m.write("newer.go", "//go:build go1.27 && goexperiment.jsonv2\n\npackage a\nimport _ \""+v2Package+"\"\n")
	m.output(withoutV2(t, m.command("go", "mod", "tidy")))
	m.output(withoutV2(t, m.goCommand("vet", "./...", jsonPackage+"/...")))
	m.output(withoutV2(t, m.goCommand("test", "-c", stripped, "-o", "tests.exe", "-coverpkg="+jsonPackage+"/...")))
}
