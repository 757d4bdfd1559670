package cases

import (
	"cmp"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
)

// The toolchain tests also run this file, in a copy of the package that has generated code.

func TestDecodes(t *testing.T) {
	for _, c := range Decodes {
		t.Run(c.Name, func(t *testing.T) {
			input, target := []byte(c.Input), func() (any, []any) { return c.New(), nil }
			if err := cmp.Or(
				differ.Unmarshal(input, target),
				differ.Decode(input, target, differ.Strictness{}),
				differ.Decode(input, target, differ.Strictness{UseNumber: true, DisallowUnknownFields: true}),
			); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestEncodes(t *testing.T) {
	for _, c := range Encodes {
		t.Run(c.Name, func(t *testing.T) {
			if err := cmp.Or(
				differ.Marshal(c.Value()),
				differ.MarshalIndent(c.Value(), "", "\t"),
				differ.Encode(c.Value(), differ.Layout{KeepHTML: true}),
			); err != nil {
				t.Error(err)
			}
		})
	}
}
