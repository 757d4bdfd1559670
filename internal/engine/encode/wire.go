package encode

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Writer is the underlying type of wire.Writer. It checks that its user writes exactly one value.
type Writer struct {
	e    *Encoder
	open []byte // the open brackets of this call and of those that it is nested in
	wireCall
}

// wireCall is the state of one call of MarshalWire, or of a Codec's function.
type wireCall struct {
	at    int  // where the output goes on
	base  int  // the brackets in open that belong to outer calls
	last  byte // the last token: an opening bracket, ':', 'v' for a value, or 0
	by    *caller
	depth int // how many calls this one is nested in
	// inMethod says that the user's method has control, and not a value that it writes.
	inMethod bool
}

// caller names the method or function that has the Writer, and its type.
type caller struct {
	name string
	typ  reflect.Type
}

// Function is a Codec's function for one type. It writes the value at v.
type Function func(v mem.Ref, w *Writer)

// maxWireDepth stops a method that calls itself without writing anything.
const maxWireDepth = 10 * scan.MaxDepth

// newWireFunc returns the Func that calls MarshalWire.
func newWireFunc(t *mem.Type, use schema.Use) Func {
	method, _ := typeinfo.MethodByKind(reflect.PointerTo(t.Type), schema.MarshalWire)
	f := newWriterFunc(t, "MarshalWire", mem.Method[Writer](method.Func.Interface()))
	if !use.Has(schema.Addressable) && !schema.MethodsOf(t.Type).Has(schema.MarshalWire) {
		return withCopy(t, f)
	}
	return f
}

// newWriterFunc returns the Func that gives a Writer to the user's code. Errors call that code by name.
func newWriterFunc(t *mem.Type, name string, call Function) Func {
	by := &caller{name, t.Type}
	return func(e *Encoder, i int, v mem.Ref) int {
		w := &e.wire
		outer := w.wireCall
		w.e, w.wireCall = e, wireCall{at: i, base: len(w.open), by: by, depth: outer.depth + 1, inMethod: true}
		if w.depth > maxWireDepth {
			w.Fail(errors.New("it recurses without end"))
		}
		call(v, w)
		if w.last == 0 || len(w.open) > w.base {
			w.recordError(errors.New("it did not write a whole value"))
		}
		if e.err != nil {
			e.unwind()
		}
		i, w.wireCall = w.at, outer
		return e.Reserve(i)
	}
}

// Fail ends the whole encoding with err, and does not return.
func (w *Writer) Fail(err error) {
	w.inside()
	if err == nil {
		err = errors.New("it failed with a nil error")
	}
	w.recordError(err)
	w.e.unwind()
}

// recordError makes the encoding fail once the method has returned.
func (w *Writer) recordError(err error) {
	if w.e.err == nil {
		w.e.err = fmt.Errorf("json: error calling %s for type %v: %w", w.by.name, w.by.typ, err)
	}
}

// inside returns the innermost bracket that this call has open, or 0. It panics if no call is running.
func (w *Writer) inside() byte {
	if w.by == nil {
		panic("wire: Writer used outside MarshalWire")
	}
	if len(w.open) == w.base {
		return 0
	}
	return w.open[len(w.open)-1]
}

// Begin prepares for a value, and returns where to write it. [Writer.End] must follow.
func (w *Writer) Begin() (*Encoder, int) {
	switch inside := w.inside(); {
	case inside == '{' && w.last != ':':
		w.recordError(errors.New("a value in an object needs a key"))
	case w.last != 'v':
	case inside == 0:
		w.recordError(errors.New("it wrote more than one value"))
	default:
		w.at = w.e.Byte(w.at, ',')
	}
	return w.e, w.e.Reserve(w.at)
}

// End records that a value ends at i.
func (w *Writer) End(i int) { w.at, w.last = i, 'v' }

// Float writes a number.
func (w *Writer) Float(f float64) {
	e, i := w.Begin()
	if isFinite(f) {
		w.End(num.PutFloat64(e.buf, i, f))
	} else {
		w.End(e.invalidFloat(i, reflect.ValueOf(f)))
	}
}

