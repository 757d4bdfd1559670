package migrate

import (
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// compatFlags are the flags that make briskjson do what a generator does with none.
func compatFlags(tool string) string {
	if tool == ffjson {
		return "-compat ffjson -all"
	}
	return "-compat " + tool
}

// generatorIn recognises a generator that is run by name, by path, by go run or by go tool.
// It also returns what replaces the word that names it.
func generatorIn(line gogenerate.Line) (tool, with string) {
	run := line.Program()
	switch {
	case run.Way == gogenerate.ByGoRun || generators[run.Name] == "":
	case run.Way == gogenerate.Directly && strings.ContainsAny(line.Command[0], `/\`):
		return run.Name, "go run " + ourCommand // nothing says that briskjson is installed beside it
	default:
		return run.Name, "briskjson"
	}
	// The version goes: go.mod pins the command and the packages together.
	for tool, command := range generators {
		if run.Name == command || strings.HasSuffix(run.Name, "/"+command) || run.Name == easyjsonModule && tool == easyjson {
			return tool, ourCommand
		}
	}
	return "", ""
}

// convertCommands rewrites a file's go:generate lines, and notes what they generate.
func (m *migration) convertCommands(mod *module, s *source) {
	for _, line := range gogenerate.Lines(s.lines, s.syntax) {
		at, text, run := s.at(line.Comment.Pos()), line.Comment.Text, line.Program()
		tool, with := generatorIn(line)
		if !m.leaves(tool) {
			if match := scriptedRun.FindStringSubmatch(text); match != nil && m.leaves(match[1]) && !strings.Contains(text, "briskjson") {
				m.leftovers.add(at, "this line runs or installs %s indirectly; use briskjson %s with the same flags", match[1], compatFlags(match[1]))
			}
			continue
		}
		if name, ok := line.WordAt(run.At); ok { // or else the alias has been rewritten
			replacement := with + " " + compatFlags(tool)
			s.replace(name.Start, name.End, replacement)
			m.steps.add(at, "%s%s%s", text[:name.Start-line.Comment.Pos()], replacement, text[name.End-line.Comment.Pos():])
			mod.needsTool = mod.needsTool || run.Way == gogenerate.ByGoTool
			if _, err := exec.LookPath("briskjson"); err != nil && run.Way == gogenerate.Directly && with == "briskjson" {
				m.notes.add(token.Position{}, "go generate needs briskjson on the PATH: go install %s", ourCommand)
			}
		}
		if !line.Defines {
			m.addTargets(mod, s, at, slices.Concat(strings.Fields(compatFlags(tool)), line.Command[run.At+1:]))
		}
	}
}

// addTargets records the files that briskjson makes of the arguments of a line in s.
func (m *migration) addTargets(mod *module, s *source, at token.Position, args []string) {
	line, err := gen.ParseCommandLine(args, filepath.Base(s.path))
	if err != nil {
		m.obstacles.add(at, "%v; mend this go:generate line", err)
		return
	}
	resolve := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(s.path), name)
	}
	for _, input := range line.Inputs {
		t := &target{Target: gen.Target{Options: line.Options, Dir: resolve(input), Output: resolve(line.Output)}}
		if strings.HasSuffix(input, ".go") {
			t.Dir, t.File = filepath.Dir(t.Dir), filepath.Base(t.Dir)
		}
		switch {
		case !exists(resolve(input)):
			m.obstacles.add(at, "%s does not exist; mend this go:generate line", input)
		case len(mod.packages[t.Dir]) == 0:
			m.obstacles.add(at, "this line generates code for %s, so migrate that package in the same run", load.Relative(t.Dir))
		default:
			mod.addTarget(t)
		}
	}
}
