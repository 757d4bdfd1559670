package wholebuild

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// toolConfig is what the process that starts a go command tells [RunTool], through a file.
type toolConfig struct {
	// Dir is a temporary directory that lasts as long as the user's go command.
	Dir string
	// Toolexec is the user's own -toolexec, through which each tool is run in turn.
	Toolexec []string
	// PatchHash covers all that decides what the compiler is given, and SourceHash all the embedded source.
	PatchHash, SourceHash string
	// Trial is set if the go command runs a forwarded package's own tests for us.
	Trial *trial
	// Engine is set if the go command compiles the engine for us.
	Engine *engineInput
}

func newToolConfig(dir string) (c toolConfig, err error) {
	if c.Dir, err = filepath.Abs(dir); err != nil {
		return c, err
	}
	c.PatchHash, err = hashSource(toolFolder, func(name string) bool {
		return strings.HasSuffix(name, ".go.txt") || strings.HasSuffix(name, ".go") && !strings.HasPrefix(name, shimFolder)
	})
	if err != nil {
		return c, err
	}
	if c.SourceHash, err = hashSource(".", func(string) bool { return true }); err != nil {
		return c, err
	}
	return c, linkSelf(c.wrapper())
}

// wrapper returns the name under which the go command runs this program. That command moves a command line that is too
// long for the system into a response file, but only for a program that is named like one of its own tools.
func (c toolConfig) wrapper() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(c.Dir, "compile.exe")
	}
	return filepath.Join(c.Dir, "compile")
}

// linkSelf makes path run this program.
func linkSelf(path string) error {
	self, err := os.Executable()
	if err != nil || os.Symlink(self, path) == nil {
		return err
	}
	// Windows lets few users make symbolic links.
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o700)
}

// flag saves the configuration, and returns the flag -toolexec that passes it on.
func (c toolConfig) flag() (string, error) {
	text, err := json.Marshal(c)
	if err != nil {
		return "", err
	}
	path, err := writeTemp(c.Dir, "config", text)
	if err != nil {
		return "", err
	}
	command, err := joinQuoted(c.wrapper(), toolArgument, path)
	return "-toolexec=" + command, err
}

func loadToolConfig(path string) (c toolConfig, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	return c, json.Unmarshal(text, &c)
}
