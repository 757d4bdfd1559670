package encode

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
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
	typ   reflect.Type
	depth int // how many calls this one is nested in
}

// maxWireDepth stops a method that calls itself without writing anything.
const maxWireDepth = 10 * scan.MaxDepth

func planWire(t *mem.Type, mode Mode) plan {
	method, _ := generated.MethodByKind(reflect.PointerTo(t.Type), schema.MarshalWire)
	call := mem.Method[Writer](method.Func.Interface())
	p := func(e *Encoder, i int, v mem.Ref) int {
		w := &e.writer
		outer := w.writing
		w.e, w.writing = e, writing{at: i, base: len(w.open), typ: t.Type, depth: outer.depth + 1}
		if w.depth > maxWireDepth {
			w.Fail(errors.New("it recurses without end"))
		}
		if call(v, w); e.err != nil { // the method recovered from a failure
			e.fail(e.err)
		}
		if w.last == 0 || len(w.open) > w.base {
			w.Fail(errors.New("it did not write a whole value"))
		}
		i, w.writing = w.at, outer
		return e.Room(i)
	}
	if mode&Addressable == 0 && !schema.MethodsOf(t.Type).Has(schema.MarshalWire) {
		return onCopy(t, p)
	}
	return p
}

// onCopy runs p on a copy, for methods that may write to a value that is shared or read-only.
func onCopy(t *mem.Type, p plan) plan {
	return func(e *Encoder, i int, v mem.Ref) int {
		own := t.New()
		own.Value(t).Set(v.Value(t))
		return p(e, i, own)
	}
}

// Fail ends the whole encoding with err.
func (w *Writer) Fail(err error) {
	if w.inside(); err == nil {
		err = errors.New("it failed with a nil error")
	}
	w.e.fail(fmt.Errorf("json: error calling MarshalWire for type %v: %w", w.typ, err))
}

// inside returns the innermost bracket that this call has open, or 0.
func (w *Writer) inside() byte {
	if w.typ == nil {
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
		w.Fail(errors.New("a value in an object needs a key"))
	case w.last != 'v':
	case inside == 0:
		w.Fail(errors.New("it wrote more than one value"))
	default:
		w.at = w.e.Byte(w.at, ',')
	}
	return w.e, w.e.Room(w.at)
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

// Value writes any value.
func (w *Writer) Value(v any) {
	e, i := w.Begin()
	w.End(e.value(i, v))
}

// Open begins an array or object.
func (w *Writer) Open(bracket byte) {
	e, i := w.Begin()
	if len(w.open) >= scan.MaxDepth {
		w.Fail(errors.New("exceeded max depth"))
	}
	w.at, w.last, w.open = e.Byte(i, bracket), bracket, append(w.open, bracket)
}

// Close ends the array or object that bracket began.
func (w *Writer) Close(bracket byte) {
	if w.inside() != bracket || w.last == ':' {
		w.Fail(fmt.Errorf("%q does not fit here", bracket+2))
	}
	w.open = w.open[:len(w.open)-1]
	w.End(w.e.Byte(w.e.Room(w.at), bracket+2))
}

// Key begins a member.
func (w *Writer) Key(name string) {
	if w.inside() != '{' || w.last == ':' {
		w.Fail(fmt.Errorf("key %q does not fit here", name))
	}
	if w.last == 'v' {
		w.at = w.e.Byte(w.at, ',')
	}
	w.at, w.last = w.e.Key(w.at, name), ':'
}
