package wholebuild

import (
	"cmp"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// importConfig is the text of an importcfg file, which tells the compiler or the linker where compiled packages are.
// The linker's also has the program's build information, which "go version -m" shows.
type importConfig string

// archives are the files of compiled packages, by import path.
type archives map[string]string

func (c importConfig) archives() archives {
	all := archives{}
	for line := range strings.Lines(string(c)) {
		if entry, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "packagefile "); ok {
			importPath, file, _ := strings.Cut(entry, "=")
			all[importPath] = file
		}
	}
	return all
}

// with adds archives. Of two for one package, the tools take the later.
func (c importConfig) with(more archives) importConfig {
	for _, importPath := range slices.Sorted(maps.Keys(more)) {
		c += importConfig("packagefile " + importPath + "=" + more[importPath] + "\n")
	}
	return c
}

// The build information is a quoted string after this prefix. Its text lies between two markers of this length.
const buildInfoPrefix, buildInfoMarkerLength = "modinfo ", 16

// buildInfo returns the line that has the build information, and its text with the markers. Both are "" if there is none.
func (c importConfig) buildInfo() (line, info string) {
	for line := range strings.Lines(string(c)) {
		info, err := strconv.Unquote(strings.TrimSpace(strings.TrimPrefix(line, buildInfoPrefix)))
		if strings.HasPrefix(line, buildInfoPrefix) && err == nil && len(info) >= 2*buildInfoMarkerLength {
			return line, info
		}
	}
	return "", ""
}

// tags returns the value of the go command's flag -tags.
func (c importConfig) tags() string {
	_, info := c.buildInfo()
	_, tags, _ := strings.Cut(info, "\nbuild\t-tags=")
	tags, _, _ = strings.Cut(tags, "\n")
	return tags
}

// withEngineInfo adds this module and the names of the forwarded packages to the build information.
func (c importConfig) withEngineInfo(forwarded []string) importConfig {
	line, info := c.buildInfo()
	if line == "" {
		return c
	}
	text, marker := info[:len(info)-buildInfoMarkerLength], info[len(info)-buildInfoMarkerLength:]
	if len(forwarded) > 0 && !strings.Contains(text, "\t"+schema.Module+"\t") {
		text = strings.Replace(text, "\nbuild\t", "\n"+ownModuleLines()+"build\t", 1)
	}
	text += "build\tbriskjson=" + versionOf(ownModule()) + "\n"
	if len(forwarded) > 0 {
		text += "build\tbriskjson.forwards=" + strings.Join(forwarded, ",") + "\n"
	}
	return importConfig(strings.Replace(string(c), line, buildInfoPrefix+strconv.Quote(text+marker)+"\n", 1))
}

// ownModule returns the version of this module that the running command was built from.
func ownModule() *debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == schema.Module {
		return &info.Main
	}
	return &debug.Module{Path: schema.Module}
}

func versionOf(m *debug.Module) string { return cmp.Or(m.Version, "(devel)") }

// ownModuleLines returns [ownModule] in the form of a dependency in build information.
func ownModuleLines() string {
	m := ownModule()
	if m.Replace == nil {
		return fmt.Sprintf("dep\t%s\t%s\t%s\n", m.Path, versionOf(m), m.Sum)
	}
	return fmt.Sprintf("dep\t%s\t%s\n=>\t%s\t%s\t%s\n\n", m.Path, versionOf(m), m.Replace.Path, versionOf(m.Replace), m.Replace.Sum)
}
