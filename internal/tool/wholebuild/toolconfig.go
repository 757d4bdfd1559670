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

// toolConfig is what [Run] tells [RunTool], through a file.
type toolConfig struct {
	// Toolexec is the user's own -toolexec, through which each tool is run in turn.
	Toolexec []string
	// CompileID and LinkID are added to the versions of the compiler and the linker, and so to their cache keys.
	CompileID, LinkID string
	// Forwarder is the source of the file that is added to encoding/json.
	Forwarder string
	// Module is the version of briskjson that the engine comes from.
	Module module
	// Archives has the compiled engine for each main package with a PGO profile, and under "" for all others.
	Archives map[string]archives
}

func (c *toolConfig) save(path string) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

func loadToolConfig(path string) (*toolConfig, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := new(toolConfig)
	return c, json.Unmarshal(text, c)
}

// archives are the files of compiled packages, by import path.
type archives map[string]string

// engineFor returns the engine for a main package, or for the test of one.
func (c *toolConfig) engineFor(importPath string) archives {
	importPath, _, _ = strings.Cut(importPath, " ")
	for _, path := range []string{importPath, strings.TrimSuffix(importPath, ".test")} {
		if own := c.Archives[path]; own != nil {
			return own
		}
	}
	return c.Archives[""]
}

// addTo returns the text of an importcfg file with those of the archives added that it lacks.
func (a archives) addTo(config string) string {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if entry := "\npackagefile " + path + "="; !strings.Contains("\n"+config, entry) {
			config += entry[1:] + a[path] + "\n"
		}
	}
	return config
}

func (m module) version() string { return cmp.Or(m.Version, "(devel)") }

// lines returns the module in the form of a dependency in a binary's build information.
func (m module) lines() string {
	if m.Replace == nil {
		return fmt.Sprintf("dep\t%s\t%s\t%s\n", m.Path, m.version(), m.Sum)
	}
	return fmt.Sprintf("dep\t%s\t%s\n=>\t%s\t%s\t%s\n\n", m.Path, m.version(), m.Replace.Path, m.Replace.version(), m.Replace.Sum)
}
