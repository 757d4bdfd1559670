package toolchain

import (
	"regexp"
	"strings"
	"testing"
)

// TestStandardSuite runs the tests and examples of the toolchain's own
// encoding/json against us. They are read from GOROOT and adapted on the spot.
func TestStandardSuite(t *testing.T) {
	t.Parallel()
	const maxDropped, minPassed = 12, 500
	s := loadSuite(newModule(t), "encoding/json")
	s.adaptV1()
	s.dropTestsOfInternals(maxDropped)
	s.run(t, jsonPackage, minPassed)
}

// adaptV1 puts substitutes in the place of the internals that the tests of encoding/json mention.
func (s *suite) adaptV1() {
	adapt := strings.NewReplacer(
		"&SyntaxError{", "&wantSyntaxError{",
		"\t*SyntaxError,\n", "\t*SyntaxError, *wantSyntaxError,\n",
		"reflect.DeepEqual(", "deepEqual(",
	)
	unkeyedTypeError := regexp.MustCompile(`&UnmarshalTypeError\{(".*?")\}`)
	for name, source := range s.files {
		s.files[name] = unkeyedTypeError.ReplaceAllString(adapt.Replace(withCopiedInternals(source)), "typeError($1)")
	}
	support := read(s.t, "testdata/stdsuite/support_test.go")
	if !strings.Contains(s.source(), "\ntype isZeroer ") {
		support += "\ntype isZeroer interface{ IsZero() bool }\n"
	}
	s.write("support_test.go", support)
	if strings.Contains(s.source(), "/internal/jsontest") {
		s.write("internal/jsontest/testcase.go", read(s.t, s.std.Dir, "internal/jsontest/testcase.go"))
	}
}
