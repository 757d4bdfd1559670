package toolchain

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// TestRandomOptions generates random declarations under random options and each profile. The
// code must do just what the engine does when it has only the descriptions, and
// encoding/json must do the same in a whole build as in a plain one.
func TestRandomOptions(t *testing.T) {
	t.Parallel()
	eachOptionsModule(t, func(m *optionsModule) {
		m.generate(m.briskjson())
		m.vet()
		m.buildTests()
		m.compare("the engine", m.transcript("Engine"), "generated code", m.transcript("Generated"))

		// These types have all that callers of encoding/json must not notice: options, tags and wire methods.
		plain := m.transcript("Standard")
		m.useWholeBuild()
		m.buildTests()
		m.compare("a plain build", plain, "a whole build", m.transcript("Standard"))
	})
}

// TestRegeneratingKeepsTheJSON does the same against the briskjson command of an earlier release,
// which BRISKJSON_EARLIER names. It regenerates one half of the files, and then the other.
func TestRegeneratingKeepsTheJSON(t *testing.T) {
	t.Parallel()
	earlier := os.Getenv("BRISKJSON_EARLIER")
	if earlier == "" {
		t.Skip("needs BRISKJSON_EARLIER")
	}
	eachOptionsModule(t, func(m *optionsModule) {
		// The manual lists this difference, and a few that are seldom met.
		maps.DeleteFunc(m.families, func(_ int, f spreadFamily) bool {
			return strings.Contains(strings.Join(append(f.Declarations, f.Types...), ""), "NamedPointerJSON")
		})
		current := m.briskjson()
		m.generate(current, earlier)
		m.buildTests()
		want := m.transcript("AnyFormat")
		for _, step := range []int{2, 1} {
			for n := 0; n < len(m.flags); n += step {
				m.output(m.tool(current, append(strings.Fields(m.flags[n]), inputName(n))...))
			}
			m.buildTests()
			m.compare("before", want, fmt.Sprintf("with 1/%d regenerated", step), m.transcript("AnyFormat"))
		}
	})
}

// An optionsModule has several input files, each with its own generator flags. Each family of random types is spread over them.
type optionsModule struct {
	*module
	flags    []string
	families map[int]spreadFamily
}

type spreadFamily struct {
	random.Family
	// files has the number of each declaration's file.
	files []int
}

func inputName(n int) string { return "file" + strconv.Itoa(n) + ".go" }

func eachOptionsModule(t *testing.T, test func(*optionsModule)) {
	t.Helper()
	for batch := range effort.Rounds(t, 1) {
		t.Run(strconv.Itoa(batch), func(t *testing.T) {
			t.Parallel()
			s := random.New(effort.Rand(t).Uint64())
			m := &optionsModule{module: newModule(t), flags: randomFlags(s), families: map[int]spreadFamily{}}
			for n := range 4 * len(m.flags) {
				f := spreadFamily{Family: s.ExtendedFamily(strconv.Itoa(n), 5)}
				for range f.Declarations {
					usual := n % len(m.flags)
					f.files = append(f.files, random.Pick(s, usual, usual, usual, usual, s.IntN(len(m.flags))))
				}
				m.families[n] = f
			}
			m.copy("testdata/options/transcript_test.go")
			test(m)
		})
	}
}

