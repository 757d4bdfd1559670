package toolchain

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	testFunc     = regexp.MustCompile(`(?ms)^func (Test\w*)\(.*?^}\n`)
	anyFunc      = regexp.MustCompile(`(?ms)^func (\w+)\([^\n]*\{\n.*?^}\n`)
	exportedName = regexp.MustCompile(`(?m)^(func|type|var) ([A-Z]\w*)[ (]`)
	importLine   = regexp.MustCompile(`(?m)^(?:\t|import )"(?:[\w/.-]+/)?(\w+)"$`)
	compileError = regexp.MustCompile(`(?m)^\.[/\\](\w+\.go):(\d+):`)
	passLine     = regexp.MustCompile(`--- PASS: (\S+)`)
	progressLine = regexp.MustCompile(`(?m)^(=== | *--- (PASS|SKIP)).*\n`)
	internalPath = regexp.MustCompile(`"(?:encoding/json/)?internal([/"])`)
	comment      = regexp.MustCompile(`//.*`)
)

// A suite holds the tests of a standard package while they are adapted and written into a module.
type suite struct {
	*module
	std struct {
		ImportPath, Dir                    string
		GoFiles, TestGoFiles, XTestGoFiles []string
	}
	files map[string]string // the source of each file of in-package tests
}

func loadSuite(m *module, path string) *suite {
	s := &suite{module: m, files: map[string]string{}}
	check(m.t, json.Unmarshal([]byte(m.output(m.goCommand("list", "-json", path))), &s.std))
	if len(s.std.TestGoFiles) == 0 {
		m.t.Skip("this Go installation has no test files")
	}
	for _, name := range s.std.TestGoFiles {
		if source := read(m.t, s.std.Dir, name); testFunc.MatchString(source) {
			s.files[name] = source
		}
	}
	return s
}

func (s *suite) source() string { return strings.Join(slices.Collect(maps.Values(s.files)), "") }

// run fails unless all tests pass with target in place of the standard package, and there are enough of them.
func (s *suite) run(t *testing.T, target string, minPassed int) {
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
	if passed < minPassed {
		t.Errorf("only %d tests ran", passed)
	}
}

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
		s.write(name, importLine.ReplaceAllStringFunc(s.retarget(source, target), func(line string) string {
			if regexp.MustCompile(importLine.FindStringSubmatch(line)[1] + `\.[A-Z]`).MatchString(source) {
				return line
			}
			return strings.Replace(line, `"`, `_ "`, 1)
		}))
	}
}

// dropTestsOfInternals removes the tests that do not compile even against the
// public API of the standard package.
func (s *suite) dropTestsOfInternals(limit int) {
	var dropped []string
	for again := true; again; {
		again = false
		for _, name := range s.dropBrokenFuncs() {
			if strings.HasPrefix(name, "Test") {
				dropped = append(dropped, name)
			} else {
				again = true // Those that call this helper now fail too.
			}
		}
	}
	s.t.Log("left out, as they need unexported names:", dropped)
	if len(dropped) > limit {
		s.t.Errorf("%d tests were left out; the adaptation no longer fits this toolchain", len(dropped))
	}
}

// dropBrokenFuncs removes the functions in which the compiler finds an error, and returns their names.
func (s *suite) dropBrokenFuncs() (dropped []string) {
	s.writeTests(s.std.ImportPath)
	output, _ := s.goCommand("test", "-c", "-vet=off", "-gcflags=-e -dwarf=false", stripped, "-o", os.DevNull).CombinedOutput() // It is meant to fail.
	for _, failure := range compileError.FindAllStringSubmatch(string(output), -1) {
		source := s.files[failure[1]]
		line, _ := strconv.Atoi(failure[2])
		for _, at := range anyFunc.FindAllStringSubmatchIndex(source, -1) {
			first, length := strings.Count(source[:at[0]], "\n")+1, strings.Count(source[at[0]:at[1]], "\n")
			if first <= line && line < first+length {
				dropped = append(dropped, source[at[2]:at[3]])
				s.files[failure[1]] = source[:at[0]] + strings.Repeat("\n", length) + source[at[1]:]
			}
		}
	}
	for _, name := range s.std.TestGoFiles {
		// What remains of a file without tests served those, and may need internals too.
		if source, ok := s.files[name]; ok && !testFunc.MatchString(source) {
			delete(s.files, name)
			check(s.t, os.Remove(filepath.Join(s.dir, name)))
		}
	}
	return dropped
}

// writeExamples writes the external tests.
func (s *suite) writeExamples(target string) {
	for _, name := range s.std.XTestGoFiles {
		s.write(name, s.retarget(withCopiedInternals(read(s.t, s.std.Dir, name)), target))
	}
}

// retarget makes a file import target in place of the standard package.
func (s *suite) retarget(source, target string) string {
	stdImport := regexp.MustCompile(`(?m)^\t(\w+ )?"` + s.std.ImportPath + `"$`)
	return stdImport.ReplaceAllString(source, "\t${1}"+strconv.Quote(target))
}

// withCopiedInternals makes a file import the module's copies of the standard library's internal packages.
func withCopiedInternals(source string) string {
	return internalPath.ReplaceAllString(source, `"`+scratchPath+"/internal$1")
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
