package wholebuild

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

func TestArguments(t *testing.T) {
	for line, want := range map[string]string{
		"":                                    "[] [] ",
		"-C dir":                              "[] [] ",
		"-C=dir run .":                        "[-C=dir run] [.] ",
		"--C dir vet":                         "[--C dir vet] [] ",
		"build -C dir --toolexec=t -race .":   "[build -C dir] [-race .] t",
		"build -new value -toolexec t .":      "[build] [-new value .] t",
		"build -o -toolexec .":                "[build] [-o -toolexec .] ",
		"build -toolexec":                     "[build] [-toolexec] ",
		"install -toolexec a -toolexec b --":  "[install] [--] b",
		"run -ldflags -w . -toolexec t":       "[run] [-ldflags -w . -toolexec t] ",
		"test a b -run X -toolexec t":         "[test] [a b -run X] t",
		"test a -v b -toolexec t":             "[test] [a -v b -toolexec t] ",
		"test -update -toolexec t":            "[test] [-update] t",
		"test -update golden -toolexec t":     "[test] [-update golden] t",
		"test -update=1 golden -toolexec t":   "[test] [-update=1 golden -toolexec t] ",
		"test . -args -toolexec t":            "[test] [. -args -toolexec t] ",
		"test -test.run -toolexec -- -race .": "[test] [-test.run -toolexec -- -race .] ",
	} {
		c := parse(strings.Fields(line))
		if got := fmt.Sprint(c.head, c.rest, " ", c.value("toolexec")); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}

// TestFlagsAreThoseOfTheGoCommand finds the flags in that command's source, so a release that adds one fails here.
func TestFlagsAreThoseOfTheGoCommand(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	goroot, err := gocmd.Config{}.Run("", "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	declaration := regexp.MustCompile(`(?m)^\s*(?:\w+\.Flag|cf|flags)\.(Bool|String|Int|Duration|Func|Var)[^"\n]*"([\w-]+)",`)
	found := 0
	for _, name := range []string{"work/build.go", "base/flag.go", "run/run.go", "test/testflag.go"} {
		source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "src/cmd/go/internal", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			kind, flag := match[1], match[2]
			isBool, hasValue := slices.Contains(boolFlags, flag), slices.Contains(valueFlags, flag)
			if found++; isBool == hasValue || kind != "Var" && isBool != (kind == "Bool") {
				t.Errorf("-%s, declared with %s, is in the wrong list or in none", flag, kind)
			}
		}
	}
	if found < len(boolFlags)+len(valueFlags) {
		t.Errorf("found only %d flags", found)
	}
}

func TestCommandLineWinsOverGOFLAGS(t *testing.T) {
	c := parse([]string{"build", "-linkshared=false"})
	if err := c.addDefaults(`-linkshared '-toolexec=a b' -toolexec=c`); err != nil || c.isSet("linkshared") || c.value("toolexec") != "c" {
		t.Errorf("got %v, %v", c.flags, err)
	}
}

func TestQuoting(t *testing.T) {
	words := []string{"a b", "it's", `"`, "", `C:\dir\`}
	line, err := joinQuoted(words...)
	if got, again := splitQuoted(line); !slices.Equal(got, words) || err != nil || again != nil {
		t.Errorf("got %q, %v, %v", got, err, again)
	}
	if _, err := joinQuoted(`'"`); err == nil {
		t.Error("a word that cannot be quoted is accepted")
	}
	if _, err := splitQuoted(`a 'b`); err == nil {
		t.Error("an open quote is accepted")
	}
}

func TestResponseFilesReadBack(t *testing.T) {
	args := []string{"a b", "", `"`, "two\nlines\n", `C:\new\`, "$1`'"}
	for _, release := range supportedReleases {
		path, err := writeTemp(t.TempDir(), "", responseFile(args, release))
		if got, again := readResponseFile(path, release); !slices.Equal(got, args) || err != nil || again != nil {
			t.Errorf("%s: got %q, %v, %v", release, got, err, again)
		}
	}
}

func TestMainIsDescribedByItsFlags(t *testing.T) {
	compiler := tool{args: strings.Fields("-p main -race -spectre all --shared -spectre=ret -D race -pack main.go")}
	if r, err := compiler.describeMain(); fmt.Sprint(r.Instrumentation, r.Codegen) != "[-race] [-spectre=all --shared -spectre=ret]" || err != nil {
		t.Errorf("got %v, %v", r, err)
	}
}