// Text writes a string.
func (w *Writer) Text(s string) {
	e, i := w.Begin()
	w.End(e.Text(i, s))
}

// Raw writes JSON that it checks.
func (w *Writer) Raw(value []byte) {
	if !scan.Valid(value) {
		w.inside()
		w.recordError(fmt.Errorf("its raw value is not JSON: %w", dialect.SyntaxError(value)))
		return
	}
	e, i := w.Begin()
	w.End(e.writeValid(i, value))
}

// Value writes any value.
func (w *Writer) Value(v any) {
	before := w.checkpoint()
	e, i := w.Begin()
	if e.err != nil {
		return
	}
	defer w.rollBack(&before)
	w.inMethod = false
	w.End(e.Any(i, &v))
	w.inMethod, before.completed = true, true
}

// checkpoint is the state before a value that may run other code of the user's, which may panic.
type checkpoint struct {
	wireCall
	keys                            keyStackMark
	open, level, uncounted, flushed int
	taggedDepth, edits, anyValues   int
	completed                       bool
}

func (w *Writer) checkpoint() checkpoint {
	w.inside()
	e := w.e
	w.at = e.reserveBytes(w.at, len(",")) // so that Begin does not flush
	return checkpoint{
		wireCall: w.wireCall, open: len(w.open), keys: e.beginKeys(0), anyValues: len(e.maps.anyValues), flushed: e.stream.flushed,
		level: e.depth.level, uncounted: e.depth.uncounted, taggedDepth: e.tags.depth, edits: len(e.tags.edits),
	}
}

// rollBack, when deferred, undoes a value that a panic has cut short. It stops the panic of a failed
// encoding, so that the method runs on. From any other panic the method itself may recover.
func (w *Writer) rollBack(c *checkpoint) {
	if c.completed {
		return
	}
	e := w.e
	if e.unwinding {
		e.unwinding = false
		_ = recover()
	}
	w.wireCall, w.open = c.wireCall, w.open[:c.open]
	if e.stream.flushed != c.flushed {
		w.recordError(errors.New("a panic cut short a value that was partly sent"))
	}
	if e.err != nil {
		return // nothing more will be encoded, and e will be dropped
	}
	for e.depth.level > c.level {
		e.depth.leave()
	}
	e.depth.uncounted = c.uncounted
	if e.depth.deep != nil {
		e.depth.deep.nesting, e.depth.deep.scanned = 0, 0
	}
	e.endKeys(c.keys)
	e.tags.rollBack(c.at, c.taggedDepth, c.edits)
	clear(e.maps.anyValues[c.anyValues:])
	e.maps.anyValues = e.maps.anyValues[:c.anyValues]
	// Other scratch that was in use holds the user's values too. Enclosing maps keep their own references to it.
	e.values, e.maps.cache = pool.Scratch{}, nil
}

// Open begins an array or object.
func (w *Writer) Open(bracket byte) {
	e, i := w.Begin()
	if len(w.open) >= scan.MaxDepth {
		w.Fail(errors.New("exceeded max depth")) // a method that follows a cycle would never end
	}
	w.at, w.last, w.open = e.Byte(i, bracket), bracket, append(w.open, bracket)
}

// Close ends the array or object that bracket began.
func (w *Writer) Close(bracket byte) {
	if w.inside() != bracket || w.last == ':' {
		w.recordError(fmt.Errorf("%q does not fit here", bracket+2))
	}
	w.open = w.open[:max(len(w.open)-1, w.base)]
	w.End(w.e.Byte(w.e.Reserve(w.at), bracket+2))
}

// Key begins a member.
func (w *Writer) Key(name string) {
	if w.inside() != '{' || w.last == ':' {
		w.recordError(fmt.Errorf("key %q does not fit here", name))
	}
	if w.last == 'v' {
		w.at = w.e.Byte(w.at, ',')
	}
	w.at, w.last = w.e.key(w.at, name), ':'
}
