package migrate

import (
	"go/build/constraint"
	"testing"
)

func TestConstraintsThatAllowV2(t *testing.T) {
	for text, want := range map[string]bool{
		"goexperiment.jsonv2":            true,
		"go1.25 && goexperiment.jsonv2":  true,
		"!go1.28":                        true,
		"!go1.27 || tools":               true,
		"!(go1.27 && linux)":             true,
		"!go1.26":                        false,
		"goexperiment.jsonv2 && !go1.27": false,
		"!(go1.27 || linux)":             false,
	} {
		expr, err := constraint.Parse("//go:build " + text)
		if err != nil {
			t.Fatal(err)
		}
		if got := canBe(true, expr); got != want {
			t.Errorf("%s: got %t, want %t", text, got, want)
		}
	}
}
