package released

import (
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	apiList = "testdata/api.txt"
	// v2OnlySuffix ends a line that holds only with the encoding/json of Go 1.27.
	v2OnlySuffix = " // go1.27"
)

// hasV2 reports whether the toolchain has the encoding/json of Go 1.27.
var hasV2 = slices.Contains(build.Default.ReleaseTags, "go1.28") ||
	slices.Contains(build.Default.ReleaseTags, "go1.27") && slices.Contains(build.Default.ToolTags, "goexperiment.jsonv2")

// TestAPI checks that the public packages have all that the list promises, and no more.
func TestAPI(t *testing.T) {
	m := loadModule(t)
	var have []string
	for _, p := range m.promises(t) {
		// Without encoding/json/v2, that package has only placeholders, which no program can use.
		if !hasV2 && strings.HasPrefix(p.name, "json/v2.") {
			continue
		}
		line := p.name + " " + p.description
		if m.goVersionOf(t, p.object) == "go1.27" {
			line += v2OnlySuffix
		}
		have = append(have, line)
	}
	compareWithList(t, apiList, have)
}

// promises describes the public packages, calling each type as the list does.
func (m *module) promises(t *testing.T) []promise {
	t.Helper()
	established := map[string]bool{}
	for _, line := range readLines(t, apiList) {
		name, description, _ := strings.Cut(line, " ")
		isAlias := strings.HasPrefix(description, "type") && strings.Contains(description, " = ")
		established[name] = !isAlias
	}
	return describeAPI(m.public, func(name string) bool { return established[name] })
}

// goVersionOf returns the version of Go that the file which declares obj demands, or "".
func (m *module) goVersionOf(t *testing.T, obj types.Object) string {
	t.Helper()
	if !isOurs(obj) {
		return ""
	}
	// Under -trimpath only the last part of the recorded name is of use.
	path := filepath.Join(m.listed[obj.Pkg().Path()].Dir, filepath.Base(m.fset.Position(obj.Pos()).Filename))
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
	check(t, err)
	return file.GoVersion
}

// compareWithList fails unless a file has exactly the given lines. Nothing rewrites
// the file, so that a promise is never dropped by accident.
func compareWithList(t *testing.T, path string, have []string) {
	t.Helper()
	want := readLines(t, path)
	for i := 1; i < len(want); i++ {
		if want[i-1] >= want[i] {
			t.Errorf("%s must be sorted by bytes, without repeats; this line is out of place:\n%s", path, want[i])
		}
	}
	if !hasV2 {
		want = slices.DeleteFunc(want, func(line string) bool { return strings.HasSuffix(line, v2OnlySuffix) })
	}
	if gone := without(want, have); gone != "" {
		t.Errorf("%s promises these, which are gone or have changed; bring them back:\n%s", path, gone)
	}
	if added := without(have, want); added != "" {
		t.Errorf("these are new; to promise them for good, add them to %s, in order:\n%s", path, added)
	}
}

// without returns the lines of all that are not among others, as one sorted text.
func without(all, others []string) string {
	rest := slices.DeleteFunc(sortedSet(all), func(line string) bool { return slices.Contains(others, line) })
	return strings.Join(rest, "\n")
}
