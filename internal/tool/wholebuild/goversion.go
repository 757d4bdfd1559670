package wholebuild

import (
	"go/version"
	"slices"
	"strings"
)

// supportedReleases are the releases of Go for which the engine has been written.
var supportedReleases = []string{"go1.26", "go1.27"}

// goVersion is what "go env GOVERSION" prints, such as "go1.26.8" or "go1.26.8 X:jsonv2".
type goVersion string

// release returns the version without its patch number, such as "go1.26".
func (v goVersion) release() string {
	number, _, _ := strings.Cut(string(v), " ")
	return version.Lang(number)
}

func (v goVersion) isDevelopment() bool { return strings.Contains(string(v), "devel") }

func (v goVersion) isSupported() bool {
	return slices.Contains(supportedReleases, v.release()) && !v.isDevelopment()
}

// isDraft reports whether a program is built on Go 1.26's draft of encoding/json/v2, given whether it has that package.
func (v goVersion) isDraft(hasV2 bool) bool { return hasV2 && v.release() == "go1.26" }
