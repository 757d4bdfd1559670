package migrate

import (
	"flag"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/gen"
)

const generatePrefix = "//go:generate"

// word is one argument of a go:generate line.
type word struct {
	text       string
	start, end token.Pos
}

var wordPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^ \t]+`)

// wordsOf splits a line that starts at pos as go generate does.
func wordsOf(line string, pos token.Pos) (words []word) {
	for _, span := range wordPattern.FindAllStringIndex(line, -1) {
		text := line[span[0]:span[1]]
		if unquoted, err := strconv.Unquote(text); err == nil && text[0] == '"' {
			text = unquoted
		}
		words = append(words, word{text, pos + token.Pos(span[0]), pos + token.Pos(span[1])})
	}
	return words
}

// compatFlags are the flags that make briskjson do what a generator does with none.
func compatFlags(tool string) string {
	if tool == ffjson {
		return "-compat ffjson -all"
	}
	return "-compat " + tool
}

// invocation is the start of a line that runs a generator.
type invocation struct {
	tool string
	// at is the index of the word that names the generator, and with is what replaces that word.
	at   int
	with string
}

// invocationIn recognises a generator that is run by name, by path, by go run or by go tool.
func invocationIn(words []word) (invocation, bool) {
	program := func(w word) string {
		return strings.TrimSuffix(path.Base(strings.ReplaceAll(w.text, `\`, "/")), ".exe")
	}
	if len(words) == 0 {
		return invocation{}, false
	}
	if tool := program(words[0]); generators[tool] != "" {
		if strings.ContainsAny(words[0].text, `/\`) { // nothing says that briskjson is installed beside it
			return invocation{tool, 0, "go run " + ourCommand}, true
		}
		return invocation{tool, 0, "briskjson"}, true
	}
	if len(words) < 3 || program(words[0]) != "go" || words[1].text != "run" && words[1].text != "tool" {
		return invocation{}, false
	}
	at := 2
	for at < len(words) && strings.HasPrefix(words[at].text, "-") {
		if slices.Contains([]string{"mod", "modfile", "tags", "ldflags", "gcflags"}, strings.TrimLeft(words[at].text, "-")) {
			at++
		}
		at++
	}
	if at >= len(words) {
		return invocation{}, false
	}
	// The version goes: go.mod pins the command and the packages together.
	name, _, _ := strings.Cut(words[at].text, "@")
	for _, suffix := range []string{"/...", "/main.go", "/ffjson.go", "/"} {
		name = strings.TrimSuffix(name, suffix)
	}
	for tool, command := range generators {
		switch {
		case name == tool && words[1].text == "tool":
			return invocation{tool, at, "briskjson"}, true
		case name == command || strings.HasSuffix(name, "/"+command) || name == easyjsonModule && tool == easyjson:
			return invocation{tool, at, ourCommand}, true
		}
	}
	return invocation{}, false
}

// convertCommands rewrites a file's go:generate lines, and notes what they generate.
func (m *migration) convertCommands(mod *module, s *source) {
	type alias struct {
		tool string
		args []word
	}
	aliases := map[string]alias{}
	for _, group := range s.syntax.Comments {
		for _, comment := range group.List {
			words, at := wordsOf(comment.Text, comment.Pos()), s.at(comment.Pos())
			if len(words) < 2 || words[0].text != generatePrefix {
				continue
			}
			defines := ""
			if words = words[1:]; len(words) > 2 && words[0].text == "-command" {
				defines, words = words[1].text, words[2:]
			}
			if a, ok := aliases[words[0].text]; ok {
				m.addTargets(mod, s, at, a.tool, slices.Concat(a.args, words[1:]))
				continue
			}
			call, ok := invocationIn(words)
			if !ok {
				if match := scriptedRun.FindStringSubmatch(comment.Text); match != nil && !strings.Contains(comment.Text, "briskjson") {
					m.leftovers.add(at, "this line runs or installs %s indirectly; use briskjson %s with the same flags", match[1], compatFlags(match[1]))
				}
				continue
			}
			name, args := words[call.at], words[call.at+1:]
			with := call.with + " " + compatFlags(call.tool)
			s.replace(name.start, name.end, with)
			m.steps.add(at, "%s%s%s", comment.Text[:name.start-comment.Pos()], with, comment.Text[name.end-comment.Pos():])
			mod.needsTool = mod.needsTool || call.at > 0 && words[1].text == "tool"
			if _, err := exec.LookPath("briskjson"); err != nil && call.at == 0 && call.with == "briskjson" {
				m.notes.add(token.Position{}, "go generate needs briskjson on the PATH: go install %s", ourCommand)
			}
			if defines != "" {
				aliases[defines] = alias{call.tool, args}
			} else {
				m.addTargets(mod, s, at, call.tool, args)
			}
		}
	}
}

// addTargets records the files that a generator makes of the arguments of a line in s.
func (m *migration) addTargets(mod *module, s *source, at token.Position, tool string, words []word) {
	variables := map[string]string{"GOFILE": filepath.Base(s.path), "GOPACKAGE": s.syntax.Name.Name, "DOLLAR": "$", "PWD": filepath.Dir(s.path)}
	args := strings.Fields(compatFlags(tool))
	for _, w := range words {
		args = append(args, os.Expand(w.text, func(name string) string {
			if value, ok := variables[name]; ok {
				return value
			}
			return os.Getenv(name)
		}))
	}
	var line commandLine
	fs := flag.NewFlagSet("", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	line.register(fs)
	if err := fs.Parse(args); err != nil {
		m.obstacles.add(at, "%v; mend this go:generate line", err)
		return
	}
	inputs := fs.Args()
	if len(inputs) == 0 {
		if inputs = []string{s.path}; line.pkg {
			inputs[0] = "."
		}
	}
	resolve := func(name string) string {
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(s.path), name)
	}
	for _, input := range inputs {
		t := &target{Target: gen.Target{Options: line.options, Dir: resolve(input), Output: resolve(line.output)}}
		if strings.HasSuffix(input, ".go") {
			t.Dir, t.File = filepath.Dir(t.Dir), filepath.Base(t.Dir)
		}
		switch {
		case !exists(resolve(input)):
			m.obstacles.add(at, "%s does not exist; mend this go:generate line", input)
		case len(mod.packages[t.Dir]) == 0:
			m.obstacles.add(at, "this line generates code for %s, so migrate that package in the same run", gen.Relative(t.Dir))
		default:
			mod.addTarget(t)
		}
	}
}

// commandLine is what the generators' flags say.
type commandLine struct {
	options gen.Options
	output  string
	pkg     bool
}

func (c *commandLine) register(fs *flag.FlagSet) {
	c.options.Register(fs)
	fs.StringVar(&c.output, "output_filename", "", "")
	fs.StringVar(&c.output, "w", "", "")
	fs.BoolVar(&c.pkg, "pkg", false, "")
	// These have no bearing on what is generated.
	for _, name := range []string{"leave_temps", "noformat", "force-regenerate"} {
		fs.Bool(name, false, "")
	}
	for _, name := range []string{"gen_build_flags", "go-cmd", "import-name"} {
		fs.String(name, "", "")
	}
}
