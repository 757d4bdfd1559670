package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// listedModule is what "go list -m" tells of a module. Its version is empty if it is not in the build.
type listedModule struct {
	moduleVersion
	Replace *moduleVersion
}

// versionsIn returns the version of each library that the module leaves, and tells of those that were not compared.
// The version of a fork or a directory is empty.
func (m *migration) versionsIn(mod *module) (map[string]string, error) {
	versions := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(differences.Modules)) {
		if !mod.left[name] {
			continue
		}
		path := differences.Modules[name].Path
		listed, err := load.List[listedModule](m.config(""), mod.dir, "-m", "-json", path)
		if err != nil {
			return nil, err
		}
		library, used := differences.Library{Name: name}, "an unknown version of "+name
		for _, module := range listed {
			built := cmp.Or(module.Replace, &module.moduleVersion)
			if built.Path != path {
				used = strings.TrimSpace(built.Path+" "+built.Version) + " in place of " + name
			} else if built.Version != "" {
				library.Version, used = built.Version, name+" "+built.Version
			}
		}
		if versions[name] = library.Version; !library.IsCompared() {
			m.differences.add(inFile(mod.file("go.mod")), "has %s, which was not compared with briskjson; this report goes by %s, and there may be other changes",
				used, strings.Join(library.Nearest(), ", "))
		}
	}
	return versions, nil
}
