package load

import (
	"go/build"
	"go/build/constraint"
	"slices"
	"strings"
)

// Environment returns the variables under which the go command builds a file with the constraint x.
// The tags that are given need none.
func Environment(x constraint.Expr, given []string) (variables []string) {
	if x == nil {
		return nil
	}
	here := build.Default
	systems, processors := []string{here.GOOS, "linux", "windows", "darwin"}, []string{here.GOARCH, "amd64", "arm64"}
	found, _ := findBuild(x, systems, processors)
	// These go only with each other, and a constraint seldom names both.
	switch {
	case found.GOOS == "js", found.GOOS == "wasip1":
		found.GOARCH = "wasm"
	case found.GOARCH == "wasm":
		found.GOOS = "js"
	}
	if found.GOOS != here.GOOS && found.GOOS != "" {
		variables = append(variables, "GOOS="+found.GOOS)
	}
	if found.GOARCH != here.GOARCH && found.GOARCH != "" {
		variables = append(variables, "GOARCH="+found.GOARCH)
	}
	switch {
	case slices.Contains(found.BuildTags, "cgo"):
		variables = append(variables, "CGO_ENABLED=1")
	case slices.Contains(tagsIn(x), "cgo"):
		variables = append(variables, "CGO_ENABLED=0")
	}
	tags := slices.DeleteFunc(found.BuildTags, func(tag string) bool {
		return tag == "cgo" || slices.Contains(given, tag) || slices.Contains(here.ReleaseTags, tag)
	})
	if len(tags) > 0 {
		variables = append(variables, "GOFLAGS=-tags="+strings.Join(tags, ","))
	}
	return variables
}
