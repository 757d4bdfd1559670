package decode

import (
	"errors"
	"fmt"
	"testing"
)

// The path and the type of an error are worked out afterwards, from its offset alone.
func TestErrorPath(t *testing.T) {
	type level int
	type embedded struct{ Deep map[string][]*level }
	type top struct {
		*inner
		embedded
		Any any
	}
	sameAsStandard(t, func() top { return top{Any: new([]inner)} },
		`{"deep":{"a":[1],"b":[2,"x"]}}`, `{"Any":[{},{"Y":true}]}`, `{"X":1}`, `{"Deep":[]}`, `{"Deep":{"a":[1e40]},"Any":1}`)
}

func TestInputErrorOf(t *testing.T) {
	const input = ` {"A":1,"nope":2} `
	err := Unmarshal([]byte(input), new(outer), DisallowUnknownFields, 0)
	wrapped := fmt.Errorf("reading: %w", err)
	if e, ok := InputErrorOf(wrapped); !ok || e.Kind != UnknownField || e.Key != "nope" {
		t.Fatalf("InputErrorOf(%v) = %+v", wrapped, e)
	}
	if offset, end, _ := OffsetOf(wrapped); offset != len(` {"A":1,`) || end != len(input)-1 {
		t.Errorf("OffsetOf(%v) = %d, %d", wrapped, offset, end)
	}
	if AsInputError(err) == nil || AsInputError(wrapped) != nil {
		t.Error("AsInputError must not unwrap")
	}
}

type lateError struct{ *InputError }

// A package may be initialised, and keep an error, before the package with the public type.
func TestPublicErrorThatIsRegisteredLate(t *testing.T) {
	defer publicErrors[MissingKey].Store(publicErrors[MissingKey].Swap(nil))
	early := (&InputError{Kind: MissingKey, Key: "id"}).public()
	SetPublicError(MissingKey, func(e *InputError) lateError { return lateError{e} }, func(e lateError) *InputError { return e.InputError })
	if e, ok := errors.AsType[lateError](early); !ok || e.Key != "id" {
		t.Errorf("errors.As does not find the public type in %#v", early)
	}
}
