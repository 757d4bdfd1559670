package decode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Reader is the state behind a wire.Reader. It lets its user read each value at most once, and skips those that are not read.
type Reader struct {
	d *Decoder
	reading
	// Scalars are decoded here, since the address of a variable would escape.
	boolean  bool
	signed   int64
	unsigned uint64
	float    float64
	text     string
	number   json.Number
	time     time.Time
}

// reading is the state of one call of UnmarshalWire.
type reading struct {
	start int // of the method's whole value
	at    int
	due   bool // whether a value waits at that offset
	last  int  // where the value that was read last starts
	by    *caller
	depth int // how many calls this one is nested in
	// resumes says that the call has failed, and that decoding goes on after its value.
	resumes bool
}

// caller names the method or function that has the Reader, and its type.
type caller struct {
	name string
	typ  *mem.Type
}

// Function reads the value at v.
type Function func(v mem.Ref, r *Reader)

// maxWireDepth stops a method that calls itself without reading anything.
const maxWireDepth = 10 * scan.MaxDepth

func newWireFunc(t *mem.Type) Func {
	method, _ := typeinfo.MethodByKind(reflect.PointerTo(t.Type), schema.UnmarshalWire)
	return newUserFunc(&caller{"UnmarshalWire", t}, mem.Method[Reader](method.Func.Interface()), schema.IsOptional(t.Type))
}

// newUserFunc returns the Func that gives a Reader to call. If that keeps nothing of what it reads, it may use the arena.
func newUserFunc(by *caller, call Function, keepsNothing bool) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		r := &d.calls.reader
		outer, depthLeft := r.reading, d.depthLeft
		r.d, r.reading = d, reading{start: i, at: i, due: true, by: by, depth: outer.depth + 1}
		switch {
		case r.depth > maxWireDepth:
			r.misused("it recurses without end")
		case keepsNothing:
			call(v, r)
		default:
			arena := d.leaveArena()
			call(v, r)
			d.returnTo(arena)
		}
		if r.due {
			d.calls.unread++
		}
		if r.resumes {
			d.state, d.depthLeft, r.at, r.due = running, depthLeft, r.start, true
		}
		i, r.reading = r.finish(), outer
		return i
	}
}

// finish skips the value if it is still due, and returns the offset after it.
func (r *Reader) finish() int {
	switch {
	case r.d.state != running:
		return r.d.text.Len
	case r.due:
		return r.d.skip(r.at)
	}
	return r.at
}

// Fail ends the whole decoding with err. If errors are gathered, it ends only the call of the user's method or function.
func (r *Reader) Fail(err error) {
	r.Peek()
	if r.due {
		r.last = r.at
	}
	switch d := r.d; {
	case err == nil:
		r.misused("it failed with a nil error")
	case d.engine.placer == nil || d.state != running: // Package json has promised the very error.
		r.abort(err)
	default:
		earlier := r.takeCause()
		if !d.engine.gathersErrors {
			d.errs.pending = nil
		}
		// Going on means skipping the value from its start. Once no more errors are kept, that could make nesting quadratic.
		if d.countError() {
			d.keepInputError(&InputError{Kind: InvalidValue, Offset: r.last, Err: err})
			d.errs.pending.earlier, r.resumes = earlier, d.engine.gathersErrors
		}
		d.state = stopped
		r.end(d.text.Len)
	}
}

// takeCause removes and returns the error of a read that has given zero and so may be why the user fails, or returns nil.
// The two then make one error. If errors are gathered, one about another place is left to stand by itself.
func (r *Reader) takeCause() *pendingError {
	earlier := r.d.errs.pending
	switch {
	case earlier == nil, earlier.Start < r.start:
		return nil
	case r.d.engine.gathersErrors && (earlier.Start != r.last || earlier.isMissingKey()):
		return nil
	}
	r.d.errs.pending = nil
	return earlier
}

// abort ends the whole decoding with err as it is.
func (r *Reader) abort(err error) { r.end(r.d.stop(dialect.DecodeError{Start: r.last, Cause: err})) }

func (r *Reader) misused(how string) {
	r.abort(fmt.Errorf("json: error calling %s for type %v: %s", r.by.name, r.by.typ, how))
}

// Peek returns the first byte of the value that is due, or 0.
func (r *Reader) Peek() byte {
	if r.by == nil {
		panic("wire: Reader used outside UnmarshalWire")
	}
	if !r.due || r.d.state != running {
		return 0
	}
	r.d.resume() // a method below Into may be the caller
	r.at = r.d.text.SkipSpace(r.at)
	return r.d.at(r.at)
}

// begin returns the offset of the value that is due. [Reader.end] must follow.
func (r *Reader) begin() (*Decoder, int) {
	r.Peek()
	if !r.due && r.d.state == running {
		r.misused("it read a value twice")
	}
	if r.d.state != running {
		return r.d, r.d.text.Len
	}
	r.last = r.at
	return r.d, r.at
}

// end records that the value ends at i.
func (r *Reader) end(i int) { r.at, r.due = i, false }

// take returns what p holds, and leaves it zero for the next read.
func take[T any](p *T) (v T) {
	v, *p = *p, v
	return v
}

