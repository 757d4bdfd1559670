package migrate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

const (
	// minimumGo is the go line of this module, below which no importer's may be.
	minimumGo = "1.26.0"
	// unversioned is the version that the go command gives a module known only by a replacement.
	unversioned = "v0.0.0-00010101000000-000000000000"
)

var toolLine = regexp.MustCompile(`(?m)^\s*(tool\s+)?"?(github\.com/(?:mailru/easyjson/easyjson|pquerna/ffjson))"?\s*(//.*)?$`)

// hasOldTool reports whether a go.mod has the tool line of a generator that is to be left.
func (m *migration) hasOldTool(goMod []byte) bool {
	return slices.ContainsFunc(toolLine.FindAllSubmatch(goMod, -1), func(match [][]byte) bool { return m.leaves(libraryOf(string(match[2]))) })
}

type moduleVersion struct{ Path, Version string }

// manifest is a go.mod or a go.work.
type manifest struct {
	Go            string
	Module        moduleVersion
	Require, Tool []moduleVersion
	Replace       []struct{ Old moduleVersion }
	GoDebug       []struct{ Key string }
}

// readManifest reads a file of the kind "mod" or "work".
func readManifest(kind, path string) (f manifest, err error) {
	out, err := load.Config{}.Run(filepath.Dir(path), kind, "edit", "-json", path)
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

func (f manifest) isTooOld() bool { return version.Compare("go"+f.Go, "go"+minimumGo) < 0 }

// raisingFlags returns the edits that raise the go line. That would also change the defaults of GODEBUG,
// such as those for TLS and RSA, so they are fixed as they are.
func (f manifest) raisingFlags() (flags []string, step string) {
	flags, step = []string{"-go=" + minimumGo}, "raise go to "+minimumGo+", which briskjson needs"
	if slices.ContainsFunc(f.GoDebug, func(setting struct{ Key string }) bool { return setting.Key == "default" }) {
		return flags, step
	}
	const oldest = "go1.20" // all before it have its defaults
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
	// suppliesUs says that this module is one of its own.
	suppliesUs bool
}

func workspaceOf(mod *module) (w workspace, err error) {
	out, err := load.Config{}.Run(mod.dir, "env", "GOWORK")
	if w.path = strings.TrimSpace(string(out)); err != nil || w.path == "" || w.path == "off" {
		return workspace{}, err
	}
	if w.manifest, err = readManifest("work", w.path); err != nil {
		return w, err
	}
	mains, err := load.List[moduleVersion](load.Config{}, mod.dir, "-m", "-json")
	w.suppliesUs = has(mains, schema.Module)
	return w, err
}

// require makes this module available to mod, in go.mod, go.sum and go.work.
func (m *migration) require(mod *module) error {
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
	switch v := cmp.Or(file.replacedVersion(), work.replacedVersion(), m.origin.Version); {
	case has(file.Require, schema.Module) || file.Module.Path == schema.Module:
	case work.suppliesUs:
		m.notes.add(inFile(work.path), "supplies briskjson, so go.mod does not require it; go mod tidy ignores workspaces, and will look for a release")
	case v != "":
		edit("require "+schema.Module+" "+v, "-require="+schema.Module+"@"+v)
	case m.origin.Dir != "":
		edit("require "+schema.Module+", replaced by this command's source in "+m.origin.Dir,
			"-require="+schema.Module+"@"+unversioned, "-replace="+schema.Module+"="+m.origin.Dir)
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
	if file.isTooOld() {
		flags, step := file.raisingFlags()
		edit(step, flags...)
		m.notes.add(inFile(path), "a newer go line turns on more of the vet checks that go test runs; go vet ./... shows what they find")
		if version.Compare("go"+file.Go, "go1.22") < 0 {
			m.notes.add(inFile(path), "from go 1.22, each turn of a loop has its own variables")
		}
	}
	if work.path != "" && work.isTooOld() {
		flags, step := work.raisingFlags()
		m.steps.add(inFile(work.path), "%s", step)
		out, err := load.Config{}.Run(mod.dir, slices.Concat([]string{"work", "edit"}, flags, []string{"-print", work.path})...)
		if err != nil {
			return err
		}
		m.keep(work.path, out)
	}
	next := "go mod tidy"
	if exists(mod.file("vendor/modules.txt")) {
		next += " and go mod vendor"
	} else if work.path != "" && exists(filepath.Join(filepath.Dir(work.path), "vendor", "modules.txt")) {
		next += " and go work vendor"
	}
	m.notes.add(token.Position{}, "afterwards, run %s", next)
	return m.editModule(mod, edits, work)
}

// editModule has the go command edit and complete copies of go.mod and go.sum.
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
	config := load.Config{Overlay: m.overlay, Env: []string{"GOWORK=off"}, Flags: []string{"-mod=mod", "-modfile=" + modfile}}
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
	if !work.suppliesUs && work.replacedVersion() == "" {
		listed, err := load.List[listedPackage](config, mod.dir, append([]string{"-test", "-json=ImportPath,Error"}, patterns...)...)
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
			m.keep(mod.file(name), text)
		}
	}
	return nil
}

// keep stores what the go command made of a file, with the line endings that the file had.
func (m *migration) keep(path string, text []byte) {
	old, _ := os.ReadFile(path) // go.sum may be new
	if text = withEndingsOf(old, load.Normalise(text)); !bytes.Equal(text, old) {
		m.overlay[path] = text
	}
}
