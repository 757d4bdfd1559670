// Package encode turns Go values into JSON. It holds the primitives that generated
// code calls, and the plans, built by reflection, that call the same primitives for
// all other types.
//
// Every encoding function has one shape: it takes the offset at which to write and
// returns the offset after what it wrote. Writes of bounded size check for no room.
// Instead [Encoder.Reserve] leaves enough for a run of them. An error unwinds the
// calls by a panic that never leaves this package.
package encode

import (
	"io"
	"reflect"
	"sync"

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

	// inVersion2 marks a call of package json/v2.
	inVersion2 Flags = 1 << 30
	// ForStandard says that encoding/json will escape the output for HTML if its caller
	// wants that. It cannot do so inside a twice-quoted string, so those are escaped here.
	ForStandard Flags = 1 << 31

	// Public is every flag that package json exports.
	Public = DurationStrings<<1 - 1
	// Standard is the behaviour of encoding/json.
	Standard = EscapeHTML | SortMapKeys
)

const (
	// slack is the room after a check: enough for 48 writes of 32 bytes, which is
	// what generated code is promised, for its caller's few, and for wide stores.
	slack = 2048
	// streamChunk is how much output gathers before it goes to a sink.
	streamChunk = 32 << 10
)

// Encoder is the state of one call.
type Encoder struct {
	buf   mem.Bytes
	limit int // the last offset that has slack after it
	marks *scan.EscapeSet
	level int // pointers, slices and maps entered
	flags Flags
	// uncounted is the part of level that encoding/json would not count.
	uncounted int

	// lastTarget is the plan for the target of lastType, the latest pointer type of a whole value.
	lastType   uintptr
	lastTarget encodeFunc
	engine     *Engine

	// lastSize is the length of the last output. After a very large one, the buffer
	// grows to that size in one step.
	lastSize int

	// proven is the length of the output of Marshal that storage still holds, or 0. See echo.go.
	proven int
	echoed bool

	storage []byte
	own     *[]byte // holds the Encoder's own buffer while storage is a borrowed one
	sink    io.Writer
	flushed int
	err     error
	deep    *depths
	writer  Writer
	hooks   *hook.Writer
	// unwinding is set while the panic of fail is on its way.
	unwinding bool

	shelves pool.Scratch
	shapes  *shapes
	names   []string
	order   []uint64
	scratch []byte
	layout  scan.Layout
	tagging tagging

	// version2 is the rest of the state, once a call of package json/v2 has used the Encoder.
	version2 version2
	// drains says that such a call has a writer, and flushedDepth is the nesting of what that has got.
	drains       bool
	flushedDepth int
}

// version2 takes over at those slow points of the code that all rules share, where package json/v2
// differs. It is an interface so that only programs with such calls link it. Each failure unwinds.
type version2 interface {
	// drain writes what it can of the first i bytes, and returns the length of the rest.
	drain(i int) int
	// The offsets of these are in the buffer.
	badText(i int)
	cycle(i int, t reflect.Type)
	tooDeep(i int)
}

var encoders = sync.Pool{New: func() any {
	e := &Encoder{marks: scan.PlainEscapes}
	e.adopt(make([]byte, firstBuffer))
	return e
}}

// Get returns an encoder, which the caller gives back with [Release] unless [Run] panics.
func Get() *Encoder { return StandardEngine.Get() }

// Get is the function of that name, for the rules of engine.
func (engine *Engine) Get() *Encoder {
	e, _ := encoders.Get().(*Encoder)
	if e.engine != engine {
		e.engine, e.lastType = engine, 0
	}
	e.proven = 0
	return e
}

// Release keeps e for reuse, unless it has grown too large or an error left its scratch in use.
func Release(e *Encoder) {
	if e.own != nil {
		e.returnBuffer()
	}
	if dialect.HasHooks && e.hooks != nil {
		e.hooks.Release()
		e.hooks = nil
	}
	const perKey = 24
	if e.err == nil && pool.Keeps(4*(e.shelves.Size+perKey*(cap(e.names)+cap(e.tagging.edits))+cap(e.scratch))) {
		e.putOnTop()
	}
}

// Run encodes v. The result is valid until e is used again or released, and has room
// for a newline.
func Run(e *Encoder, v any, flags Flags) (out []byte, err error) {
	e.configure(flags)
	defer e.catch(&err)
	if id := mem.TypeID(v); id == e.lastType && id != 0 {
		return e.output(e.lastTarget(e, 0, mem.Target(v))), nil
	}
	return e.output(e.value(0, v)), nil
}

