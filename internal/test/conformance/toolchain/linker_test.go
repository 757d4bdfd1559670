package toolchain

import (
	"strings"
	"testing"
)

// TestLinkerDropsUnusedMethods guards the size of users' programs: one reachable
// call of reflect's Method, or of MethodByName with a variable, keeps every exported method.
func TestLinkerDropsUnusedMethods(t *testing.T) {
	for _, variant := range []string{"engine", "generated", "control"} {
		t.Run(variant, func(t *testing.T) {
			m := newModule(t)
			m.race = false
			m.copy("testdata/linker/main.go")
			switch variant {
			case "generated":
				m.generate("main.go")
			case "control":
				m.copy("testdata/linker/control.go")
			}
			m.output(m.goCommand("build", "-ldflags=-w", "-o", "program"))
			kept := strings.Contains(read(t, m.dir, "program"), "text of the unused method")
			if want := variant == "control"; kept != want {
				t.Errorf("the unused method is in the program: %t, want %t", kept, want)
			}
			if variant != "control" && strings.Contains(read(t, m.dir, "program"), "(*v2Call).") {
				t.Error("the program has the engine of package json/v2, which it does not import")
			}
		})
	}
}
