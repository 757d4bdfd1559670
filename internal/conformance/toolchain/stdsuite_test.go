package toolchain

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestStandardSuite runs the tests and examples of the toolchain's own
// encoding/json against us. They are read from GOROOT and adapted on the spot.
func TestStandardSuite(t *testing.T) {
	s := loadSuite(newModule(t))
	dropped := s.dropTestsOfInternals()
	t.Log("left out, as they need unexported names:", dropped)
	if len(dropped) > 12 {
		t.Errorf("%d tests were left out; the adaptation no longer fits this toolchain", len(dropped))
	}
	t.Run("DropIn", func(t *testing.T) { s.run(t, jsonPackage) })
	t.Run("WholeBuild", func(t *testing.T) {
		s.t = t
		s.useWholeBuild()
		s.copy("testdata/whole/engine_test.go")
		s.run(t, "encoding/json")
	})
}

func (s *suite) run(t *testing.T, target string) {
	s.t = t
	s.writeTests(target)
	s.writeExamples(target)
	s.buildTests()

	output, err := s.tests("-test.v", "-test.timeout=5m").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, abridged(progressLine.ReplaceAllString(string(output), "")))
	}
	passed := countLeaves(string(output))
	t.Log(passed, "passed")
	if passed < 500 {
		t.Errorf("only %d tests ran", passed)
	}
}

var (
	testFunc     = regexp.MustCompile(`(?ms)^func (Test\w*)\(.*?^}\n`)
	exportedName = regexp.MustCompile(`(?m)^(func|type) ([A-Z]\w*)`)
	importLine   = regexp.MustCompile(`(?m)^(?:\t|import )"(?:[\w/.-]+/)?(\w+)"$`)
	compileError = regexp.MustCompile(`(?m)^\.[/\\](\w+\.go):(\d+):`)
	passLine     = regexp.MustCompile(`--- PASS: (\S+)`)
	progressLine = regexp.MustCompile(`(?m)^(=== | *--- PASS).*\n`)
	comment      = regexp.MustCompile(`//.*`)
)

// A suite is the tests of encoding/json on their way into a module.
type suite struct {
	*module
	std struct {
		Dir                                string
		GoFiles, TestGoFiles, XTestGoFiles []string
	}
	files map[string]string // the source of each file of in-package tests
}

func loadSuite(m *module) *suite {
	s := &suite{module: m, files: map[string]string{}}
	check(m.t, json.Unmarshal([]byte(m.output(m.goCommand("list", "-json", "encoding/json"))), &s.std))
	if len(s.std.TestGoFiles) == 0 {
		m.t.Skip("this Go installation has no test files")
	}
	adapt := strings.NewReplacer(
		"&SyntaxError{", "&wantSyntaxError{",
		"\t*SyntaxError,\n", "\t*SyntaxError, *wantSyntaxError,\n",
		"reflect.DeepEqual(", "deepEqual(",
		`"encoding/json/internal/`, `"`+scratchPath+"/",
	)
	unkeyedTypeError := regexp.MustCompile(`&UnmarshalTypeError\{(".*?")\}`)
	for _, name := range s.std.TestGoFiles {
		if source := read(m.t, s.std.Dir, name); testFunc.MatchString(source) {
			s.files[name] = unkeyedTypeError.ReplaceAllString(adapt.Replace(source), "typeError($1)")
		}
	}
	support := read(m.t, "testdata/stdsuite/support_test.go")
	if !strings.Contains(s.source(), "\ntype isZeroer ") {
		support += "\ntype isZeroer interface{ IsZero() bool }\n"
	}
	m.write("support_test.go", support)
	if strings.Contains(s.source(), scratchPath+"/jsontest") {
		m.write("jsontest/testcase.go", read(m.t, s.std.Dir, "internal/jsontest/testcase.go"))
	}
	return s
}

func (s *suite) source() string { return strings.Join(slices.Collect(maps.Values(s.files)), "") }

// writeTests writes the in-package tests, and a package that forwards to target.
func (s *suite) writeTests(target string) {
	code := comment.ReplaceAllString(s.source(), "")
	shim := fmt.Sprintf("package json\n\nimport impl %q\n\n", target)
	for _, name := range s.std.GoFiles {
		for _, match := range exportedName.FindAllStringSubmatch(read(s.t, s.std.Dir, name), -1) {
			// A name that no test uses may be one that a test declares.
			if regexp.MustCompile(`[^.\w]` + match[2] + `\b`).MatchString(code) {
				shim += fmt.Sprintf("%s %s = impl.%[2]s\n", strings.Replace(match[1], "func", "var", 1), match[2])
			}
		}
	}
	s.write("shim.go", shim)
	for name, source := range s.files {
		s.write(name, importLine.ReplaceAllStringFunc(source, func(line string) string {
			if regexp.MustCompile(importLine.FindStringSubmatch(line)[1] + `\.[A-Z]`).MatchString(source) {
				return line
			}
			return strings.Replace(line, `"`, `_ "`, 1)
		}))
	}
}

// dropTestsOfInternals removes the tests that do not compile even against the
// public API of encoding/json, and returns their names.
func (s *suite) dropTestsOfInternals() []string {
	s.writeTests("encoding/json")
	output, _ := s.goCommand("test", "-c", "-vet=off", "-gcflags=-e", "-o", os.DevNull).CombinedOutput() // It is meant to fail.
	var dropped []string
	for _, failure := range compileError.FindAllStringSubmatch(string(output), -1) {
		source := s.files[failure[1]]
		line, _ := strconv.Atoi(failure[2])
		for _, at := range testFunc.FindAllStringSubmatchIndex(source, -1) {
			first, length := strings.Count(source[:at[0]], "\n")+1, strings.Count(source[at[0]:at[1]], "\n")
			if first <= line && line < first+length {
				dropped = append(dropped, source[at[2]:at[3]])
				s.files[failure[1]] = source[:at[0]] + strings.Repeat("\n", length) + source[at[1]:]
			}
		}
	}
	return dropped
}

// writeExamples writes the external tests, with target in place of encoding/json.
func (s *suite) writeExamples(target string) {
	stdImport := regexp.MustCompile(`(?m)^\t(\w+ )?"encoding/json"$`)
	for _, name := range s.std.XTestGoFiles {
		s.write(name, stdImport.ReplaceAllString(read(s.t, s.std.Dir, name), "\t${1}"+strconv.Quote(target)))
	}
}

// countLeaves counts the passing tests that have no subtests. Those named v2
// exercise encoding/json/v2 and not us, so they do not count.
func countLeaves(output string) int {
	leaves := map[string]bool{}
	for _, match := range passLine.FindAllStringSubmatch(output, -1) {
		name := match[1]
		if !slices.Contains(strings.Split(name, "/"), "v2") {
			leaves[name] = true
		}
		for i := strings.LastIndex(name, "/"); i >= 0; i = strings.LastIndex(name[:i], "/") {
			delete(leaves, name[:i])
		}
	}
	return len(leaves)
}
