package migrate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

const (
	// minimumGo is the go line of this module, and so the lowest that a module which imports it may have.
	minimumGo = "1.26.0"
	// unversioned is the version that the go command gives a module known only by a replacement.
	unversioned = "v0.0.0-00010101000000-000000000000"
)

// toolLine matches a line of go.mod that names one package or module without a version, as a tool line does.
var toolLine = regexp.MustCompile(`(?m)^\s*(tool\s+)?"?(github\.com/[\w/]+)"?\s*(//.*)?$`)

// hasOldTool reports whether a go.mod has the tool line of a generator that the project is leaving.
// It reads the text itself, so that the go command never runs for a module that needs no change.
func (m *migration) hasOldTool(goMod []byte) bool {
	return slices.ContainsFunc(toolLine.FindAllStringSubmatch(string(goMod), -1), func(match []string) bool {
		return slices.ContainsFunc(m.From, func(library string) bool { return generators[library] == match[2] })
	})
}

type moduleVersion struct{ Path, Version string }

// A manifest is a go.mod or a go.work, as "go mod edit -json" prints it.
type manifest struct {
	Go            string
	Module        moduleVersion
	Require, Tool []moduleVersion
	Replace       []struct{ Old moduleVersion }
	GoDebug       []struct{ Key string }
}

// readManifest reads a file of the kind "mod" or "work".
func readManifest(kind, path string) (f manifest, err error) {
	out, err := gocmd.Config{}.Run(filepath.Dir(path), kind, "edit", "-json", path)
	if err != nil {
		return f, err
	}
	return f, json.Unmarshal(out, &f)
}

func has(list []moduleVersion, path string) bool {
	return slices.ContainsFunc(list, func(v moduleVersion) bool { return v.Path == path })
}

// replacedVersion returns a version of this module that the file replaces, or "".
func (f manifest) replacedVersion() string {
	for _, r := range f.Replace {
		if r.Old.Path == schema.Module {
			return cmp.Or(r.Old.Version, unversioned)
		}
	}
	return ""
}

// isBefore reports whether the go line is older than a release such as "go1.22".
func (f manifest) isBefore(release string) bool { return version.Compare("go"+f.Go, release) < 0 }

// raiseGoFlags returns the flags of "go mod edit" that raise the go line, and a line for the report.
// A newer go line would also change the defaults of GODEBUG, such as those for TLS and RSA, so the flags pin the old defaults.
func (f manifest) raiseGoFlags() (flags []string, step string) {
	flags, step = []string{"-go=" + minimumGo}, "raise go to "+minimumGo+", which briskjson needs"
	if slices.ContainsFunc(f.GoDebug, func(setting struct{ Key string }) bool { return setting.Key == "default" }) {
		return flags, step
	}
	const oldest = "go1.20" // earlier releases have the same defaults
	old := version.Lang("go" + f.Go)
	if version.Compare(old, oldest) < 0 {
		old = oldest
	}
	if old == version.Lang("go"+minimumGo) {
		return flags, step
	}
	return append(flags, "-godebug=default="+old), step + ", and keep the GODEBUG defaults of " + old + " by a godebug line"
}

// workspace is the go.work that a module is built in. Without one its path is "".
type workspace struct {
	manifest
	path string
	// usesBriskjson says that a use line names a checkout of this module.
	usesBriskjson bool
}

func workspaceOf(mod *module) (w workspace, err error) {
	out, err := gocmd.Config{}.Run(mod.dir, "env", "GOWORK")
	w.path = strings.TrimSpace(string(out))
	if err != nil || w.path == "" || w.path == "off" {
		return workspace{}, err
	}
	if w.manifest, err = readManifest("work", w.path); err != nil {
		return w, err
	}
	mains, err := gocmd.List[moduleVersion](gocmd.Config{}, mod.dir, "-m", "-json")
	w.usesBriskjson = has(mains, schema.Module)
	return w, err
}

