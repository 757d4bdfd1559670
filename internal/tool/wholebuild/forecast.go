package wholebuild

import "slices"

// HasTrial reports whether a package's own tests can make a whole build forward it, if [IsTested] is false.
// That depends on the toolchain's version, such as "go1.26.8", and on whether the program has encoding/json/v2.
func HasTrial(name, goVersion string, hasV2 bool) bool {
	t := &tool{goVersion: goVersion}
	isDraft := hasV2 && t.release() == "go1.26"
	return t.isSupported() && !isDraft &&
		slices.ContainsFunc(forwardedPackages, func(p forwardedPackage) bool { return p.name == name && p.hasTrial })
}
