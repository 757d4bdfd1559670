package decode

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Engine decodes under one [typeinfo.Config]. It builds a [Func] for each type that it meets, and keeps
// them, so those of a Codec are collected with it.
type Engine struct {
	config *typeinfo.Config
	// Flags are those that a Codec gives to its calls.
	Flags Flags

	// build is nil in [StandardEngine]. Only programs that need another builder link it.
	build Builder
	// library is set for a generated file that uses the methods of easyjson or ffjson.
	library Library
	// functions are those that the user has given to a Codec.
	functions map[reflect.Type]Function
	// placer is set for a Codec, and gathersErrors says that it reports more than the first error.
	placer        errorPlacer
	gathersErrors bool
	// hasOtherFunction, if set, finds the types for which encoding/json/v2 has a function of the user's.
	hasOtherFunction func(reflect.Type) bool
	// listsDuplicates says that repeated keys are listed, for [Kubernetes].
	listsDuplicates bool

	funcs typeinfo.Funcs[Func]
	// pathTypes has a *pathType for the typeKey of each type that has been on the path to an error.
	pathTypes    sync.Map
	destinations mem.Cache // of *destination
}

// Builder returns the Func for a type that has the given shape.
type Builder func(typeKey, schema.Shape) Func

// StandardEngine has the rules of encoding/json.
var StandardEngine = &Engine{}

// newEngine returns an engine, and links config to it.
func newEngine(config *typeinfo.Config, build Builder) *Engine {
	engine := &Engine{config: config, build: build}
	config.Decoding = engine
	return engine
}

// EngineOf returns the engine of a Config.
func EngineOf(config *typeinfo.Config) *Engine {
	if config == nil {
		return StandardEngine
	}
	return config.Decoding.(*Engine)
}

// HasFunction implements [typeinfo.Engine].
func (engine *Engine) HasFunction(t reflect.Type) bool {
	return engine.functions[t] != nil || engine.hasOtherFunction != nil && engine.hasOtherFunction(t)
}

func structsFor(tk typeKey) map[typeKey]Func { return EngineOf(tk.Root()).funcs.Structs }
