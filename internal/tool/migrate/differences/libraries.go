package differences

import (
	"fmt"
	"slices"
)

// The libraries, by the names that "briskjson migrate -from" takes.
const (
	EasyJSON  = "easyjson"
	FFJSON    = "ffjson"
	Goccy     = "goccy"
	Jsoniter  = "jsoniter"
	Segmentio = "segmentio"
	Sonic     = "sonic"
)

// A Module is the Go module that holds a library.
type Module struct {
	Path string
	// Compared are the versions that the tests have compared with briskjson, the oldest first.
	Compared []string
}

// Modules is indexed by the name of the library. The differences of the two generators are not in
// this package, since package migrate reads them from the generated code.
var Modules = map[string]Module{
	EasyJSON:  {"github.com/mailru/easyjson", []string{"v0.7.7", "v0.9.2"}},
	FFJSON:    {"github.com/pquerna/ffjson", []string{"v0.0.0-20190930134022-aa0246cd15f7"}},
	Goccy:     {"github.com/goccy/go-json", []string{"v0.10.2", "v0.10.3", "v0.10.5", "v0.10.6", "v0.11.2", "v0.12.0"}},
	Jsoniter:  {"github.com/json-iterator/go", []string{"v1.1.9", "v1.1.10", "v1.1.11", "v1.1.12"}},
	Segmentio: {"github.com/segmentio/encoding", []string{"v0.3.6", "v0.4.1", "v0.5.3", "v0.5.4"}},
	Sonic:     {"github.com/bytedance/sonic", []string{"v1.15.0", "v1.15.5"}},
}

// Config is a ready-made configuration of jsoniter or sonic.
type Config uint8

// The configurations. Default is also that of a library's own functions.
const (
	Default Config = iota
	Compatible
	Fastest
)

// A Library is one version and configuration of a library, as a call uses it.
type Library struct {
	Name, Version string
	Config        Config
}

// IsCompared reports whether this very version was compared.
func (l Library) IsCompared() bool { return slices.Contains(Modules[l.Name].Compared, l.Version) }

// Nearest returns the version itself if it was compared, and otherwise the compared ones on either side of it.
// If it is no version at all, as for a fork, it returns them all.
func (l Library) Nearest() []string {
	compared := Modules[l.Name].Compared
	switch {
	case l.IsCompared():
		return []string{l.Version}
	case numbersOf(l.Version) == nil:
		return compared
	}
	// A pseudo-version has the numbers of the release that follows it.
	next, _ := slices.BinarySearchFunc(compared, l.Version, compareVersions)
	return compared[max(next-1, 0):min(next+1, len(compared))]
}

// numbersOf returns the three numbers of a version such as v1.2.3, or nil.
func numbersOf(version string) []int {
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "v%d.%d.%d", &major, &minor, &patch); err != nil {
		return nil
	}
	return []int{major, minor, patch}
}

func compareVersions(a, b string) int { return slices.Compare(numbersOf(a), numbersOf(b)) }

// versions are a range of releases of a library, in some of its configurations. An empty field sets no limit.
// The tables write them as in sonic.from("v1.15.0").with(Fastest). Both ends of the range are included.
type versions struct {
	library, first, last string
	configs              []Config
}

var (
	goccy     = versions{library: Goccy}
	jsoniter  = versions{library: Jsoniter}
	segmentio = versions{library: Segmentio}
	sonic     = versions{library: Sonic}
)

func (v versions) from(version string) versions {
	v.first = version
	return v
}

func (v versions) upTo(version string) versions {
	v.last = version
	return v
}

func (v versions) with(configs ...Config) versions {
	v.configs = configs
	return v
}

func (v versions) include(l Library) bool {
	return v.library == l.Name && (v.configs == nil || slices.Contains(v.configs, l.Config)) &&
		compareVersions(v.first, l.Version) <= 0 && (v.last == "" || compareVersions(l.Version, v.last) <= 0)
}
