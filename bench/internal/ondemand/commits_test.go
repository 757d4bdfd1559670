//go:build unix

package ondemand

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func (c checkout) git(args ...string) string {
	c.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = c.path(".."), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// newHistory returns a checkout whose library is v1 and v2 in two commits, and v3 in the working tree.
// The benchmark's input is "a" in the commits, and "b" in the working tree.
func newHistory(t *testing.T) checkout {
	c := newCheckout(t)
	c.write(".gitignore", "copied.go\n")
	c.write("deleted.txt", "")
	c.git("init")
	c.git("add", ".")
	c.git("commit", "-m", "first")
	c.git("tag", "a;b$(c)")
	c.replace("../version/version.go", "v1", "v2")
	c.git("commit", "-am", "second")

	c.write("../version/version.go", "package version")
	c.write("../version/untracked.go", `package version; const Name = "v3"`)
	c.replace("internal/types/input.go", "// a", "// b")
	c.write("internal/types/copied.go", "stale")
	if err := os.Remove(c.path("deleted.txt")); err != nil {
		t.Fatal(err)
	}
	return c
}

// compare returns all that a comparison prints, and checks that it leaves nothing behind.
func (c checkout) compare(before, after string) (string, error) {
	c.Helper()
	state := func() string {
		return c.git("status", "--porcelain", "--ignored") + c.git("diff") + c.git("worktree", "list")
	}
	earlier := state()
	cmd := c.launcher(before, after, "describe")
	cmd.Env = append(cmd.Env, launcherVariable+"=compare")
	out, err := cmd.CombinedOutput()
	if later := state(); later != earlier {
		c.Errorf("the repository went from\n%s\nto\n%s", earlier, later)
	}
	c.wantNoBinary()
	return string(out), err
}

func TestEachSideHasItsOwnLibraryAndGenerator(t *testing.T) {
	c := newHistory(t)
	for _, test := range []struct{ before, after, want string }{
		{"a;b$(c)", "HEAD", "library v1, code v1 b; library v2, code v2 b"},
		{"HEAD", WorkingTree, "library v2, code v2 b; library v3, code v3 b"},
	} {
		if out, err := c.compare(test.before, test.after); err != nil || !strings.HasSuffix(out, test.want) {
			t.Errorf("%+v: printed %q and ended with %v", test, out, err)
		}
	}
}

func TestComparingNamesWhatFailed(t *testing.T) {
	c := newHistory(t)
	for _, name := range []string{"missing", "--all", "^HEAD", "HEAD:go.mod", "HEAD; touch x"} {
		if out, err := c.compare("HEAD", name); err == nil || !strings.Contains(out, `no commit "`+name+`"`) {
			t.Errorf("%q: printed %q and ended with %v", name, out, err)
		}
	}
	c.replace("program/main.go", "version.Name", "version.Missing")
	if out, err := c.compare("HEAD~", "HEAD"); err == nil || !strings.Contains(out, "against HEAD~") {
		t.Errorf("printed %q and ended with %v, want a failure to build", out, err)
	}
}
