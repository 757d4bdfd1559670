// Package wholebuild runs the go command so that encoding/json itself uses this module's engine.
//
// [Run] first has "go list" compile the engine, which is package shim and its dependencies. It then runs the
// go command with -toolexec set to this same program, so that [RunTool] sees each run of the compiler and the linker.
// RunTool gives the compiler a patched copy of encoding/json, adds an import of package shim to each main package,
// and gives the linker the compiled engine. It also changes the versions that both tools report, so that
// the build cache keeps their results apart from those of a plain build.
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
// An error means that the go command has not been run.
func Run(args []string, streams Streams) (int, error) {
	tempDir, err := os.MkdirTemp("", "briskjson")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(tempDir) }()

	b := build{invocation: parse(args), configPath: filepath.Join(tempDir, "config.json")}
	// If a signal ended this process, nothing would remove the temporary directory.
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

// build holds what is found out and prepared before the go command runs.
type build struct {
	invocation
	goVersion string
	// engine has the dependencies of package shim, and last that package itself.
	engine []listedPackage

	config               toolConfig
	configPath, toolexec string
}

// listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Name, Dir, Export, BuildID string
	GoFiles, TestGoFiles, Imports          []string
	Module                                 *module
	Error                                  *struct{ Err string }
}

type module struct {
	Path, Version, Sum string
	Replace            *module
}

func (b *build) list(fields string, args ...string) ([]listedPackage, error) {
	return gocmd.List[listedPackage](gocmd.Config{Flags: b.listFlags()}, b.value("C"), append([]string{"-json=Error,ImportPath," + fields}, args...)...)
}

// readEnvironment reads the go command's version and GOFLAGS, and builds our -toolexec flag.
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
	if b.config.Toolexec, err = splitQuoted(b.value("toolexec")); err != nil {
		return fmt.Errorf("-toolexec: %w", err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	wrapper, err := joinQuoted(self, ToolArgument, b.configPath)
	b.toolexec = "-toolexec=" + wrapper
	return err
}

// unsupported returns the error for a request that only a plain go command can serve.
func (b *build) unsupported(format string, args ...any) error {
	return fmt.Errorf("%s; a plain go %s still works, without the speed-up", fmt.Sprintf(format, args...), b.verb)
}

// checkRequest refuses the flags and packages with which a whole build cannot work.
func (b *build) checkRequest() error {
	switch mode := b.value("buildmode"); {
	case slices.Contains([]string{"archive", "plugin", "shared"}, mode):
		return b.unsupported("-buildmode=%s makes no whole program", mode)
	case b.value("linkshared") == "true":
		return b.unsupported("-linkshared takes encoding/json from a library")
	case cmp.Or(b.value("compiler"), "gc") != "gc":
		return b.unsupported("only the gc compiler is supported")
	}
	for _, pattern := range b.packages {
		if strings.Contains(pattern, "@") && !strings.HasPrefix(pattern, ".") && !filepath.IsAbs(pattern) {
			return b.unsupported("%s would be built without your go.mod, which says what briskjson to use; add it there with go get, and leave out the version", pattern)
		}
	}
	return nil
}

// findEngine lists the engine in the version that the user's module requires, and checks that it fits the toolchain.
func (b *build) findEngine() (err error) {
	if b.engine, err = b.list("Dir,GoFiles,Imports,Module", "-deps", shimPath); err != nil {
		return err
	}
	shim := b.engine[len(b.engine)-1]
	if shim.Error != nil {
		return fmt.Errorf("this module does not have briskjson's engine for whole builds; run go get -tool %s/cmd/briskjson, "+
			"and then go mod vendor if you vendor\nthe go command said: %s", schema.Module, strings.SplitN(shim.Error.Err, "\n", 2)[0])
	}
	if err := b.checkToolchain(shim.Dir); err != nil {
		return err
	}
	forwarder, err := os.ReadFile(filepath.Join(shim.Dir, "forward.go.txt"))
	b.config.Forwarder, b.config.Module = string(forwarder), *shim.Module

	// A compiled main package records a fingerprint of package shim, which depends on the engine's imports.
	// Those must therefore be part of the compiler's cache key.
	digest := sha256.New()
	fmt.Fprintln(digest, toolRevision, b.config.Forwarder)
	for _, p := range b.engine {
		if p.Module != nil {
			fmt.Fprintln(digest, p.ImportPath, p.Imports)
		}
	}
	b.config.CompileID = fmt.Sprintf("%.16x", digest.Sum(nil))
	return errors.Join(err, b.config.save(b.configPath))
}

// compileEngine has "go list" compile the engine, and compile it again for each program that has a default.pgo profile.
func (b *build) compileEngine() error {
	targets, err := b.list("Name,Dir,TestGoFiles", append([]string{"-find", "--"}, b.packages...)...)
	if err != nil {
		targets = nil // the go command will say what is wrong
	}
	b.config.Archives = map[string]archives{}
	digest := sha256.New()
	if b.config.Archives[""], err = b.compileWith(digest, ""); err != nil {
		return err
	}
	for _, p := range targets {
		if b.verb == "test" && len(p.TestGoFiles) > 0 && b.config.Archives[""][p.ImportPath] != "" {
			return b.unsupported("the tests of %s change that package, and the engine itself is built from it", p.ImportPath)
		}
		profile := filepath.Join(p.Dir, "default.pgo")
		if _, err := os.Stat(profile); err != nil || p.Name != "main" || cmp.Or(b.value("pgo"), "auto") != "auto" {
			continue
		}
		if b.config.Archives[p.ImportPath], err = b.compileWith(io.Discard, profile); err != nil {
			return err
		}
	}
	fmt.Fprintln(digest, b.config.Module.lines())
	b.config.LinkID = fmt.Sprintf("%.16x", digest.Sum(nil))
	return b.config.save(b.configPath)
}

// compileWith compiles the engine with a PGO profile, which may be "". It returns the compiled packages, and writes their build IDs to digest.
func (b *build) compileWith(digest io.Writer, profile string) (archives, error) {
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
