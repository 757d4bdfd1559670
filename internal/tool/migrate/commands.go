package migrate

import (
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// compatFlags returns the flags that make briskjson do what an old generator does by default.
func compatFlags(tool string) string {
	if tool == ffjson {
		return "-compat ffjson -all"
	}
	return "-compat " + tool
}

// generatorIn returns the old generator that a line runs by name, by path, by go run or by go tool, or "".
// It also returns the text that replaces the word that names the generator.
func generatorIn(line gogenerate.Line) (tool, with string) {
	run := line.Program()
	switch {
	case run.Way == gogenerate.ByGoRun || generators[run.Name] == "":
	case run.Way == gogenerate.Directly && strings.ContainsAny(line.Command[0], `/\`):
		return run.Name, "go run " + ourCommand // nothing says that briskjson is installed beside it
	default:
		return run.Name, "briskjson"
	}
	// An @version is dropped, because go.mod pins the command and the packages together.
	for tool, command := range generators {
		if run.Name == command || strings.HasSuffix(run.Name, "/"+command) || run.Name == easyjsonModule && tool == easyjson {
			return tool, ourCommand
		}
	}
	return "", ""
}

// convertCommands rewrites a file's go:generate lines, and records the files that they generate.
func (m *migration) convertCommands(mod *module, s *source) {
	for _, line := range gogenerate.Lines(s.lines, s.syntax) {
		at, text, run := s.at(line.Comment.Pos()), line.Comment.Text, line.Program()
		tool, with := generatorIn(line)
		if !m.leaves(tool) {
			if tool := m.generatorInScript(text); tool != "" {
				m.unconverted.add(at, "this line runs or installs %s indirectly; use briskjson %s with the same flags", tool, compatFlags(tool))
			}
			continue
		}
		if name, ok := line.WordAt(run.At); ok { // or else the name is in a -command line, which has been rewritten
			replacement := with + " " + compatFlags(tool)
			s.replace(name.Start, name.End, replacement)
			m.steps.add(at, "%s%s%s", text[:name.Start-line.Comment.Pos()], replacement, text[name.End-line.Comment.Pos():])
			mod.needsTool = mod.needsTool || run.Way == gogenerate.ByGoTool
			if _, err := exec.LookPath("briskjson"); err != nil && run.Way == gogenerate.Directly && with == "briskjson" {
				m.notes.add(nowhere, "go generate needs briskjson on the PATH: go install %s", ourCommand)
			}
		}
		if !line.Defines {
			m.addTargets(mod, s, at, slices.Concat(strings.Fields(compatFlags(tool)), line.Command[run.At+1:]))
		}
	}
}

// addTargets records the files that briskjson generates when a line in s gives it args.
func (m *migration) addTargets(mod *module, s *source, at token.Position, args []string) {
	line, err := gen.ParseCommandLine(args, filepath.Base(s.path))
	if err != nil {
		m.errors.add(at, "%v; mend this go:generate line", err)
		return
	}
	resolve := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(s.dir(), name)
	}
	for _, input := range line.Inputs {
		t := &target{Target: gen.Target{Options: line.Options, Dir: resolve(input), Output: resolve(line.Output)}}
		if strings.HasSuffix(input, ".go") {
			t.Dir, t.File = filepath.Dir(t.Dir), filepath.Base(t.Dir)
		}
		switch {
		case !exists(resolve(input)):
			m.errors.add(at, "%s does not exist; mend this go:generate line", input)
		case len(mod.packages[t.Dir]) == 0:
			m.errors.add(at, "this line generates code for %s, so migrate that package in the same run", load.Relative(t.Dir))
		default:
			// Of two lines for one output, such as one for stubs and one for code, the last counts.
			mod.targets = append(slices.DeleteFunc(mod.targets, func(other *target) bool {
				return other.Dir == t.Dir && other.Output == t.Output && (other.File == t.File || t.Output != "")
			}), t)
		}
	}
}

// scriptedRun matches a line of a script that runs or installs a generator.
var scriptedRun = regexp.MustCompile(`(?:^|[\s/@"'(;=])(easyjson|ffjson)(?:@\S+|/\.\.\.|["']?\s+[-.$*"\w]|\s*\\?$)`)

// generatorInScript returns the generator that a line of shell runs or installs, if the project is leaving it, or else "".
func (m *migration) generatorInScript(line string) string {
	if match := scriptedRun.FindStringSubmatch(line); match != nil && m.leaves(match[1]) && !strings.Contains(line, "briskjson") {
		return match[1]
	}
	return ""
}

// reportScript lists the lines of a script that need the user's attention. Scripts are never edited.
func (m *migration) reportScript(path string) error {
	text, err := os.ReadFile(path)
	for i, line := range strings.Split(string(load.Normalize(text)), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if tool := m.generatorInScript(line); tool != "" {
			m.unconverted.add(lineOf(path, i+1), "runs or installs %s; use go generate, or briskjson %s with the same flags", tool, compatFlags(tool))
		}
	}
	return err
}
