package conformance

import (
	"reflect"
	"slices"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// repeat runs check on a fresh source each round, until a few rounds have failed.
func repeat(t *testing.T, usual int, check func(random.Source) error) {
	t.Helper()
	seeds, failures := effort.Rand(t), 0
	for round := range effort.Rounds(t, usual) {
		if err := check(random.New(seeds.Uint64())); err != nil {
			t.Errorf("round %d: %v", round, err)
			if failures++; failures == 5 {
				t.FailNow()
			}
		}
	}
}

func TestRandomTypes(t *testing.T) {
	repeat(t, 1500, func(s random.Source) error { return differ.Type(s.Type(), s.Uint64(), 4) })
}

// TestSpecimens puts each specimen in every position that changes which of its methods apply.
func TestSpecimens(t *testing.T) {
	for _, typ := range slices.Concat(specimen.Concrete, specimen.Interfaces) {
		t.Run(typ.String(), func(t *testing.T) {
			places := positions(typ)
			repeat(t, 1, func(s random.Source) error {
				for _, place := range places {
					if err := differ.Type(place, s.Uint64(), 5); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
}

func positions(t reflect.Type) []reflect.Type {
	places := []reflect.Type{t, reflect.SliceOf(t), reflect.ArrayOf(1, t), reflect.MapOf(reflect.TypeFor[string](), t)}
	if t.Comparable() {
		places = append(places, reflect.MapOf(t, reflect.TypeFor[bool]()))
	}
	for _, field := range []reflect.Type{t, reflect.PointerTo(t)} {
		for _, tag := range []reflect.StructTag{``, `json:",omitempty"`, `json:",omitzero"`, `json:",string"`} {
			places = append(places, reflect.StructOf([]reflect.StructField{{Name: "F", Type: field, Tag: tag}}))
		}
	}
	return places
}

func TestInvalidDestinations(t *testing.T) {
	for _, destination := range []any{nil, 1, "s", (*int)(nil), struct{}{}, map[string]int{}, []int{}} {
		for _, input := range []string{"1", "{}", "", "[1,"} {
			target := func() (any, []any) { return destination, nil }
			must(t, differ.Unmarshal([]byte(input), target), differ.Decode([]byte(input), target, differ.Strictness{}))
		}
	}
}

func must(t *testing.T, differences ...error) {
	t.Helper()
	for _, err := range differences {
		if err != nil {
			t.Fatal(err)
		}
	}
}