// Bool reads a boolean.
func (r *Reader) Bool() bool {
	d, i := r.begin()
	r.end(d.Bool(i, &r.boolean))
	return take(&r.boolean)
}

// Int reads a signed integer.
func (r *Reader) Int() int64 {
	d, i := r.begin()
	r.end(decodeInteger(d, i, &r.signed))
	return take(&r.signed)
}

// Uint reads an unsigned integer.
func (r *Reader) Uint() uint64 {
	d, i := r.begin()
	r.end(decodeInteger(d, i, &r.unsigned))
	return take(&r.unsigned)
}

// Float reads a number.
func (r *Reader) Float() float64 {
	d, i := r.begin()
	r.end(d.Float64(i, &r.float))
	return take(&r.float)
}

// Text reads a string.
func (r *Reader) Text() string {
	d, i := r.begin()
	r.end(d.String(i, &r.text))
	return take(&r.text)
}

// Skip discards the value.
func (r *Reader) Skip() {
	d, i := r.begin()
	r.end(d.skip(i))
}

// Raw reads any value as it is written.
func (r *Reader) Raw() json.RawMessage {
	d, i := r.begin()
	r.end(d.rawMessage(i, (*json.RawMessage)(&d.calls.readerBytes)))
	return take(&d.calls.readerBytes)
}

// Number reads a number as it is written.
func (r *Reader) Number() json.Number {
	d, i := r.begin()
	r.end(d.Number(i, &r.number))
	return take(&r.number)
}

// Bytes reads base64.
func (r *Reader) Bytes() []byte {
	d, i := r.begin()
	r.end(d.Bytes(i, &d.calls.readerBytes))
	return take(&d.calls.readerBytes)
}

// Time reads a time in RFC 3339.
func (r *Reader) Time() time.Time {
	d, i := r.begin()
	r.end(d.time(i, &r.time))
	return take(&r.time)
}

// Member is [Reader.Into] for the last member with the key, if an object is due and has one. The object stays due.
// It reports whether the member was there, and fitted.
func (r *Reader) Member(key string, p any) (found bool) {
	if r.Peek() != '{' {
		return false
	}
	d, object, at := r.d, r.reading, r.d.findMember(r.at, key, true)
	if at == 0 {
		return false
	}
	defer func(depthLeft int) { r.reading, d.depthLeft = object, depthLeft }(d.depthLeft)
	r.at, d.depthLeft = at, d.depthLeft-1
	before := d.errs.count
	r.Into(p)
	return d.errs.count == before && d.state == running
}

// Into decodes the value into what p points to, as Unmarshal would.
func (r *Reader) Into(p any) {
	d, i := r.begin()
	to := d.engine.destinationFor(p)
	switch {
	case d.state != running:
	case to == nil || mem.Target(p).IsNil():
		r.abort(&json.InvalidUnmarshalError{Type: reflect.TypeOf(p)})
	default:
		before := r.checkpoint()
		defer r.rollBack(&before)
		r.end(d.decodeThrough(i, p))
		before.passed = true
	}
}

// checkpoint is the state before a read that runs other code of the user's.
type checkpoint struct {
	reading
	depthLeft, interfacePointers, present int
	errors                                errorMark
	keys, checkedUntil                    int
	passed                                bool
}

func (r *Reader) checkpoint() checkpoint {
	return checkpoint{
		reading: r.reading, depthLeft: r.d.depthLeft, interfacePointers: len(r.d.errs.interfacePointers), present: len(r.d.members.present), errors: r.d.errs.mark(),
		keys: r.d.strict.validator.Keys.Len(), checkedUntil: r.d.strict.checkedUntil,
	}
}

// rollBack undoes a read that a panic cut short, since the method may recover. The value
// is then due again.
func (r *Reader) rollBack(c *checkpoint) {
	if c.passed {
		return
	}
	d := r.d
	r.reading, d.depthLeft, d.errs.interfacePointers, d.members.present = c.reading, c.depthLeft, d.errs.interfacePointers[:c.interfacePointers], d.members.present[:c.present]
	// The keys of the objects that the panic has left open would otherwise hide those of the enclosing one.
	d.strict.validator.Keys.Truncate(c.keys)
	d.strict.checkedUntil = c.checkedUntil
	if d.state == running {
		d.errs.forgetSince(c.errors)
	}
	d.resume()
	// Scratch that was in use is not zero. Enclosing values keep their own references to it.
	d.scratch.byType = pool.Scratch{}
}

// Each steps through the array or object that is due, calling visit with each
// member's key while its value is due. Once visit returns false the rest is skipped.
func (r *Reader) Each(bracket byte, visit func(key string) bool) {
	d, i := r.begin()
	before := r.checkpoint()
	defer r.rollBack(&before)
	i, found := d.open(i, bracket, r.by.typ.NilPointer())
	for more, wanted := found == nonEmpty, true; more; {
		var key string
		if bracket == '{' {
			var start int
			start, i = d.skipKey(i)
			if d.state == running {
				d.String(start, &r.text)
				key = take(&r.text)
			}
		}
		r.at, r.due = i, true
		wanted = wanted && d.state == running && visit(key)
		i, more = d.more(r.finish(), bracket+2)
	}
	r.end(i)
	r.last, before.passed = before.last, true
}
