package migrate

import (
	"path/filepath"
	"testing"
)

func TestMinimumGoIsThisModules(t *testing.T) {
	path, err := filepath.Abs("../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if file, err := readManifest("mod", path); err != nil || file.Go != minimumGo {
		t.Errorf("go.mod says go %q (%v), and minimumGo is %q", file.Go, err, minimumGo)
	}
}
