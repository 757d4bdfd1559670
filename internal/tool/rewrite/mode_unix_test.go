//go:build unix

package rewrite

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestModes(t *testing.T) {
	t.Chdir(t.TempDir())
	for umask, fresh := range map[int]fs.FileMode{0o077: 0o600, 0o002: 0o664} {
		before := syscall.Umask(umask)
		err := errors.Join(os.RemoveAll("new"), os.WriteFile("old", nil, 0o600), os.Chmod("old", 0o747),
			Apply([]Change{{"old", []byte("1")}, {"new", []byte("2")}}))
		if syscall.Umask(before); err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]fs.FileMode{"old": 0o747, "new": fresh} {
			if info, err := os.Stat(name); err != nil || info.Mode() != want {
				t.Errorf("%s under umask %o: %v, %v; want %v", name, umask, info, err, want)
			}
		}
	}
}
