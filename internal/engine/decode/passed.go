package decode

import (
	"cmp"
	"encoding/json"
	"runtime"
	"sync"
	"weak"
)

// A type error that a method returns must be passed on as encoding/json would. Its offset
// counts in whatever the method decoded, and nothing in it shows that. So for as long as
// such an error lives, this table has the value that the method was given.
var methodSpans sync.Map // from weak.Pointer[json.UnmarshalTypeError] to Span

// Span is the place of a value in the input of a call, whose own value ended at CallEnd.
type Span struct{ Start, End, CallEnd int }

// noteSpan records the span of the type error in err, if there is one. The outermost call has the last word.
func noteSpan(err error, span Span) {
	budget := 64
	e := typeErrorIn(err, &budget)
	if e == nil {
		return
	}
	key := weak.Make(e)
	if _, known := methodSpans.Swap(key, span); !known {
		runtime.AddCleanup(e, methodSpans.Delete, any(key))
	}
}

// typeErrorIn looks through at most budget wrapped errors. It is not errors.As, since encoding/json
// passes on an error whose Unwrap would panic or go round in a circle.
func typeErrorIn(err error, budget *int) (found *json.UnmarshalTypeError) {
	defer func() { _ = recover() }()
	if *budget--; *budget < 0 {
		return nil
	}
	switch err := err.(type) { //nolint:errorlint // this is the unwrapping
	case *json.UnmarshalTypeError:
		return err
	case interface{ Unwrap() error }:
		return typeErrorIn(err.Unwrap(), budget)
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			found = cmp.Or(found, typeErrorIn(inner, budget))
		}
	}
	return found
}

// MethodSpan returns the value of the method from which e came, if one of our calls passed it on.
func MethodSpan(e *json.UnmarshalTypeError) (Span, bool) {
	found, _ := methodSpans.Load(weak.Make(e))
	span, ok := found.(Span)
	return span, ok
}
