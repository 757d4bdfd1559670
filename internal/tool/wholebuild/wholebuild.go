// Package wholebuild runs the go command so that encoding/json itself uses this module's engine.
//
// It gives that command a -toolexec, which is this program again. That compiles a changed copy of
// encoding/json, has each main package import package shim, and gives the linker that package with
// its dependencies, which go list has compiled beforehand. The tools then report other versions, so
// the build cache keeps these results apart from those of a plain build.
package wholebuild

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

const (
	shimPath = schema.Module + "/internal/tool/wholebuild/shim"
	jsonPath = "encoding/json"
)

// Streams are the standard input, output and error of a command.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Run runs the go command with args, which start with one of the [Verbs], and returns its exit code.
// An error means that it has not been run.
func Run(args []string, streams Streams) (int, error) {
	scratch, err := os.MkdirTemp("", "briskjson")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	b := build{invocation: parse(args), planPath: filepath.Join(scratch, "plan.json")}
	// The go command would end with the same signals, and nothing would remove the scratch.
	relay := catchSignals()
	defer relay.stop()
	for _, step := range []func() error{b.readEnvironment, b.checkRequest, b.findEngine, b.compileEngine} {
		if err := step(); err != nil {
			return 0, err
		}
	}
	first := []string{"go", b.verb}
	if dir := b.value("C"); dir != "" {
		first = append(first, "-C", dir)
	}
	return relay.run(slices.Concat(first, []string{b.toolexec}, b.rest), streams)
}

// build is the preparation of one command.
type build struct {
	invocation
	goVersion string
	// engine has package shim last, after all that it needs.
	engine []listed

	plan               plan
	planPath, toolexec string
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Name, Dir, Export, BuildID string
	GoFiles, TestGoFiles, Imports          []string
	Module                                 *module
	Error                                  *struct{ Err string }
}

type module struct {
	Path, Version, Sum string
	Replace            *module
}

func (b *build) list(fields string, args ...string) ([]listed, error) {
	return gocmd.List[listed](gocmd.Config{Flags: b.listFlags()}, b.value("C"), append([]string{"-json=Error,ImportPath," + fields}, args...)...)
}

func (b *build) readEnvironment() error {
	out, err := gocmd.Config{}.Run(b.value("C"), "env", "-json", "GOVERSION", "GOFLAGS")
	if err != nil {
		return err
	}
	var env struct{ GOVERSION, GOFLAGS string }
	if err := json.Unmarshal(out, &env); err != nil {
		return fmt.Errorf("reading the output of go env: %w", err)
	}
	b.goVersion = env.GOVERSION
	if err := b.addDefaults(env.GOFLAGS); err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	if b.plan.Toolexec, err = splitQuoted(b.value("toolexec")); err != nil {
		return fmt.Errorf("-toolexec: %w", err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	wrapper, err := joinQuoted(self, ToolArgument, b.planPath)
	b.toolexec = "-toolexec=" + wrapper
	return err
}

// refusal is the error for what only a plain go command can do.
func (b *build) refusal(format string, args ...any) error {
	return fmt.Errorf("%s; a plain go %s still works, without the speed-up", fmt.Sprintf(format, args...), b.verb)
}

func (b *build) checkRequest() error {
	switch mode := b.value("buildmode"); {
	case slices.Contains([]string{"archive", "plugin", "shared"}, mode):
		return b.refusal("-buildmode=%s makes no whole program", mode)
	case b.value("linkshared") == "true":
		return b.refusal("-linkshared takes encoding/json from a library")
	case cmp.Or(b.value("compiler"), "gc") != "gc":
		return b.refusal("only the gc compiler is supported")
	}
	for _, pattern := range b.packages {
		if strings.Contains(pattern, "@") && !strings.HasPrefix(pattern, ".") && !filepath.IsAbs(pattern) {
			return b.refusal("%s would be built without your go.mod, which says what briskjson to use; add it there with go get, and leave out the version", pattern)
		}
	}
	return nil
}

func (b *build) findEngine() (err error) {
	if b.engine, err = b.list("Dir,GoFiles,Imports,Module", "-deps", shimPath); err != nil {
		return err
	}
	own := b.engine[len(b.engine)-1]
	if own.Error != nil {
		return fmt.Errorf("this module does not have briskjson's engine for whole builds; run go get -tool %s/cmd/briskjson, "+
			"and then go mod vendor if you vendor\nthe go command said: %s", schema.Module, strings.SplitN(own.Error.Err, "\n", 2)[0])
	}
	if err := b.checkToolchain(own.Dir); err != nil {
		return err
	}
	forwarder, err := os.ReadFile(filepath.Join(own.Dir, "forward.go.txt"))
	b.plan.Forwarder, b.plan.Module = string(forwarder), *own.Module

	// A main package records a fingerprint of package shim, which depends on what that imports.
	digest := sha256.New()
	fmt.Fprintln(digest, toolRevision, b.plan.Forwarder)
	for _, p := range b.engine {
		if p.Module != nil {
			fmt.Fprintln(digest, p.ImportPath, p.Imports)
		}
	}
	b.plan.CompileID = fmt.Sprintf("%.16x", digest.Sum(nil))
	return errors.Join(err, b.plan.save(b.planPath))
}

// compileEngine has go list compile the engine, and do so again for each profile that guides the optimisation of a program.
func (b *build) compileEngine() error {
	targets, err := b.list("Name,Dir,TestGoFiles", append([]string{"-find", "--"}, b.packages...)...)
	if err != nil {
		targets = nil // the go command will say what is wrong
	}
	b.plan.Archives = map[string]archives{}
	digest := sha256.New()
	if b.plan.Archives[""], err = b.export(digest, ""); err != nil {
		return err
	}
	for _, p := range targets {
		if b.verb == "test" && len(p.TestGoFiles) > 0 && b.plan.Archives[""][p.ImportPath] != "" {
			return b.refusal("the tests of %s change that package, and the engine itself is built from it", p.ImportPath)
		}
		profile := filepath.Join(p.Dir, "default.pgo")
		if _, err := os.Stat(profile); err != nil || p.Name != "main" || cmp.Or(b.value("pgo"), "auto") != "auto" {
			continue
		}
		if b.plan.Archives[p.ImportPath], err = b.export(io.Discard, profile); err != nil {
			return err
		}
	}
	fmt.Fprintln(digest, b.plan.Module.lines())
	b.plan.LinkID = fmt.Sprintf("%.16x", digest.Sum(nil))
	return b.plan.save(b.planPath)
}

// export returns the compiled packages of the engine, and writes their identities to digest. Profile may be empty.
func (b *build) export(digest io.Writer, profile string) (archives, error) {
	profile = cmp.Or(profile, b.value("pgo"), "auto")
	flags := []string{b.toolexec, "-pgo=" + profile}
	if profile != "auto" && profile != "off" {
		// Only a build prepares the profile. Until one has, go list compiles without it.
		if _, err := (gocmd.Config{}).Run(b.value("C"), slices.Concat([]string{"build"}, b.listFlags(), flags, []string{shimPath})...); err != nil {
			return nil, err
		}
	}
	packages, err := b.list("Export,BuildID", append(flags, "-deps", "-export", shimPath)...)
	all := archives{}
	for _, p := range packages {
		if p.Error != nil {
			return nil, errors.New(p.Error.Err)
		}
		if p.Export != "" { // package unsafe has none
			all[p.ImportPath] = p.Export
			fmt.Fprintln(digest, p.BuildID)
		}
	}
	return all, err
}
