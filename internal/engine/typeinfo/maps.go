package typeinfo

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// commonMapFunc returns the instance of [mem.MapOps] for t if t is one of the usual maps from strings, which
// are thus fast without generated code. Otherwise it returns nil. Each case adds to the size of every program.
func commonMapFunc(t reflect.Type) any {
	if t.Key() != reflect.TypeFor[string]() {
		return nil
	}
	switch elem := t.Elem(); {
	case elem == reflect.TypeFor[string]():
		return mem.MapOps[string, string]
	case elem == reflect.TypeFor[any]():
		return mem.MapOps[string, any]
	case elem == reflect.TypeFor[bool]():
		return mem.MapOps[string, bool]
	case elem == reflect.TypeFor[int]():
		return mem.MapOps[string, int]
	case elem == reflect.TypeFor[int64]():
		return mem.MapOps[string, int64]
	case elem == reflect.TypeFor[float64]():
		return mem.MapOps[string, float64]
	case elem == reflect.TypeFor[[]string]():
		return mem.MapOps[string, []string]
	case elem == reflect.TypeFor[json.RawMessage]():
		return mem.MapOps[string, json.RawMessage]
	}
	return nil
}