// updateGoMod makes this module available to mod, in go.mod, go.sum and go.work.
func (m *migration) updateGoMod(mod *module) error {
	path := mod.file("go.mod")
	file, err := readManifest("mod", path)
	if err != nil {
		return err
	}
	work, err := workspaceOf(mod)
	if err != nil {
		return err
	}
	var edits []string
	edit := func(step string, flags ...string) {
		edits = append(edits, flags...)
		m.steps.add(inFile(path), "%s", step)
	}
	switch v := cmp.Or(file.replacedVersion(), work.replacedVersion(), m.Origin.Version); {
	case has(file.Require, schema.Module) || file.Module.Path == schema.Module:
	case work.usesBriskjson:
		m.notes.add(inFile(work.path), "supplies briskjson, so go.mod does not require it; go mod tidy ignores workspaces, and will look for a release")
	case v != "":
		edit("require "+schema.Module+" "+v, "-require="+schema.Module+"@"+v)
	case m.Origin.Dir != "":
		edit("require "+schema.Module+", replaced by this command's source in "+m.Origin.Dir,
			"-require="+schema.Module+"@"+unversioned, "-replace="+schema.Module+"="+m.Origin.Dir)
	default:
		edit("require the latest " + schema.Module) // which the go command finds for the new imports
	}
	for tool, command := range generators {
		if has(file.Tool, command) && m.leaves(tool) {
			edit("drop tool "+command, "-droptool="+command)
			mod.needsTool = true
		}
	}
	if mod.needsTool && !has(file.Tool, ourCommand) {
		edit("add tool "+ourCommand, "-tool="+ourCommand)
	}
	if file.isBefore("go" + minimumGo) {
		flags, step := file.raiseGoFlags()
		edit(step, flags...)
		m.notes.add(inFile(path), "a newer go line turns on more of the vet checks that go test runs; go vet ./... shows what they find")
		if file.isBefore("go1.22") {
			m.notes.add(inFile(path), "from go 1.22, each turn of a loop has its own variables")
		}
	}
	if work.path != "" && work.isBefore("go"+minimumGo) {
		flags, step := work.raiseGoFlags()
		m.steps.add(inFile(work.path), "%s", step)
		out, err := gocmd.Config{}.Run(mod.dir, slices.Concat([]string{"work", "edit"}, flags, []string{"-print", work.path})...)
		if err != nil {
			return err
		}
		m.overlayManifest(work.path, out)
	}
	next := "go mod tidy"
	if exists(mod.file("vendor/modules.txt")) {
		next += " and go mod vendor"
	} else if work.path != "" && exists(filepath.Join(filepath.Dir(work.path), "vendor", "modules.txt")) {
		next += " and go work vendor"
	}
	m.notes.add(nowhere, "afterwards, run %s", next)
	return m.editModule(mod, edits, work)
}

// editModule has the go command edit and complete temporary copies of go.mod and go.sum, and puts them in the overlay.
func (m *migration) editModule(mod *module, edits []string, work workspace) error {
	scratch, err := os.MkdirTemp("", "briskjson")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	names := []string{"go.mod", "go.sum"}
	for _, name := range names {
		text, err := os.ReadFile(mod.file(name))
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, name), text, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	modfile := filepath.Join(scratch, "go.mod")
	config := gocmd.Config{Overlay: m.overlay, Env: []string{"GOWORK=off"}, Flags: []string{"-mod=mod", "-modfile=" + modfile}}
	if len(edits) > 0 {
		if _, err := config.Run(mod.dir, slices.Concat([]string{"mod", "edit"}, edits, []string{modfile})...); err != nil {
			return err
		}
	}
	// Listing adds the sums and indirect requirements that the new go.mod calls for. Outside
	// its workspace, though, a module's packages would send the go command looking for the others.
	patterns := []string{schema.Module + "/json"}
	if work.path == "" {
		patterns = append(patterns, "./...")
	}
	if !work.usesBriskjson && work.replacedVersion() == "" {
		listed, err := gocmd.List[listedPackage](config, mod.dir, append([]string{"-test", "-json=ImportPath,Error"}, patterns...)...)
		for _, pkg := range listed {
			if pkg.ImportPath == patterns[0] && pkg.Error != nil {
				err = errors.New(pkg.Error.Err)
			}
		}
		if err != nil {
			return fmt.Errorf("%w\ncannot add %s to the build; require or replace it in go.mod, and try again", err, schema.Module)
		}
	}
	for _, name := range names {
		if text, err := os.ReadFile(filepath.Join(scratch, name)); err == nil {
			m.overlayManifest(mod.file(name), text)
		}
	}
	return nil
}

// overlayManifest stores what the go command made of a file, with the line endings that the file had.
func (m *migration) overlayManifest(path string, text []byte) {
	old, _ := os.ReadFile(path) // go.sum may be new
	text = withEndingsOf(old, load.Normalize(text))
	if !bytes.Equal(text, old) {
		m.overlay[path] = text
	}
}
