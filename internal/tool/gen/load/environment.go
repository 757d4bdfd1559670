package load

import (
	"go/build"
	"go/build/constraint"
	"slices"
)

// BuildFor returns the environment variables and the tags under which the go command builds a file with the constraint x.
func BuildFor(x constraint.Expr) (variables, tags []string) {
	if x == nil {
		return nil, nil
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
	return variables, slices.DeleteFunc(found.BuildTags, func(tag string) bool { return tag == "cgo" || slices.Contains(here.ReleaseTags, tag) })
}
