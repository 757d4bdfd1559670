//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2opt

import (
	"runtime"
	"slices"
	"strings"
)

// checkedReleases are the releases of Go whose encoding/json/v2 we have read and tested against. This package,
// hook and v2err rely on what that package does not promise: how options are stored, which flags a call sets in
// its coder, and which small calls give which errors. On any other release, the standard package runs every call.
var checkedReleases = []string{"go1.27"}

var releaseIsChecked = isChecked(runtime.Version())

// isChecked reports whether a version is a checked release or one of its patches. Drafts, such as go1.27rc1, are not.
func isChecked(version string) bool {
	return slices.ContainsFunc(checkedReleases, func(release string) bool { return strings.HasPrefix(version, release+".") })
}
