package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// This file has the steps that take memory for a value, from the call's arena if it has one.

// Arena is an *arena.Arena. It is an interface so that only programs with an arena link that package.
type Arena interface {
	Expect(length int)
	Retire()
	Bytes(n int) []byte
	Buffer(n int) []byte
	Values(t *mem.Type, n int) mem.Ref
	Map(t *mem.Type, n int) reflect.Value
}

// useArena gives the call an arena, which may be nil. A build that cannot share memory between values does without.
func (d *Decoder) useArena(arena Arena) {
	if mem.Aliases && arena != nil {
		d.arena = arena
		arena.Expect(d.text.Len)
	}
}

// leaveArena makes the call allocate as if it had no arena, and returns that for [Decoder.returnTo]. A user's function
// knows nothing of it, and may keep the strings that it reads.
func (d *Decoder) leaveArena() (arena Arena) {
	if arena = d.arena; arena != nil {
		d.switchTo(nil)
	}
	return arena
}

func (d *Decoder) returnTo(arena Arena) {
	if arena != nil {
		d.switchTo(arena)
	}
}

// switchTo changes between the arena and the heap, and goes on with the chunk that was last used there.
func (d *Decoder) switchTo(arena Arena) {
	if d.otherChunk == nil {
		d.otherChunk = &chunk{fastLimit: -1, maxFastLen: d.chunk.maxFastLen}
	}
	d.arena, d.chunk, *d.otherChunk = arena, *d.otherChunk, d.chunk
}

// dropArena ends the call's use of its arena.
func (d *Decoder) dropArena() {
	if d.arena = nil; d.otherChunk != nil {
		d.otherChunk.reset()
	}
}

// uncleared returns n bytes of arbitrary content, and perhaps capacity for more.
func (d *Decoder) uncleared(n int) []byte {
	if d.arena != nil {
		return d.arena.Bytes(n)
	}
	return mem.Uncleared(n)
}

// newValue returns a new zero t.
func (d *Decoder) newValue(t *mem.Type) mem.Ref {
	switch {
	case d.arena != nil:
		return d.arena.Values(t, 1)
	case t.Allocate != nil:
		return mem.Target(t.Allocate())
	}
	return t.New()
}

// makeMap makes the map at v, of type t, unless it is there already. It is to have n entries.
func (d *Decoder) makeMap(t *mem.Type, v mem.Ref, n int) reflect.Value {
	m := v.Value(t)
	switch {
	case !m.IsNil():
	case d.arena != nil:
		m.Set(d.arena.Map(t, n))
	default:
		m.Set(reflect.MakeMapWithSize(t.Type, n))
	}
	return m
}

// The types that go into interfaces.
var (
	anyType, arrayType, objectType = typeFor[any](), typeFor[[]any](), typeFor[map[string]any]()
	stringType, numberType         = typeFor[string](), typeFor[json.Number]()
	int64Type, uint64Type          = typeFor[int64](), typeFor[uint64]()
)

func typeFor[T any]() *mem.Type { return mem.TypeOf(reflect.TypeFor[T]()) }

// box returns value, whose type is t, as an interface.
func box[T any](d *Decoder, t *mem.Type, value T) any {
	if d.arena == nil {
		return value
	}
	p := mem.As[T](d.arena.Values(t, 1))
	*p = value
	return mem.Box(p)
}
