package encode

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Writer is what a wire.Writer is. It checks that its user writes exactly one value.
type Writer struct {
	e    *Encoder
	open []byte // the brackets of this call and of those that it is nested in
	writing
	float float64 // the address of a variable would escape
}

// writing is the state of one call of MarshalWire.
type writing struct {
	at    int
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

// Function writes the value at v.
type Function func(v mem.Ref, w *Writer)

// maxWireDepth stops a method that calls itself without writing anything.
const maxWireDepth = 10 * scan.MaxDepth

func planWire(t *mem.Type, use schema.Use) encodeFunc {
	method, _ := typeinfo.MethodByKind(reflect.PointerTo(t.Type), schema.MarshalWire)
	p := planFunction(t, "MarshalWire", mem.Method[Writer](method.Func.Interface()))
	if !use.Has(schema.Addressable) && !schema.MethodsOf(t.Type).Has(schema.MarshalWire) {
		return onCopy(t, p)
	}
	return p
}

func planFunction(t *mem.Type, name string, call Function) encodeFunc {
	by := &caller{name, t.Type}
	return func(e *Encoder, i int, v mem.Ref) int {
		w := &e.writer
		outer := w.writing
		w.e, w.writing = e, writing{at: i, base: len(w.open), by: by, depth: outer.depth + 1, inMethod: true}
		if w.depth > maxWireDepth {
			w.Fail(errors.New("it recurses without end"))
		}
		call(v, w)
		if w.last == 0 || len(w.open) > w.base {
			w.misused(errors.New("it did not write a whole value"))
		}
		if e.err != nil {
			e.unwind()
		}
		i, w.writing = w.at, outer
		return e.Reserve(i)
	}
}

// onCopy runs p on a copy, for methods that may write to a value that is shared or read-only.
func onCopy(t *mem.Type, p encodeFunc) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		own := t.New()
		own.Value(t).Set(v.Value(t))
		return p(e, i, own)
	}
}

// Fail ends the whole encoding with err, and does not return.
func (w *Writer) Fail(err error) {
	if w.inside(); err == nil {
		err = errors.New("it failed with a nil error")
	}
	w.misused(err)
	w.e.unwind()
}

// misused makes the encoding fail once the method has returned.
func (w *Writer) misused(err error) {
	if w.e.err == nil {
		w.e.err = fmt.Errorf("json: error calling %s for type %v: %w", w.by.name, w.by.typ, err)
	}
}

// inside returns the innermost bracket that this call has open, or 0.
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
		w.misused(errors.New("a value in an object needs a key"))
	case w.last != 'v':
	case inside == 0:
		w.misused(errors.New("it wrote more than one value"))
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
	w.float = f
	w.End(e.Float64(i, &w.float))
}

// Text writes a string.
func (w *Writer) Text(s string) {
	e, i := w.Begin()
	w.End(e.text(i, s))
}

// Raw writes JSON that it checks.
func (w *Writer) Raw(value []byte) {
	if !scan.Valid(value) {
		w.inside()
		w.misused(fmt.Errorf("its raw value is not JSON: %w", dialect.SyntaxError(value)))
		return
	}
	e, i := w.Begin()
	w.End(e.trusted(i, value))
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
	w.End(e.value(i, v))
	w.inMethod, before.passed = true, true
}

// checkpoint is the state before a value that may run other code of the user's.
type checkpoint struct {
	writing
	keys                            keyMark
	open, level, uncounted, flushed int
	taggedDepth, edits              int
	passed                          bool
}

func (w *Writer) checkpoint() checkpoint {
	w.inside()
	e := w.e
	w.at = e.reserveBytes(w.at, len(",")) // so that Begin sends nothing
	return checkpoint{w.writing, e.beginKeys(0), len(w.open), e.level, e.uncounted, e.flushed, e.tagging.depth, len(e.tagging.edits), false}
}

// rollBack, when deferred, undoes a value that a panic cut short. It stops the panic of
// a failure, so that the method runs on. From any other, the method itself may recover.
func (w *Writer) rollBack(c *checkpoint) {
	if c.passed {
		return
	}
	e := w.e
	if e.unwinding {
		e.unwinding = false
		_ = recover()
	}
	w.writing, w.open = c.writing, w.open[:c.open]
	if e.flushed != c.flushed {
		w.misused(errors.New("a panic cut short a value that was partly sent"))
	}
	if e.err != nil {
		return // nothing more will be encoded, and e will be dropped
	}
	for e.level > c.level {
		e.leave()
	}
	e.uncounted = c.uncounted
	if e.deep != nil {
		e.deep.nesting, e.deep.scanned = 0, 0
	}
	e.endKeys(c.keys)
	e.tagging.rollBack(c.at, c.taggedDepth, c.edits)
	// Scratch that was in use holds the user's values. Enclosing maps keep their own references to it.
	e.shelves, e.shapes = pool.Scratch{}, nil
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
		w.misused(fmt.Errorf("%q does not fit here", bracket+2))
	}
	w.open = w.open[:max(len(w.open)-1, w.base)]
	w.End(w.e.Byte(w.e.Reserve(w.at), bracket+2))
}

// Key begins a member.
func (w *Writer) Key(name string) {
	if w.inside() != '{' || w.last == ':' {
		w.misused(fmt.Errorf("key %q does not fit here", name))
	}
	if w.last == 'v' {
		w.at = w.e.Byte(w.at, ',')
	}
	w.at, w.last = w.e.Key(w.at, name), ':'
}
