// Package encode turns Go values into JSON.
//
// An [Engine] builds a [Func] for each type that it meets, by reflection, and keeps it. An [Encoder]
// holds the output and the other state of one call. Each kind of value has a file, such as struct.go
// or map.go, with the code that encoding/json, its v2, Codecs and generated code all share. What v2
// does differently is beside it, in struct_v2.go or map_v2.go.
//
// Every encode function takes the offset at which to write, and returns the offset after what it
// wrote. Writes of bounded size do not check the buffer's capacity, because [Encoder.Reserve] leaves
// enough for a run of them. An error unwinds the calls by a panic that never leaves this package.
package encode

import (
	"reflect"
	"sync"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// Flags adjust one call. The public json.AppendFlags have the same values.
type Flags uint32

// The flags.
const (
	EscapeHTML Flags = 1 << iota
	SortMapKeys
	TrustRawMessage
	NilSliceAsEmpty
	NilMapAsEmpty
	DurationStrings
	NaNAsNull

	// Public is every flag that package json exports.
	Public = NaNAsNull<<1 - 1
	// Standard is the behaviour of encoding/json.
	Standard = EscapeHTML | SortMapKeys
)

// Encoder is the state of one call. Encoders are pooled; see [Get].
type Encoder struct {
	buf     mem.Bytes // storage, without bounds checks
	limit   int       // the last offset at which a run of writes may start
	escapes *scan.EscapeSet
	flags   Flags
	// unwinding is set while the panic of fail is on its way.
	unwinding bool
	// forStandard is set by [MarshalForStandard].
	forStandard bool
	engine      *Engine
	err         error

	depth  depthState
	last   lastCall
	stream streamState
	maps   mapState
	tags   tagState
	wire   Writer
	hooks  *hook.Writer // calls MarshalJSONTo methods under the rules of encoding/json

	storage   []byte
	ownBuffer *largeBuffer // holds the Encoder's own buffer while storage is a borrowed one
	// scratch is a stack of short texts, such as the keys of maps. values has a *valueStack for each type.
	scratch []byte
	values  pool.Scratch
	layout  scan.Layout

	// v2 is nil unless the engine is one of package json/v2. idleV2 keeps it for reuse while another has the Encoder.
	v2, idleV2 v2Handler
}

// lastCall is what an Encoder remembers of its previous call, since the next one is usually alike.
type lastCall struct {
	// encode is the function for typeID, the type of the last top-level value. It saves a cache lookup.
	typeID uintptr
	encode contentFunc
	// size is the length of the last output. After a very large one, the buffer grows to that size in one step.
	// Marshal also records the one before that.
	size, sizeBefore int
	// outputLen is the length of the output of Marshal that the buffer still holds, or 0.
	// matchedInner says that this call has found a method's result in another Encoder. See [Encoder.isLastOutput].
	outputLen    int
	matchedInner bool
}

// v2Handler is called at the slow points of the shared code where package json/v2 differs. It is an
// interface so that only programs which use that package link its code. Offsets are in the buffer.
type v2Handler interface {
	// flushable returns how many of the first i bytes may be sent to the writer.
	flushable(i int) int
	// Each of these ends the call with the error of encoding/json/v2, and does not return.
	invalidUTF8(i int)
	invalidFloat(i int, f reflect.Value)
	invalidTime(i int, t time.Time)
	cycle(i int, t reflect.Type)
	tooDeep(i int)
}

var encoders = sync.Pool{New: func() any {
	e := new(Encoder)
	e.setBuffer(make([]byte, initialBuffer))
	return e
}}

// Get returns an Encoder of the [StandardEngine].
func Get() *Encoder { return StandardEngine.Get() }

// Get returns an Encoder, which the caller gives back with [Release] unless [Run] panics.
func (engine *Engine) Get() *Encoder {
	e := encoders.Get().(*Encoder)
	if e.engine != engine {
		e.engine, e.last.typeID, e.flags, e.escapes = engine, 0, 0, scan.PlainEscapes
		if e.v2 != nil {
			e.v2, e.idleV2 = nil, e.v2
		}
	}
	e.last.outputLen = 0
	return e
}

// Release keeps e for reuse, unless it has grown too large.
func Release(e *Encoder) {
	if e.ownBuffer != nil {
		e.returnBuffer()
	}
	if dialect.HasHooks && e.hooks != nil {
		e.hooks.Release()
		e.hooks = nil
	}
	const perEntry = 24 // roughly the bytes that a map's entry or an edit takes
	entries := cap(e.maps.names) + cap(e.maps.anyValues) + cap(e.tags.edits)
	switch {
	case e.err != nil: // That has left the scratch in use, so only the buffer is kept.
		storage := e.storage
		*e = Encoder{}
		e.setBuffer(storage)
		encoders.Put(e)
	case !pool.Keeps(4 * (e.values.Size + perEntry*entries + cap(e.scratch))):
	case e.last.matchedInner:
		// An enclosing call will look for this output in the next Encoder that the pool gives. The pool
		// favours what it was given first, so the Encoder of the inner call must go back in after e.
		inner := encoders.Get()
		e.last.matchedInner = false
		encoders.Put(e)
		encoders.Put(inner)
	default:
		encoders.Put(e)
	}
}

// Run encodes v. The result is valid until e is used again or released, and has capacity for a newline.
func Run(e *Encoder, v any, flags Flags) (out []byte, err error) {
	e.setFlags(flags)
	defer e.catch(&err)
	if id := mem.TypeID(v); id == e.last.typeID && id != 0 {
		return e.output(e.last.encode(e, 0, v)), nil
	}
	return e.output(e.Any(0, &v)), nil
}

// RunFunc is [Run] for a function that writes one value at offset 0.
func RunFunc(e *Encoder, flags Flags, value func(*Encoder) int) (out []byte, err error) {
	e.setFlags(flags)
	defer e.catch(&err)
	return e.output(value(e)), nil
}

func (e *Encoder) setFlags(flags Flags) {
	if flags == e.flags {
		return
	}
	e.flags, e.escapes = flags, scan.PlainEscapes
	if flags&EscapeHTML != 0 {
		e.escapes = scan.HTMLEscapes
	}
}

// FlagsOf returns the flags of the call.
func FlagsOf(e *Encoder) Flags { return e.flags }

// output returns the whole value, which ends at i.
func (e *Encoder) output(i int) []byte {
	if e.depth.deep != nil {
		e.endDeep(i)
	}
	e.last.size = i
	return e.storage[:i]
}

// Marshal is [Engine.Marshal] for the [StandardEngine].
func Marshal(v any, flags Flags) ([]byte, error) { return StandardEngine.Marshal(v, flags) }

// Marshal encodes v into a new slice.
func (engine *Engine) Marshal(v any, flags Flags) ([]byte, error) {
	e := engine.Get()
	before := e.last.size
	if before >= minExpectedSize {
		e.expectSameSize(v)
	}
	out, err := Run(e, v, flags)
	if err != nil {
		Release(e)
		return nil, err
	}
	e.last.sizeBefore = before
	switch {
	case flags != Standard:
	case e.ownBuffer == nil:
		e.last.outputLen = len(out)
	default:
		e.ownBuffer.outputLen = len(out)
	}
	return e.takeOutput(out), nil
}

// MarshalForStandard returns the result of a MarshalJSON method that encoding/json may have called.
// That package escapes the result for HTML if its own caller wants that. It cannot do so inside a
// string that the string option has quoted twice, so only those are escaped here.
func MarshalForStandard(v any) ([]byte, error) {
	e := Get()
	e.forStandard = true
	out, err := Run(e, v, SortMapKeys)
	if err != nil {
		return nil, err
	}
	e.forStandard = false
	return e.takeOutput(out), nil
}

// Append encodes v to the end of dst.
func (engine *Engine) Append(dst []byte, v any, flags Flags) ([]byte, error) {
	e := engine.Get()
	out, err := Run(e, v, flags)
	dst = append(dst, out...)
	Release(e)
	return dst, err
}

// Fail ends the call with err.
func Fail(e *Encoder, err error) int { return e.fail(err) }

// fail ends the call with err, unless it has failed already. It returns only while a MarshalWire
// method has control, since that must run to its end. What the method then writes is dropped.
func (e *Encoder) fail(err error) int {
	if e.err == nil {
		e.err = err
	}
	if !e.wire.inMethod {
		e.unwind()
	}
	return 0
}

func (e *Encoder) unwind() {
	e.unwinding = true
	panic(e)
}

// catch, when deferred, turns the panic of fail into an error. A panic of the user's passes through.
func (e *Encoder) catch(err *error) {
	*err = e.err
	if e.unwinding {
		_ = recover()
	}
}
