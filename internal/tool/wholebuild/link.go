package wholebuild

import (
	"fmt"
	"path/filepath"
	"slices"
)

// connectPath is the import path of the package that gives each forwarded package its engine.
const connectPath = ownPrefix + toolFolder + "/connect"

// link runs the linker, with the engine added to the program.
func (t *tool) link() (int, error) {
	imports, err := t.readImports()
	if err != nil {
		return 0, err
	}
	program := imports.archives()
	if !t.isSupported() && program[jsonPath] != "" {
		reason := fmt.Sprintf("this briskjson supports %v, and not %s", supportedReleases, t.goVersion)
		if err := leaveAsItIs(t.streams.Err, jsonPath, reason); err != nil {
			return 0, err
		}
	}
	// The last argument is the main package. A plugin is not compiled as one, and gets the engine from the program that loads it.
	root, err := readRecord(t.args[len(t.args)-1])
	if err != nil {
		return 0, err
	}
	if root.Main == nil {
		return t.run()
	}

	trusted, isAnyLeft, err := t.trustedPackages(program)
	if err != nil {
		return 0, err
	}
	var engine compiledEngine
	if len(trusted) > 0 {
		if engine, err = t.compileEngine(trusted, program, root.Main, imports.tags()); err != nil {
			return 0, err
		}
	}
	imports = imports.with(engine.Archives)
	connect, err := t.compileConnect(trusted, engine.Module, imports.archives(), slices.Concat(root.Main.Instrumentation, root.Main.Codegen))
	if err != nil {
		return 0, err
	}
	imports = imports.with(archives{connectPath: connect})
	if len(trusted) > 0 || !isAnyLeft {
		imports = imports.withEngineInfo(namesOf(trusted))
	}
	if err := t.setImports(imports); err != nil {
		return 0, err
	}
	return t.run()
}

// compileConnect compiles the package at [connectPath], for shims in the given module, and returns its archive.
func (t *tool) compileConnect(packages []forwardedPackage, module string, imports archives, flags []string) (string, error) {
	var importLines, calls string
	for n, p := range packages {
		importLines += fmt.Sprintf("import target%d %q\nimport shim%[1]d %[3]q\n", n, p.path, shimPath(module, p.shim))
		calls += fmt.Sprintf("target%d.BriskConnect(shim%[1]d.NewEngine())\n", n)
	}
	// The main package would not initialise a package whose init does nothing.
	source, err := t.write("connect.go", fmt.Appendf(nil, "package connect\n%svar done bool\nfunc init() {\n%sdone = true\n}\n", importLines, calls))
	if err != nil {
		return "", err
	}
	config, err := t.write("connect_importcfg", []byte(importConfig("").with(imports)))
	if err != nil {
		return "", err
	}
	archive := filepath.Join(t.workDir(), "briskjson_connect.a")
	compiler := tool{
		path: filepath.Join(filepath.Dir(t.path), "compile"),
		args: slices.Concat(flags, []string{"-p", connectPath, "-trimpath", t.workDir() + "=>", "-importcfg", config, "-o", archive, "-pack", source}),
	}
	printed, code, err := compiler.output()
	if code != 0 {
		err = fmt.Errorf("connecting the engine:\n%s", printed)
	}
	return archive, err
}

func shimPath(module, folder string) string { return module + "/internal/" + shimFolder + "/" + folder }
