package wholebuild

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// plan is what each run of a tool needs to know. It is passed as a file.
type plan struct {
	// Toolexec is the user's own, which runs each tool in turn.
	Toolexec []string
	// CompileID and LinkID are added to the versions of those tools, and so to the keys of their results.
	CompileID, LinkID string
	Forwarder         string
	Module            module
	// Archives has the engine for the main packages that need one of their own, and under "" for all others.
	Archives map[string]archives
}

func (p *plan) save(path string) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

func loadPlan(path string) (*plan, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p := new(plan)
	return p, json.Unmarshal(text, p)
}

// archives are the files of compiled packages, by import path.
type archives map[string]string

// engineFor returns the engine for a main package, or for the test of one.
func (p *plan) engineFor(importPath string) archives {
	importPath, _, _ = strings.Cut(importPath, " ")
	for _, path := range []string{importPath, strings.TrimSuffix(importPath, ".test")} {
		if own := p.Archives[path]; own != nil {
			return own
		}
	}
	return p.Archives[""]
}

// addTo returns an import configuration with those packages that it lacks.
func (a archives) addTo(config string) string {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if entry := "\npackagefile " + path + "="; !strings.Contains("\n"+config, entry) {
			config += entry[1:] + a[path] + "\n"
		}
	}
	return config
}

func (m module) version() string { return cmp.Or(m.Version, "(devel)") }

// lines returns the module as a dependency in a binary's build information.
func (m module) lines() string {
	if m.Replace == nil {
		return fmt.Sprintf("dep\t%s\t%s\t%s\n", m.Path, m.version(), m.Sum)
	}
	return fmt.Sprintf("dep\t%s\t%s\n=>\t%s\t%s\t%s\n\n", m.Path, m.version(), m.Replace.Path, m.Replace.version(), m.Replace.Sum)
}
