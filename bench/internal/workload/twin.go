package workload

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/bench/internal/types/briskstd"
	"github.com/briskjson/briskjson/bench/internal/types/easystd"
	"github.com/briskjson/briskjson/bench/internal/types/ff"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// A Twin is one copy of the workloads' types. The copies differ only in their methods.
type Twin uint8

// The copies of the types.
const (
	Plain     Twin = iota // no methods
	Generated             // the code of briskjson and easyjson, which encoding/json does not call
	BriskStd              // briskjson's MarshalJSON and UnmarshalJSON
	EasyStd               // easyjson's MarshalJSON and UnmarshalJSON
	FF                    // the code of ffjson
)

// partialTwins holds the copies that exist for only some of the plain types.
var partialTwins = map[reflect.Type]map[Twin]func() any{
	reflect.TypeFor[plain.Reading]():        {BriskStd: fresh[briskstd.Reading], EasyStd: fresh[easystd.Reading]},
	reflect.TypeFor[plain.Order]():          {BriskStd: fresh[briskstd.Order], EasyStd: fresh[easystd.Order]},
	reflect.TypeFor[plain.Timeline]():       {BriskStd: fresh[briskstd.Timeline], EasyStd: fresh[easystd.Timeline]},
	reflect.TypeFor[plain.BidRequest]():     {BriskStd: fresh[briskstd.BidRequest], EasyStd: fresh[easystd.BidRequest]},
	reflect.TypeFor[plain.LogRecord]():      {BriskStd: fresh[briskstd.LogRecord], EasyStd: fresh[easystd.LogRecord], FF: fresh[ff.LogRecord]},
	reflect.TypeFor[plain.Customer]():       {BriskStd: fresh[briskstd.Customer], EasyStd: fresh[easystd.Customer], FF: fresh[ff.Customer]},
	reflect.TypeFor[plain.Search]():         {BriskStd: fresh[briskstd.Search], EasyStd: fresh[easystd.Search], FF: fresh[ff.Search]},
	reflect.TypeFor[plain.SearchEntities](): {FF: fresh[ff.SearchEntities]},
	reflect.TypeFor[plain.SourceHistory]():  {FF: fresh[ff.SourceHistory]},
}

func fresh[T any]() any { return new(T) }

// Maker returns a function that gives a pointer to a fresh value of one copy of
// w's type, or nil if there is no such copy.
func (w Workload) Maker(twin Twin) func() any {
	switch twin {
	case Plain:
		return w.NewPlain
	case Generated:
		return w.NewGenerated
	}
	return partialTwins[reflect.TypeOf(w.NewPlain()).Elem()][twin]
}

// View returns pointer with the type of like, a pointer to another copy of the
// same type. Both then refer to the same memory, so that one value can serve
// every library.
func View(pointer, like any) (any, error) {
	from, to := reflect.TypeOf(pointer), reflect.TypeOf(like)
	if !sameLayout(from, to, map[[2]reflect.Type]bool{}) {
		return nil, fmt.Errorf("%v is no copy of %v: run go generate", to, from)
	}
	return reflect.NewAt(to.Elem(), reflect.ValueOf(pointer).UnsafePointer()).Interface(), nil
}

func sameLayout(a, b reflect.Type, seen map[[2]reflect.Type]bool) bool {
	if a == b || seen[[2]reflect.Type{a, b}] {
		return true
	}
	seen[[2]reflect.Type{a, b}] = true
	if a.Kind() != b.Kind() || a.Size() != b.Size() {
		return false
	}
	switch a.Kind() {
	case reflect.Map:
		return sameLayout(a.Key(), b.Key(), seen) && sameLayout(a.Elem(), b.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return sameLayout(a.Elem(), b.Elem(), seen)
	case reflect.Struct:
		same := a.NumField() == b.NumField()
		for i := 0; same && i < a.NumField(); i++ {
			same = sameLayout(a.Field(i).Type, b.Field(i).Type, seen)
		}
		return same
	case reflect.Interface, reflect.Func, reflect.Chan:
		return false
	}
	return true
}
