package decode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"hash/maphash"
	"reflect"
	"runtime"
	"sync"
	"weak"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// The error of a method is returned as it is, and seldom says where it arose. So for as long
// as such an error lives, this table has the value that the method was given, for Explain.
var (
	origins    sync.Map // from weak.Pointer[byte] to Origin
	originSeed = maphash.MakeSeed()
)

// Origin is the value whose method returned an error.
type Origin struct {
	Span
	// callStart is where the value of the call starts, and digest is a hash of that value. One
	// error may be returned by many calls, and the hash tells which input the span is about.
	callStart int
	digest    uint64
}

// IsIn reports whether o is about a call whose value had the given text.
func (o Origin) IsIn(value []byte) bool { return maphash.Bytes(originSeed, value) == o.digest }

// noteOrigin records that a method returned err for the value from start to end in the input of a call.
func noteOrigin(err error, input []byte, start, end int) {
	address := identity(err)
	if _, hasSpan := err.(*json.UnmarshalTypeError); hasSpan || address == nil { //nolint:errorlint // only spares work
		return
	}
	// The method may have passed on the error of a call of its own, which knew a smaller value.
	if inner, ok := OriginOf(err); ok && inner.IsIn(input[start:end]) {
		shift := start - inner.callStart
		start, end = inner.Start+shift, inner.End+shift
	}
	callEnd := valueEnd(input)
	value := bytes.TrimLeft(input[:callEnd], " \t\r\n")
	origin := Origin{Span{start, end, callEnd}, callEnd - len(value), maphash.Bytes(originSeed, value)}
	key := weak.Make(address)
	if _, known := origins.Swap(key, origin); !known {
		runtime.AddCleanup(address, origins.Delete, any(key))
	}
}

// OriginOf returns the value of the method from which err came, or an error that it wraps, if one of our calls passed that on.
func OriginOf(err error) (origin Origin, ok bool) {
	// As in typeErrorIn, a user's Unwrap may panic or go round in a circle.
	defer func() { _ = recover() }()
	for range 64 {
		if address := identity(err); address != nil {
			if found, known := origins.Load(weak.Make(address)); known {
				origin, ok = found.(Origin)
				return origin, ok
			}
		}
		if err = errors.Unwrap(err); err == nil {
			break
		}
	}
	return Origin{}, false
}

// identity returns the address of an error that is a pointer to a struct with a string or an interface, or nil.
// Such a struct is in Go's memory, as a weak pointer demands, and shares its address with no other error.
func identity(err error) *byte {
	v := reflect.ValueOf(err)
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct {
		return nil
	}
	for n := range v.Elem().NumField() {
		if kind := v.Elem().Field(n).Kind(); kind == reflect.String || kind == reflect.Interface {
			return mem.FirstByte(v)
		}
	}
	return nil
}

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

// relocate returns err, which a hook gave, with its place counted in the whole input if it
// is a type error that names a place in the hook's own value.
func (f *pendingError) relocate(err error, value []byte) error {
	e, ok := err.(*json.UnmarshalTypeError) //nolint:errorlint // a wrapped error is not amended
	if !ok || e == nil {
		return err
	}
	within := *e
	within.Offset -= int64(f.HookStart)
	// An offset is just past the token at fault, or for an interface at its start.
	offset := within.Offset - 1
	if e.Type != nil && e.Type.Kind() == reflect.Interface {
		offset++
	}
	if offset < 0 || offset >= int64(len(value)) {
		return err
	}
	return cmp.Or(f.Relocated(within, scan.Keys(scan.PathTo(value, int(offset)))), err)
}
