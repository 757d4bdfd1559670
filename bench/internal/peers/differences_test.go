package peers

import (
	"slices"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// TestDifferences demands that a library has just the differences that are listed for its version.
func TestDifferences(t *testing.T) {
	for _, l := range libraries() {
		t.Run(l.String(), func(t *testing.T) {
			if !l.IsCompared() {
				t.Errorf("%s is not among the compared versions", l)
			}
			listed := differences.Of(l.Library)
			for _, d := range differences.All() {
				// A probe's results are those on one Go release. On the other release, the only mistake is a difference that shows and is not listed.
				shows, isOwnRelease := false, probes[d.Name][0].needsGo127 == jsonversion.V2
				for _, p := range probes[d.Name] {
					old, now := p.run(l.old), p.run(l.now)
					if isOwnRelease && now != p.now {
						t.Errorf("%s: ours gives %q, want %q", d.Name, now, p.now)
					}
					shows = shows || old == p.old && old != now
				}
				if isListed := slices.Contains(listed, d); shows != isListed && (isOwnRelease || shows) {
					t.Errorf("%s shows: %t, is listed: %t", d.Name, shows, isListed)
				}
			}
		})
	}
}

func TestEachDifferenceIsFoundInItsProbes(t *testing.T) {
	all := differences.All()
	if len(all) != len(probes) {
		t.Errorf("%d differences have %d lists of probes", len(all), len(probes))
	}
	for _, d := range all {
		if len(probes[d.Name]) == 0 {
			t.Errorf("%s has no probe", d.Name)
		}
		for _, p := range probes[d.Name] {
			if p.old == p.now {
				t.Errorf("%s: a probe shows no difference", d.Name)
			}
			if d.DependsOnType() && p.argument != nil && len(differences.ContentsOf(d.Direction, staticTypes{}.of(p.argument)).Find(d)) == 0 {
				t.Errorf("%s is not found in %v", d.Name, p.argument)
			}
		}
	}
}
