//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package jsonv2

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// decodeFunc is [decode.V2Engine.DecodeNext].
type decodeFunc = func(in *jsontext.Decoder, coder decode.Coder, out any) (done bool, err error)

// unmarshalEngine has the methods of briskUnmarshalEngine in unmarshal.go.txt.
type unmarshalEngine struct {
	originals decode.Originals
	optionsOf func(flags uint64) jsonv2.Options

	// decodings grows under adding. It holds no function of a user's, so the types in the program bound its length.
	decodings atomic.Pointer[[]decoding]
	adding    sync.Mutex
}

// decoding is the engine for one set of options.
type decoding struct {
	flags     uint64
	functions []reflect.Type
	decode    decodeFunc
}

// TakeOriginalUnmarshalers takes the original code, and a function that turns its flags into options.
func (e *unmarshalEngine) TakeOriginalUnmarshalers(originals decode.Originals, optionsOf func(flags uint64) jsonv2.Options) {
	e.originals, e.optionsOf = originals, optionsOf
	e.decodings.Store(new([]decoding))
}

// DecodeFunc returns the function for the given flags, and for users' functions with the given set of parameter types.
// It returns nil if the engine cannot follow the flags, or if a function is offered every value.
func (e *unmarshalEngine) DecodeFunc(flags uint64, functions []reflect.Type) decodeFunc {
	if known := e.find(flags, functions); known != nil {
		return known.decode
	}
	takesAll := slices.ContainsFunc(functions, reflect.TypeFor[any]().AssignableTo)
	added := decoding{flags: flags, functions: slices.Clone(functions)}
	if settings := v2opt.Read([]jsonv2.Options{e.optionsOf(flags)}); settings != nil && !takesAll {
		added.decode = decode.NewCoderEngine(settings, added.functions, e.originals).DecodeNext
	}

	e.adding.Lock()
	defer e.adding.Unlock()
	if known := e.find(flags, functions); known != nil {
		return known.decode
	}
	e.decodings.Store(new(append(*e.decodings.Load(), added)))
	return added.decode
}

func (e *unmarshalEngine) find(flags uint64, functions []reflect.Type) *decoding {
	isNew := func(t reflect.Type) bool { return !slices.Contains(functions, t) }
	known := *e.decodings.Load()
	for n := range known {
		if d := &known[n]; d.flags == flags && len(d.functions) == len(functions) && !slices.ContainsFunc(d.functions, isNew) {
			return d
		}
	}
	return nil
}
