//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"slices"
	"testing"

	"github.com/briskjson/briskjson/internal/conformance/differ"
	"github.com/briskjson/briskjson/internal/conformance/random"
	"github.com/briskjson/briskjson/internal/conformance/specimen"
)

func TestV2RandomTypes(t *testing.T) {
	repeat(t, 1000, func(s random.Source) error { return differ.TypeV2(s.Type(), s.Uint64(), 3) })
}

func TestV2Specimens(t *testing.T) {
	for _, typ := range slices.Concat(specimen.Concrete, specimen.Interfaces) {
		t.Run(typ.String(), func(t *testing.T) {
			places := positions(typ)
			repeat(t, 1, func(s random.Source) error {
				for _, place := range places {
					if err := differ.TypeV2(place, s.Uint64(), 4); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
}
