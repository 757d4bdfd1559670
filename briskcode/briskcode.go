// Package briskcode is what generated code calls. Nothing else should: its functions
// trust their arguments, and misuse can corrupt memory.
//
// Generated files outlive the release that wrote them, so this package only grows.
package briskcode

import (
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Marshal is the body of a generated MarshalJSON. HTML escaping is left to the caller.
func Marshal(p any) ([]byte, error) {
	if err := typeinfo.CheckMethod(p, schema.MarshalJSON); err != nil {
		return nil, err
	}
	return encode.MarshalForStandard(p)
}

// Unmarshal is the body of a generated UnmarshalJSON, whose caller may reuse data.
func Unmarshal(data []byte, p any) error {
	if err := typeinfo.CheckMethod(p, schema.UnmarshalJSON); err != nil {
		return err
	}
	return decode.Unmarshal(data, p, 0, decode.Transient)
}

// Slice is listed in [File.Parts] for each element type, so that the engine can allocate those slices without
// reflection.
func Slice[E any](to *[]E, from []E, capacity int, clears bool) {
	mem.Refill(to, from, capacity, clears)
}

// Map is like [Slice] for the maps from K to V.
func Map[K comparable, V any](operation uint8, m *map[K]V, keys []K, values []V) int {
	return mem.MapOps(mem.MapOperation(operation), m, keys, values)
}
