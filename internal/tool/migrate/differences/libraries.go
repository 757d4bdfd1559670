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

// A Module is the one that holds a library.
type Module struct {
	Path string
	// Compared are the versions that were run beside this library, the oldest first.
	Compared []string
}

// Modules are by the name of their library. The differences of the two generators are not in
// this package, since they show in the code that those have written.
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

// A Library is one as a call uses it.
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

func numbersOf(version string) []int {
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "v%d.%d.%d", &major, &minor, &patch); err != nil {
		return nil
	}
	return []int{major, minor, patch}
}

func compareVersions(a, b string) int { return slices.Compare(numbersOf(a), numbersOf(b)) }

// A scope is some versions and configurations of a library. What is left empty does not narrow it.
type scope struct {
	library, first, last string
	configs              []Config
}

var (
	goccy     = scope{library: Goccy}
	jsoniter  = scope{library: Jsoniter}
	segmentio = scope{library: Segmentio}
	sonic     = scope{library: Sonic}
)

func (s scope) from(version string) scope {
	s.first = version
	return s
}

func (s scope) upTo(version string) scope {
	s.last = version
	return s
}

func (s scope) with(configs ...Config) scope {
	s.configs = configs
	return s
}

func (s scope) has(l Library) bool {
	return s.library == l.Name && (s.configs == nil || slices.Contains(s.configs, l.Config)) &&
		compareVersions(s.first, l.Version) <= 0 && (s.last == "" || compareVersions(l.Version, s.last) <= 0)
}
