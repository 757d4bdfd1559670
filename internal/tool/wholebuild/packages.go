package wholebuild

import (
	"maps"
	"slices"
	"strings"
)

const (
	jsonPath   = "encoding/json"
	jsonV2Path = "encoding/json/v2"
	// kubernetesFork is the copy of encoding/json that does all the work of sigs.k8s.io/json.
	kubernetesFork = "sigs.k8s.io/json/internal/golang/encoding/json"
)

// A forwardedPackage is a package whose work a whole build gives to the engine.
type forwardedPackage struct {
	// name is the import path by which users know it, and path that of the package that has BriskConnect.
	name, path string
	// shim is the folder below shim/ whose package has NewEngine.
	shim string
	// forwarders has, for each package to patch, the folder below shim/ with the files *.go.txt to add to it.
	forwarders map[string]string
	// sources are the packages whose behaviour the engine imitates. Their digest must be in tested.txt, or else pass a trial.
	sources []string
	// needs is the name of an earlier entry that must be forwarded too, since its sources matter here as well.
	needs string
	// hasTrial says that the package's own tests may decide about sources that are not in tested.txt. That is only for
	// the standard library, since a build must never run the code of a dependency.
	hasTrial bool
}

// standardSources are the packages whose conversions the engine does by itself, and the internals of encoding/json/v2.
var standardSources = []string{
	"time", "strconv", "internal/strconv", "encoding/base64",
	jsonV2Path, "encoding/json/jsontext", "encoding/json/internal",
	"encoding/json/internal/jsonflags", "encoding/json/internal/jsonopts", "encoding/json/internal/jsonwire",
}

// portableFiles limits the digest of a package to the files that matter, where its others differ between systems.
var portableFiles = map[string][]string{"time": {"format.go", "format_rfc3339.go", "time.go"}}

var forwardedPackages = []forwardedPackage{
	{
		name: jsonPath, path: jsonPath, shim: "jsonv1",
		forwarders: map[string]string{jsonPath: "jsonv1"},
		sources:    append([]string{jsonPath}, standardSources...),
		hasTrial:   true,
	},
	{
		name: jsonV2Path, path: jsonV2Path, shim: "jsonv2",
		forwarders: map[string]string{jsonV2Path: "jsonv2", "encoding/json/jsontext": "jsonv2/jsontext"},
		sources:    standardSources,
		hasTrial:   true,
	},
	{
		name: "sigs.k8s.io/json", path: kubernetesFork, shim: "kubernetes",
		forwarders: map[string]string{kubernetesFork: "kubernetes"},
		sources:    []string{kubernetesFork},
		needs:      jsonPath,
	},
}

// Forwards reports whether a whole build forwards the package with this import path, if its source can be trusted.
func Forwards(importPath string) bool {
	return slices.Contains(namesOf(forwardedPackages), importPath)
}

func namesOf(packages []forwardedPackage) (names []string) {
	for _, p := range packages {
		names = append(names, p.name)
	}
	return names
}

// forwarderFolder returns the folder below shim/ with the forwarder of a package, or "".
func forwarderFolder(importPath string) string {
	folders := map[string]string{}
	for _, p := range forwardedPackages {
		maps.Copy(folders, p.forwarders)
	}
	return folders[importPath]
}

// needsDigest reports whether the link step must know the source of a package.
func needsDigest(importPath string) bool {
	return strings.HasPrefix(importPath, ownPrefix) ||
		slices.ContainsFunc(forwardedPackages, func(p forwardedPackage) bool { return slices.Contains(p.sources, importPath) })
}
