package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Reader is what a wire.Reader is. It lets its user read each value at most once,
// and skips those that are not read.
type Reader struct {
	d *Decoder
	reading
}

// reading is the state of one call of UnmarshalWire.
type reading struct {
	at  int
	due bool // whether a value waits at that offset
	typ *mem.Type
}

func planWire(t *mem.Type) plan {
	method, _ := generated.MethodByKind(reflect.PointerTo(t.Type), schema.UnmarshalWire)
	call := mem.Method[Reader](method.Func.Interface())
	return func(d *Decoder, i int, v mem.Ref) int {
		r := &d.reader
		outer := r.reading
		r.d, r.reading = d, reading{i, true, t}
		call(v, r)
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
		return r.d.Skip(r.at)
	}
	return r.at
}

// Fail ends the whole decoding with err.
func (r *Reader) Fail(err error) { r.End(r.d.stop(dialect.Fault{Cause: err})) }

// Peek returns the first byte of the value that is due, or 0.
func (r *Reader) Peek() byte {
	if r.typ == nil {
		panic("wire: Reader used outside UnmarshalWire")
	}
	if !r.due || r.d.state != running {
		return 0
	}
	r.at = r.d.text.SkipSpace(r.at)
	return r.d.at(r.at)
}

var errNoValue = errors.New("it read a value twice")

// Begin returns the offset of the value that is due. [Reader.End] must follow.
func (r *Reader) Begin() (*Decoder, int) {
	if r.Peek(); !r.due {
		r.Fail(fmt.Errorf("json: error calling UnmarshalWire for type %v: %w", r.typ, errNoValue))
	}
	if r.d.state != running {
		return r.d, r.d.text.Len
	}
	return r.d, r.at
}

// End records that the value ends at i.
func (r *Reader) End(i int) { r.at, r.due = i, false }

// Into decodes the value into what p points to, as Unmarshal would.
func (r *Reader) Into(p any) {
	d, i := r.Begin()
	root := rootFor(p)
	switch {
	case d.state != running:
	case root == nil || mem.Target(p).IsNil():
		r.Fail(&json.InvalidUnmarshalError{Type: reflect.TypeOf(p)})
	default:
		r.End(d.intoHeld(i, p))
	}
}

// Each steps through the array or object that is due, calling visit with each
// member's key while its value is due. Once visit returns false the rest is skipped.
func (r *Reader) Each(bracket byte, visit func(key string) bool) {
	d, i := r.Begin()
	i, found := d.open(i, bracket, r.typ.NilPointer())
	for more, wanted := found == filled, true; more; {
		var key string
		if bracket == '{' {
			var start int
			if start, i = d.skipKey(i); d.state == running {
				d.String(start, &key)
			}
		}
		r.at, r.due = i, true
		wanted = wanted && d.state == running && visit(key)
		i, more = d.more(r.finish(), bracket+2)
	}
	r.End(i)
}
