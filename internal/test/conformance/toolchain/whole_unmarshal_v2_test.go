//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package toolchain

import "testing"

func TestWholeBuildUnmarshalsAsV2Does(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.race = false
	m.copy("testdata/v2unmarshal/compare_test.go", "testdata/v2unmarshal/engine_test.go")
	m.useWholeBuild()
	m.buildTests()
	m.expect(m.tests(), 0, "PASS")
}
