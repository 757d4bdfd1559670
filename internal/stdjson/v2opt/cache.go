//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2opt

import (
	"bytes"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Cache maps recent lists of options to the engine that Prepare has made for them.
type Cache[T any] struct {
	Direction schema.Direction
	Prepare   func(*Settings) *T

	none atomic.Pointer[T]
	// Programs use few lists, so a linear search is faster than hashing them. The oldest entry is replaced.
	recent [32]atomic.Pointer[entry[T]]
	added  atomic.Uint32
}

type entry[T any] struct {
	options  []jsonv2.Options
	prepared *T
}

// The dynamic types of the options that hold pointers: the result of JoinOptions, and the lists of functions.
var (
	joinedType   = reflect.TypeOf(jsonv2.DefaultOptionsV2())
	joinedID     = mem.TypeID(jsonv2.DefaultOptionsV2())
	joinedSize   = int(reflect.Indirect(reflect.ValueOf(jsonv2.DefaultOptionsV2())).Type().Size())
	functionsIDs = [...]uintptr{
		schema.Decoding: mem.TypeID(jsonv2.WithUnmarshalers(nil)),
		schema.Encoding: mem.TypeID(jsonv2.WithMarshalers(nil)),
	}
)

// Get returns what was prepared for the options, or nil if only the standard package can follow them.
// On a release of Go that has not been checked, it always returns nil.
func (c *Cache[T]) Get(options []jsonv2.Options) *T {
	if !releaseIsChecked {
		return nil
	}
	if len(options) == 0 {
		if c.none.Load() == nil {
			c.none.Store(c.Prepare(Read(nil)))
		}
		return c.none.Load()
	}
	for n := range c.recent {
		if e := c.recent[n].Load(); e != nil && slices.EqualFunc(e.options, options, isSame) {
			return e.prepared
		}
	}
	if slices.ContainsFunc(options, c.isOpaque) { // such lists are not kept, since they hold the user's functions
		return nil
	}

	e := &entry[T]{options: make([]jsonv2.Options, len(options))}
	for n, option := range options {
		e.options[n] = snapshot(option)
	}
	if settings := Read(e.options); settings != nil {
		e.prepared = c.Prepare(settings)
	}
	c.recent[(c.added.Add(1)-1)%uint32(len(c.recent))].Store(e)
	return e.prepared
}

// isOpaque reports whether an option holds functions of the user's, which only the standard package can call, or is
// experimental.
func (c *Cache[T]) isOpaque(option jsonv2.Options) bool {
	switch id := mem.TypeID(option); {
	case id == functionsIDs[c.Direction]:
		return true
	case id != joinedID:
		_, isExperiment := option.(interface{ ExperimentalSupportFormatTag() bool })
		return isExperiment
	case c.Direction == schema.Encoding:
		functions, _ := jsonv2.GetOption(option, jsonv2.WithMarshalers)
		return functions != nil
	}
	functions, _ := jsonv2.GetOption(option, jsonv2.WithUnmarshalers)
	return functions != nil
}

// snapshot copies joined options, since those of a coder change as it works.
func snapshot(option jsonv2.Options) jsonv2.Options {
	if mem.TypeID(option) != joinedID {
		return option
	}
	own := reflect.New(joinedType.Elem())
	own.Elem().Set(reflect.ValueOf(option).Elem())
	return own.Interface().(jsonv2.Options)
}

// isSame compares a snapshot with an option. It may report false for equal indent strings at different addresses,
// which only costs a cache miss.
func isSame(kept, option jsonv2.Options) bool {
	switch {
	case mem.TypeID(kept) != joinedID || mem.TypeID(option) != joinedID:
		return kept == option
	case mem.Aliases: // only then can memory be seen as bytes
		return bytes.Equal(mem.Target(kept).Bytes(joinedSize), mem.Target(option).Bytes(joinedSize))
	}
	return reflect.DeepEqual(kept, option)
}
