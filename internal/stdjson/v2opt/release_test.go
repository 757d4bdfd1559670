//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2opt

import (
	jsonv2 "encoding/json/v2"
	"testing"
)

// Package json/v2 passes a call to the standard package whenever the cache gives it no engine.
func TestOnlyCheckedReleasesGetAnEngine(t *testing.T) {
	defer func(actual bool) { releaseIsChecked = actual }(releaseIsChecked)
	for version, want := range map[string]bool{
		"go1.27.0": true, "go1.27.12": true, "go1.27.3-X:nodwarf5": true,
		"go1.27rc1": false, "go1.28.0": false, "go1.270.1": false, "go1.28-devel_0123abc": false, "": false,
	} {
		releaseIsChecked = isChecked(version)
		cache := Cache[Settings]{Prepare: func(s *Settings) *Settings { return s }}
		for _, options := range [][]jsonv2.Options{nil, {jsonv2.Deterministic(true)}, {jsonv2.DefaultOptionsV2()}} {
			if got := cache.Get(options) != nil; got != want {
				t.Errorf("%q with %d options: has an engine: %t, want %t", version, len(options), got, want)
			}
		}
	}
}
