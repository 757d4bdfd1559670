package load

import (
	"go/build"
	"go/build/constraint"
	"go/token"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

func parsed(t *testing.T, name, source string) *File {
	t.Helper()
	f, err := Parse(gocmd.Config{Overlay: map[string][]byte{name: []byte(source)}}, token.NewFileSet(), name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// A file with the constraint that was found must be in just the builds that have the original.
func TestConstraintsAgreeWithPackageBuild(t *testing.T) {
	names := []string{
		"a.go", "linux.go", "a_linux.go", "a_arm64.go", "a_linux_arm64_test.go", "a_arm64_linux.go",
		"a_linux.pb.go", "a.pb_linux.go", "a_windows_test.pb.go", "a_unix.go", "a_linux_x.go",
	}
	heads := []string{
		"", "//go:build x\n", "// +build x\n\n", "// +build x\n", "\ufeff// +build !x\r\n\r\n", "// +build x linux\n// +build !arm64\n\n",
		"//go:build !x\n// +build x\n\n", "// +build x\n\n//go:build !x\n", "/* a */\n\n// +build x\n\n", "/*\n//go:build x\n*/\n",
	}
	for _, name := range names {
		for _, head := range heads {
			source, twin := head+"package p\n\n// +build y\n", "package p"
			if found := parsed(t, name, source).Constraint; found != nil {
				twin = "//go:build " + found.String() + "\n\n" + twin
			}
			for n := range 8 {
				in := build.Context{GOOS: []string{"linux", "windows"}[n&1], GOARCH: []string{"amd64", "arm64"}[n>>1&1], BuildTags: []string{"x"}[:n>>2]}
				if got, want := builds(in, "x.go", []byte(twin)), builds(in, name, []byte(source)); got != want {
					t.Errorf("%s with %q became %q: built for %s/%s %v is %t", name, head, twin, in.GOOS, in.GOARCH, in.BuildTags, got)
				}
			}
		}
	}
}

func TestImplies(t *testing.T) {
	p := Program{satisfiable: map[string]bool{}}
	for _, c := range []struct {
		have, want string
		implies    bool
	}{
		{"", "go1.21", true}, {"", "go1.27", false}, {"", "x", false}, {"", "x || !x", true},
		{"x && y", "x", true}, {"x", "x && y", false}, {"x", "x || y", true}, {"!x", "!(x && y)", true},
		{"linux", "unix", true}, {"unix", "linux", false}, {"linux", "!windows", true}, {"android", "linux", true},
		{"!windows", "unix", false}, {"amd64", "!arm64", true}, {"linux", "!arm64", false}, {"amd64.v3", "!arm64", false},
	} {
		have, _ := constraint.Parse("//go:build " + c.have) // nil if empty
		want, err := constraint.Parse("//go:build " + c.want)
		if got := p.Implies(have, want); got != c.implies || err != nil {
			t.Errorf("%q implies %q: got %t, %v", c.have, c.want, got, err)
		}
	}
}