func (e *Encoder) configure(flags Flags) {
	if flags != e.flags {
		if e.flags, e.marks = flags, scan.PlainEscapes; flags&EscapeHTML != 0 {
			e.marks = scan.HTMLEscapes
		}
	}
}

// catch, when deferred, turns the panic of fail into an error. A user's panic passes.
func (e *Encoder) catch(err *error) {
	if *err = e.err; e.unwinding {
		_ = recover()
	}
}

// output returns the whole value, which ends at i.
func (e *Encoder) output(i int) []byte {
	if e.deep != nil {
		e.track(i)
		e.deep = nil
	}
	e.lastSize = i
	return e.storage[:i]
}

// Marshal encodes v into a new slice.
func Marshal(v any, flags Flags) ([]byte, error) { return StandardEngine.Marshal(v, flags) }

// Marshal is the function of that name, by the rules of engine.
func (engine *Engine) Marshal(v any, flags Flags) ([]byte, error) {
	e := engine.Get()
	out, err := Run(e, v, flags)
	if err != nil {
		return nil, err
	}
	if flags == Standard && len(out) <= maxEcho && e.own == nil {
		e.proven = len(out)
	}
	return e.detach(out), nil
}

// Append encodes v to the end of dst.
func (engine *Engine) Append(dst []byte, v any, flags Flags) ([]byte, error) {
	e := engine.Get()
	out, err := Run(e, v, flags)
	dst = append(dst, out...)
	Release(e)
	return dst, err
}

// detach releases e, and returns its output as the caller's own.
func (e *Encoder) detach(out []byte) []byte {
	if e.own != nil && len(out) >= len(e.storage)/8*7 && !pool.Keeps(len(e.storage)) {
		// The buffer would be dropped anyway, and wastes at most an eighth, so it is the result.
		e.adopt(*e.own)
		e.own = nil
		Release(e)
		return out[:len(out):len(out)]
	}
	// In this form the compiler does not clear what it is about to fill.
	result := make([]byte, len(out))
	copy(result, out)
	Release(e)
	return result
}

// Stream encodes v to w, a piece at a time.
func Stream(w io.Writer, v any, flags Flags) error {
	return stream(w, flags, func(e *Encoder) int { return e.value(0, v) })
}

func stream(w io.Writer, flags Flags, value func(*Encoder) int) error {
	e := Get()
	e.enlarge(0, streamChunk+slack)
	e.sink, e.limit = w, streamChunk
	rest, err := RunFunc(e, flags, value)
	if err == nil {
		_, err = w.Write(rest)
	}
	e.sink, e.flushed = nil, 0
	e.adopt(e.storage)
	Release(e)
	return err
}

// fail ends the call with err, unless it has failed already. It returns only while a wire
// method has control, since that must run to its end. What it then writes is dropped.
func (e *Encoder) fail(err error) int {
	if e.err == nil {
		e.err = err
	}
	if !e.writer.inMethod {
		e.unwind()
	}
	return 0
}

func (e *Encoder) unwind() {
	e.unwinding = true
	panic(e)
}

// Reserve makes room for 48 calls that do not check for themselves: Byte, Put16,
// and those for booleans, numbers and pointers. It returns the offset to go on at.
func (e *Encoder) Reserve(i int) int {
	if i > e.limit {
		return e.grow(i, 0)
	}
	return i
}

// Byte writes c.
func (e *Encoder) Byte(i int, c byte) int {
	e.buf.Put(i, c)
	return i + 1
}

// Put16 writes s, of at most 16 bytes, as it is.
func (e *Encoder) Put16(i int, s string) int {
	e.buf.Put16Max(i, s)
	return i + len(s)
}

// Put writes s, of any length, as it is.
func (e *Encoder) Put(i int, s string) int {
	for e.sink != nil && len(s) > streamChunk {
		i, s = e.Put(i, s[:streamChunk]), s[streamChunk:]
	}
	i = e.reserveBytes(i, len(s))
	return i + copy(e.storage[i:], s)
}

// Key writes a member's name, which may need escaping, and its colon.
func (e *Encoder) Key(i int, name string) int { return e.Byte(e.text(i, name), ':') }

func (e *Encoder) null(i int) int { return e.Put16(i, "null") }
