package toolchain

import (
	"fmt"
	"go/format"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

// vet leaves out the check of tags, because the input has bad ones on purpose.
func (m *module) vet() {
	m.t.Helper()
	m.output(m.goCommand("vet", "-structtag=false", "."))
}

func TestCasesGenerated(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.copy("../cases/cases.go", "../cases/cases_test.go", "testdata/probe/probe.go", "testdata/probe/probe_test.go")
	m.write("types.go", read(t, "../cases/types.go")+"\ntype Probed struct{ Field Probe }\n")
	m.generate("types.go")
	m.vet()
	m.buildTests()
	m.output(m.tests())
}

// TestDeclaredTypes compiles random declarations and tests them twice: as they
// are, which gives the engine types that reflection cannot build, and with
// generated code. More effort means more modules, not larger ones.
func TestDeclaredTypes(t *testing.T) {
	t.Parallel()
	for batch := range effort.Rounds(t, 1) {
		t.Run(strconv.Itoa(batch), func(t *testing.T) {
			t.Parallel()
			m := newModule(t)
			m.writeFamilies(random.New(effort.Rand(t).Uint64()), 24, 6)
			for _, mode := range []string{"Engine", "Generated"} {
				t.Run(mode, func(t *testing.T) {
					m := *m
					m.t = t
					if mode == "Generated" {
						m.generate("types.go")
						m.vet()
					}
					m.buildTests()
					m.output(with(m.tests("-test.run=^Test"+mode+"$", "-test.timeout=3m"), "BRISKJSON_EFFORT=1"))
				})
			}
		})
	}
}

func (m *module) writeFamilies(s random.Source, count, size int) {
	m.t.Helper()
	var types, list strings.Builder
	types.WriteString("package families\n" + random.Preamble)
	list.WriteString("package families\n" + strings.Replace(random.Preamble, `"time"`, "\"time\"\n\"reflect\"", 1) + "\nvar families = []family{\n")
	for i := range count {
		family := s.Family(strconv.Itoa(i), size)
		source, err := format.Source([]byte(strings.Join(family.Declarations, "")))
		check(m.t, err)
		fmt.Fprintf(&types, "\n%s", source)
		fmt.Fprintf(&list, "{%q, []reflect.Type{reflect.TypeFor[%s]()}},\n", source, strings.Join(family.Types, "](), reflect.TypeFor["))
	}
	m.write("types.go", types.String())
	m.write("list_test.go", list.String()+"}\n")
	m.copy("testdata/families/families_test.go")
}
