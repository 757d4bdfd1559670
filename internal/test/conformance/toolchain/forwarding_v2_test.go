//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package toolchain

import "testing"

// The first call reads its options through the standard package. Further ones must run none of its statements.
func TestOrdinaryValuesNeverReachStandardV2(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.race = false
	m.copy("testdata/forwarding/forwarding_test.go")
	m.buildTests("-covermode=count", "-coverpkg=encoding/json/...")
	calls := counter{m, "TestCalls", anyFile}

	for _, call := range []string{"Marshal", "MarshalWrite", "Unmarshal", "UnmarshalRead"} {
		for options, isForwarded := range map[string]bool{"none": false, "legacy": false, "formatting": false, "others": false, "functions": true} {
			once, often := calls.count(call, options, 1), calls.count(call, options, 20)
			if (often > once) != isForwarded {
				t.Errorf("%s with options %q: %d statements for one call, and %d for twenty", call, options, once, often)
			}
		}
	}
}
