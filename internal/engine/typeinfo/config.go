package typeinfo

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

// Config is a set of rules, with the state that the engines keep for it. A nil Config stands for the
// rules of encoding/json.
//
// A call starts under its root Config. On reaching a type with generated code it changes to the Config
// of that file, which then covers all that the type holds, up to the next type with other code or
// the next value that is left to the standard rules.
type Config struct {
	Profile *schema.Profile
	// Decoding and Encoding hold the functions that each engine has built for these rules.
	Decoding, Encoding Engine

	// These are set for a generated file.

	// Err, if set, is the reason that the file's code cannot run.
	Err error
	// LibraryMethods finds the methods of easyjson and ffjson, if those count.
	LibraryMethods *MethodFinder
	// Parts, if set, returns the same value every time. It is a function because a file may have thousands, and a small struct needs none.
	Parts func() *Parts

	// These are set for a Codec.

	// Unions has the unions by their interface types.
	Unions map[reflect.Type]*Union
	// Variants has the types that get a tag wherever an interface holds them.
	Variants map[reflect.Type]*schema.Variant
	// Fallbacks has the unions of each named type that is a fallback.
	Fallbacks map[reflect.Type][]*Union
	// MeetType, if set, is given each type with which a call starts, or that an interface holds, before its function is built.
	MeetType func(schema.Type)
	// files caches [Config.over], by the file's own Config.
	files sync.Map
}

// Engine is a *decode.Engine or an *encode.Engine. Those packages import this one, so it cannot name
// them. Each has a function EngineOf that returns the concrete type.
type Engine interface {
	// HasFunction reports whether the user has given a function for t in this direction.
	HasFunction(t reflect.Type) bool
}

// Engine returns the engine of one direction.
func (c *Config) Engine(dir schema.Direction) Engine {
	if dir == schema.Decoding {
		return c.Decoding
	}
	return c.Encoding
}

// IsCodec reports whether c has the rules of a Codec.
func (c *Config) IsCodec() bool { return c != nil && c.Profile.Codec != nil }

// over returns the Config that a generated file has in calls whose root is c.
func (c *Config) over(file *Config) *Config {
	if !c.IsCodec() {
		return file
	}
	return cached(&c.files, file, func() any {
		return &Config{
			Profile: c.Profile.Codec.Over(*file.Profile), Decoding: file.Decoding, Encoding: file.Encoding, Err: file.Err,
			LibraryMethods: file.LibraryMethods, Parts: file.Parts,
		}
	}).(*Config)
}

// Option is embedded in a Codec, so that package json can get its Config with no exported name.
type Option struct{ config *Config }

// NewOption returns the Option that holds c.
func NewOption(c *Config) Option { return Option{c} }

func (o *Option) heldConfig() *Config { return o.config }

// ConfigOf returns the Config of a value that embeds an [Option]. That is nil for a zero Codec.
func ConfigOf(v any) (c *Config, ok bool) {
	option, ok := v.(interface{ heldConfig() *Config })
	if !ok {
		return nil, false
	}
	return option.heldConfig(), true
}

// Parts are the functions of a generated file that belong to no type with a BriskJSON method.
type Parts struct {
	NestedStructs map[reflect.Type]*Description
	// ContainerFuncs has the instances of mem.Refill and mem.MapOps for slices and maps.
	ContainerFuncs map[Container]any
}

// Container identifies the slices of one element type, or the maps of one key and element type.
type Container struct{ Key, Elem reflect.Type }

// ContainerOf returns the Container of a slice or map type.
func ContainerOf(t reflect.Type) Container {
	if t.Kind() == reflect.Map {
		return Container{t.Key(), t.Elem()}
	}
	return Container{Elem: t.Elem()}
}
