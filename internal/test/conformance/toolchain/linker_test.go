package toolchain

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// v2EngineType is a type whose methods only a program that imports json/v2 may have.
const v2EngineType = "v2Call"

// If that type were renamed, TestLinkerDropsUnusedMethods would look for it in vain, and pass.
func TestV2EngineTypeExists(t *testing.T) {
	paths, err := filepath.Glob("../../../engine/*/*.go")
	check(t, err)
	if !slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(read(t, path), " *"+v2EngineType+") ") }) {
		t.Errorf("the engines have no method of *%s; update v2EngineType", v2EngineType)
	}
}

// TestLinkerDropsUnusedMethods guards the size of users' programs: one reachable
// call of reflect's Method, or of MethodByName with a variable, keeps every exported method.
func TestLinkerDropsUnusedMethods(t *testing.T) {
	t.Parallel()
	for _, variant := range []string{"engine", "generated", "control"} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			m := newModule(t)
			m.race = false
			m.copy("testdata/linker/main.go")
			switch variant {
			case "generated":
				m.generate("main.go")
			case "control":
				m.copy("testdata/linker/control.go")
			}
			m.output(m.goCommand("build", stripped, "-o", "program"))
			program := read(t, m.dir, "program")
			kept := strings.Contains(program, "text of the unused method")
			if want := variant == "control"; kept != want {
				t.Errorf("the unused method is in the program: %t, want %t", kept, want)
			}
			if variant != "control" && strings.Contains(program, "(*"+v2EngineType+").") {
				t.Error("the program has the engine of package json/v2, which it does not import")
			}
		})
	}
}
