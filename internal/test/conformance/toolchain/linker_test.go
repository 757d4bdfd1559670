package toolchain

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// optionalTypes have methods that only some programs may link: those that import json/v2, have a Codec, or set flags on a stream.
var optionalTypes = []string{"v2Call", "unionDecoder", "envelopeDecoder", "lenientReader"}

// If one of them were renamed, TestLinkerDropsUnusedMethods would look for it in vain, and pass.
func TestOptionalTypesExist(t *testing.T) {
	paths, err := filepath.Glob("../../../engine/*/*.go")
	check(t, err)
	for _, name := range optionalTypes {
		if !slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(read(t, path), " *"+name+") ") }) {
			t.Errorf("the engines have no method of *%s; update optionalTypes", name)
		}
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
			for _, name := range optionalTypes {
				if variant != "control" && strings.Contains(program, "(*"+name+").") {
					t.Errorf("the program has the methods of %s, which it does not use", name)
				}
			}
		})
	}
}
