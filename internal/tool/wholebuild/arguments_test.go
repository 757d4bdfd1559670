package wholebuild

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestArguments(t *testing.T) {
	for line, want := range map[string]string{
		"build -o x -race -tags a,b ./...":               "[./...] [-race=true -tags=a,b] [-o x -race -tags a,b ./...]",
		"build -C dir --toolexec=t -gcflags=-m .":        "[.] [] [-gcflags=-m .]",
		"install -gcflags all=-N -- a b":                 "[a b] [-gcflags=all=-N] [-gcflags all=-N -- a b]",
		"run -toolexec t . -race x":                      "[.] [] [. -race x]",
		"run a.go b.go c":                                "[a.go b.go] [] [a.go b.go c]",
		"test a b -run X -race c":                        "[a b] [-race=true] [a b -run X -race c]",
		"test -update golden -trimpath -args -tags x":    "[] [-trimpath=true] [-update golden -trimpath -args -tags x]",
		"test -covermode count .":                        "[.] [] [-covermode count .]",
		"test -test.run -race -coverpkg=all . -toolexec": "[.] [-coverpkg=all] [-test.run -race -coverpkg=all . -toolexec]",
	} {
		c := parse(strings.Fields(line))
		if got := fmt.Sprint(c.packages, c.listFlags(), c.rest); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}

func TestCommandLineWinsOverGOFLAGS(t *testing.T) {
	c := parse([]string{"build", "-pgo=off"})
	if err := c.addDefaults(`-pgo=auto '-toolexec=a b' -toolexec=c`); err != nil || c.value("pgo") != "off" || c.value("toolexec") != "c" {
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
