package gen

import (
	"errors"
	"flag"
	"path/filepath"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// CommandLine is what the arguments of the briskjson command say.
type CommandLine struct {
	Request
	// Version asks only for the version.
	Version bool

	buildFlags   string
	wholePackage bool
}

// Flags returns every flag of the command. They have no help text, since the command prints its own.
func (c *CommandLine) Flags() *flag.FlagSet {
	fs := c.Options.FlagSet()
	fs.StringVar(&c.Output, "output_filename", "", "")
	fs.StringVar(&c.Output, "w", "", "")
	fs.StringVar(&c.Load.Go, "go-cmd", "", "")
	fs.StringVar(&c.buildFlags, "gen_build_flags", "", "")
	fs.BoolVar(&c.Check, "check", false, "")
	fs.BoolVar(&c.wholePackage, "pkg", false, "")
	fs.BoolVar(&c.Version, "version", false, "")
	for _, obsolete := range []string{"leave_temps", "noformat", "force-regenerate"} {
		fs.Bool(obsolete, false, "")
	}
	fs.String("import-name", "", "")
	return fs
}

// ParseCommandLine reads flags, which may also follow the inputs. Under go generate, goFile is
// the name of the file with the line; otherwise it is empty.
func ParseCommandLine(args []string, goFile string) (c CommandLine, err error) {
	for fs := c.Flags(); len(args) > 0; args = fs.Args()[1:] {
		if err := fs.Parse(args); err != nil {
			return c, err
		}
		if fs.NArg() == 0 {
			break
		}
		c.Inputs = append(c.Inputs, fs.Arg(0))
	}
	c.Load.Flags = strings.Fields(c.buildFlags)
	given := c.Options
	given.Header = ""
	if c.Check {
		given.BuildTags = ""
	}
	c.byGoGenerate = goFile != ""
	// A go:generate line without flags means just that, or else removing its last flag would have no effect.
	c.OwnOptions = given == plan.Options{} && (c.Check || !c.byGoGenerate)
	switch {
	case len(c.Inputs) > 0 || c.Version:
	case c.wholePackage:
		c.Inputs = []string{filepath.Dir(goFile)}
	case goFile != "":
		c.Inputs = []string{goFile}
	default:
		return c, errors.New("name a file, a directory or a pattern")
	}
	return c, nil
}

// command returns the shell command that does the job from the working directory.
func (j *job) command(config gocmd.Config) string {
	options := j.Options
	if options.Header != "" {
		options.Header = filepath.ToSlash(load.Relative(j.headerPath()))
	}
	words := append([]string{"briskjson"}, options.Arguments()...)
	if len(config.Flags) > 0 {
		words = append(words, "-gen_build_flags="+strings.Join(config.Flags, " "))
	}
	if config.Go != "" {
		words = append(words, "-go-cmd", config.Go)
	}
	if !j.hasDefaultOutput() {
		words = append(words, "-w", filepath.ToSlash(load.Relative(j.Output)))
	}
	return shellLine(append(words, asInput(j.path(j.Input))))
}

// asInput returns the path of a Go file or a directory in a form that is taken for neither a flag nor an import path.
func asInput(path string) string {
	path = load.Relative(path)
	if path != "." && !filepath.IsAbs(path) && (path[0] == '-' || !strings.HasSuffix(path, ".go")) {
		return "./" + filepath.ToSlash(path)
	}
	return filepath.ToSlash(path)
}

// shellLine joins words into a command for a POSIX shell, with quotes where they are needed.
func shellLine(words []string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@"
	quoted := make([]string, len(words))
	for n, word := range words {
		quoted[n] = word
		if strings.Trim(word, safe) != "" {
			quoted[n] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