// randomFlags returns two command lines for each profile.
func randomFlags(s random.Source) (lines []string) {
	profiles := []string{"-all"}
	for _, library := range schema.Libraries() {
		profiles = append(profiles, "-all -compat "+strings.ToLower(library.Library))
	}
	switches := append(slices.Sorted(maps.Keys(new(schema.Options).Switches())), "std_marshalers", "no_std_marshalers")
	for _, line := range slices.Repeat(profiles, 2) {
		for _, name := range switches {
			if s.OneIn(4) {
				line += " -" + name
			}
		}
		lines = append(lines, line+random.Pick(s, "", "", "", "", "", "", " -noencoder", " -nodecoder"))
	}
	s.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

// writeInputs writes the declarations, each file with an empty output that records its flags.
func (m *optionsModule) writeInputs() {
	sources := make([]string, len(m.flags))
	list := "package families\n" + strings.Replace(random.Preamble, `"time"`, "\"time\"\n\"reflect\"", 1) + "\nvar subjects = []subject{\n"
	for _, n := range slices.Sorted(maps.Keys(m.families)) {
		f := m.families[n]
		for i, file := range f.files {
			sources[file] += f.Declarations[i]
			list += fmt.Sprintf("{%d, %q, reflect.TypeFor[%s]()},\n", n, m.flags[file], f.Types[i])
		}
	}
	m.write("list_test.go", list+"}\n")
	for n, flags := range m.flags {
		m.write(inputName(n), "package families\n"+random.Preamble+sources[n])
		m.write(strings.Replace(inputName(n), ".go", "_briskjson.go", 1),
			fmt.Sprintf("%s\n%s%s %s\n\npackage families\n", load.Header, load.RecordPrefix, flags, inputName(n)))
	}
}

// refusedFamily finds the number of a family in an error of the generator. It does not match the generator's notes.
var refusedFamily = regexp.MustCompile(`go:\d+: type [Tt](\d+)[a-z][:,]`)

// generate runs the generators, and drops each family that one of them refuses, until all of them
// accept the rest. The output of the last generator stays in the module.
func (m *optionsModule) generate(generators ...string) {
	m.t.Helper()
	for all := len(m.families); len(m.families) > all/3; {
		before := len(m.families)
		for n, generator := range generators {
			m.writeInputs()
			m.dropRefused(generator, ".")
			for file := 0; n > 0 && file < len(m.flags); file++ { // an earlier release needs to be told the flags
				m.dropRefused(generator, append(strings.Fields(m.flags[file]), inputName(file))...)
			}
		}
		if len(m.families) == before {
			return
		}
	}
	m.t.Fatal("most families are refused")
}

func (m *optionsModule) dropRefused(generator string, args ...string) {
	m.t.Helper()
	output, err := m.tool(generator, args...).CombinedOutput()
	refusals := refusedFamily.FindAllSubmatch(output, -1)
	if err != nil && refusals == nil {
		m.t.Fatalf("%s %s: %v\n%s", filepath.Base(generator), args, err, abridged(string(output)))
	}
	for _, match := range refusals {
		n, _ := strconv.Atoi(string(match[1]))
		delete(m.families, n)
	}
}

// transcript runs one of the module's tests, and returns its lines. Each starts with the number of a family.
func (m *optionsModule) transcript(mode string) []string {
	m.t.Helper()
	m.output(m.tests("-test.run=^Test"+mode+"$", "-test.timeout=3m"))
	return strings.Split(read(m.t, m.dir, "transcript.txt"), "\n")
}

// compare reports the first difference in each of a few families.
func (m *optionsModule) compare(first string, want []string, second string, got []string) {
	m.t.Helper()
	if len(want) != len(got) || len(want) < 1000 {
		m.t.Fatalf("the transcripts have %d and %d lines", len(want), len(got))
	}
	reported := map[int]bool{}
	for i, line := range want {
		call, outcome, _ := strings.Cut(line, "\t")
		other, sameCall := strings.CutPrefix(got[i], call+"\t")
		if !sameCall {
			outcome = line
		}
		number, _, _ := strings.Cut(call, " ")
		n, _ := strconv.Atoi(number)
		if line == got[i] || reported[n] || len(reported) == 5 {
			continue
		}
		reported[n] = true
		source := ""
		for i, file := range m.families[n].files {
			source += fmt.Sprintf("// %s: %s\n%s", inputName(file), m.flags[file], m.families[n].Declarations[i])
		}
		m.t.Errorf("family %s\nwanted as %s, got %s\n%s\n\n%s", dump.Clip(call), first, second, dump.Contrast(outcome, other), source)
	}
}
