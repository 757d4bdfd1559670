//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package toolchain

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestStandardSuiteV2 runs the tests and examples of the toolchain's own
// encoding/json/v2 against json/v2. They are read from GOROOT and adapted on the spot.
func TestStandardSuiteV2(t *testing.T) {
	t.Parallel()
	const maxDropped, minPassed = 12, 900
	s := loadSuite(newModule(t), "encoding/json/v2")
	s.copyInternals(filepath.Join(s.std.Dir, "../internal"), "internal")
	s.copyInternals(filepath.Join(s.std.Dir, "../../../internal/zstd"), "internal/zstd") // It unpacks the test data.
	// That file checks the standard package's source, not what the package does.
	delete(s.files, "inline_test.go")
	for name, source := range s.files {
		s.files[name] = adaptV2(source)
	}
	s.files["support_test.go"] = read(t, "testdata/stdsuite_v2/support_test.go")
	s.files["borrowed_test.go"] = s.borrowedDeclarations()
	s.dropTestsOfInternals(maxDropped)
	s.run(t, v2Package, minPassed)
}

// copyInternals brings a tree of internal packages into the module, which may not import them where they are.
func (s *suite) copyInternals(from, to string) {
	check(s.t, fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir(), strings.HasSuffix(name, "_test.go"):
			return nil
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		text := string(content)
		if path.Ext(name) == ".go" {
			text = withCopiedInternals(text)
		}
		s.write(path.Join(to, name), text)
		return err
	}))
}

// v2Rewrites put the public API, or a substitute from support_test.go, in the place of internals. They apply in order.
var v2Rewrites = []struct{ pattern, with string }{
	{`(?ms)^func (?:Benchmark|Fuzz)\w*\(.*?^}\n`, ""},

	// Options.
	{`"encoding/json/internal/jsonflags"`, `legacy "` + jsonPackage + `"`},
	{`jsonflags\.StringTag(?: \| jsonflags\.\w+)* \| 1`, "unavailable{}"},
	{`jsonopts\.ExperimentalSupportFormatTag\(true\)`, "unavailable{}"},
	{`(?ms)^(var \w+) = &jsonopts\.Struct\{\n.*?^}`, "$1 = unavailable{}"},
	{`jsonflags\.(\w+) \| 1\b`, "legacy.$1(true)"},
	{`jsonflags\.(\w+) \| legacy\.(\w+\(true\))`, "legacy.$1(true), legacy.$2"},
	{`\btt\.opts\.\.\.`, "available(t, tt.opts)..."},

	// The state of coders.
	{`:= export\.(?:En|De)coder\((\w+)\)`, ":= $1"},
	{`len\((\w+)\.Tokens\.Stack\)`, "$1.StackDepth()"},
	{`(\w+)\.Tokens\.Last\.Length\(\)`, "innermostLength($1)"},

	// Errors.
	{`(?m)^(func (?:E[MU]\(.*|\(e \*SemanticError\) .*)) \*SemanticError \{$`, "$1 *wantSemanticError {"},
	{`(?m)^func \(e \*SemanticError\)`, "func (e *wantSemanticError)"},
	{`&SemanticError\{action: ("\w+"), Err: err\}`, "newWantSemanticError($1, err)"},
	{`(?m)^(\t+return) (E[MU]\(.*\))$`, "$1 &$2.SemanticError"},
	{`errors\.Is\((\w+), (jsonwire\.\w+|err[A-Z]\w+)\)`, "hasCause($1, $2)"},
	{`reflect\.DeepEqual\(`, "deepEqual("},
}

func adaptV2(source string) string {
	for _, rewrite := range v2Rewrites {
		source = regexp.MustCompile(rewrite.pattern).ReplaceAllString(source, rewrite.with)
	}
	return withCopiedInternals(source)
}

var (
	plainValue = regexp.MustCompile(`(?m)^(?:var |const |\t)(err[A-Z]\w+|startDetectingCyclesAfter|\w+Type) += ` +
		`(?:(errors\.New\(.*\)|reflect\.TypeFor\[.*\]\(\))|(\d+))`)
	plainHelper = regexp.MustCompile(`(?ms)^func (?:wrapErrUnsupported|newDuplicateNameError|isSyntacticError|addr|len64)` +
		`[\[(](?:[^\n]*}\n|.*?^}\n)`)
)

// borrowedDeclarations returns a file with the unexported values and helpers of which the tests make expected results.
func (s *suite) borrowedDeclarations() string {
	var file strings.Builder
	file.WriteString("package json\n\n")
	for _, path := range []string{"encoding", "errors", "reflect", "time", "encoding/json/jsontext", scratchPath + "/internal/jsonwire"} {
		fmt.Fprintf(&file, "import %q\n", path)
	}
	tests := s.source()
	for _, name := range s.std.GoFiles {
		source := read(s.t, s.std.Dir, name)
		file.WriteString(strings.Join(plainHelper.FindAllString(source, -1), ""))
		for _, match := range plainValue.FindAllStringSubmatch(source, -1) {
			switch name, variable, constant := match[1], match[2], match[3]; {
			case !strings.Contains(tests, name), strings.Contains(tests, "\nvar "+name+" "):
			case variable != "":
				fmt.Fprintf(&file, "var %s = %s\n", name, variable)
			default:
				fmt.Fprintf(&file, "const %s = %s\n", name, constant)
			}
		}
	}
	return file.String()
}
