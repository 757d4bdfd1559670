package wholebuild

import (
	_ "embed" // for tested.txt
	"fmt"
	"slices"
	"strings"
)

//go:embed tested.txt
var tested string

func isTested(name, digest string) bool { return strings.Contains(tested, "\n"+name+" "+digest+" ") }

// IsTested reports whether this module has been tested with the source of a package that it [Forwards]. The function
// files returns the paths of the Go files of any package in the program, and none for other packages.
func IsTested(name string, files func(importPath string) []string) (bool, error) {
	at := slices.Index(namesOf(forwardedPackages), name)
	if at < 0 {
		return false, nil
	}
	digest, err := forwardedPackages[at].digestOfFiles(files)
	return isTested(name, digest), err
}

// HasTrial reports whether a package's own tests can make a whole build forward it, if [IsTested] is false.
// That depends on the toolchain's version, such as "go1.26.8", and on whether the program has encoding/json/v2.
func HasTrial(name, version string, hasV2 bool) bool {
	at := slices.Index(namesOf(forwardedPackages), name)
	return at >= 0 && forwardedPackages[at].hasTrial && goVersion(version).isSupported() && !goVersion(version).isDraft(hasV2)
}

// trustedPackages returns the forwarded packages of a program that may get the engine. It tells the user of the others.
func (t *tool) trustedPackages(program archives) (trusted []forwardedPackage, isAnyLeft bool, err error) {
	for _, p := range forwardedPackages {
		if program[p.path] == "" {
			continue
		}
		reason, err := t.objection(p, program, trusted)
		switch {
		case err != nil:
			return nil, false, err
		case reason == "":
			trusted = append(trusted, p)
			continue
		case t.Trial != nil && t.Trial.Name == p.name:
			return nil, false, fmt.Errorf("%s: %s", p.name, reason)
		}
		isAnyLeft = true
		if err := leaveAsItIs(t.streams.Err, p.name, reason); err != nil {
			return nil, false, err
		}
	}
	return trusted, isAnyLeft, nil
}

// objection returns why a package must be left as it is, or "" if it may be forwarded.
func (t *tool) objection(p forwardedPackage, program archives, trusted []forwardedPackage) (string, error) {
	var patchFailure string
	digest, err := p.digest(func(importPath string) (string, error) {
		if program[importPath] == "" {
			return "", nil
		}
		r, err := readRecord(program[importPath])
		if _, isPatched := p.forwarders[importPath]; isPatched {
			patchFailure += r.PatchFailure
		}
		return r.Digest, err
	})
	untested := fmt.Sprintf("this briskjson has not been tested with its source (digest %s)", digest)
	switch {
	case err != nil:
		return "", err
	case t.isDraft(program[jsonV2Path] != ""):
		return "Go 1.26's draft of encoding/json/v2 is not supported", nil
	case p.needs != "" && !slices.Contains(namesOf(trusted), p.needs):
		return "it depends on " + p.needs, nil
	case patchFailure != "" && isRequired():
		return untested + ", and cannot patch that:" + patchFailure, nil
	case patchFailure != "":
		return untested + ", and cannot patch that", nil
	case t.Trial != nil && t.Trial.Name == p.name && t.Trial.Digest != digest:
		return "the tests would run on another source than the program has, as under an overlay", nil
	case isTested(p.name, digest), t.Trial != nil:
		return "", nil
	case !p.hasTrial:
		return untested + "; a newer briskjson may have been", nil
	}
	objection, err := t.try(p, digest)
	if objection != "" {
		return untested + ", and " + objection, nil
	}
	return "", err
}
