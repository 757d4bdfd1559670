package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

const textMethods = schema.MarshalText | schema.AppendText

// newMethodFunc returns the Func that calls the marshaling method of a shape. Its errors name the type declared.
func newMethodFunc(tk typeKey, shape schema.Shape, declared reflect.Type) Func {
	t := tk.Mem()
	switch shape.Form {
	case schema.WireMethod:
		return newWireFunc(t, shape.Use)
	case schema.HookMethod:
		return newHookFunc(tk, shape.Use)
	case schema.JSONMethod:
		return func(e *Encoder, i int, v mem.Ref) int { return e.marshalJSON(i, v.Addr(t).(json.Marshaler), declared) }
	}
	appends := shape.Form == schema.AppendMethod || prefersAppendText(t.Type)
	return func(e *Encoder, i int, v mem.Ref) int { return e.marshalText(i, v.Addr(t), appends, declared) }
}

// prefersAppendText reports whether AppendText is known to give the text of MarshalText with no allocation, and never to fail.
func prefersAppendText(t reflect.Type) bool { return t.PkgPath() == "net/netip" }

// copyOf returns a copy of the t at v. A method with a pointer receiver may write, and a value
// that has no address in Go may be shared or in read-only memory.
func copyOf(t *mem.Type, v mem.Ref) mem.Ref {
	own := t.New()
	own.Value(t).Set(v.Value(t))
	return own
}

// withCopy returns a Func that gives f a copy of the value.
func withCopy(t *mem.Type, f Func) Func {
	return func(e *Encoder, i int, v mem.Ref) int { return f(e, i, copyOf(t, v)) }
}

func (e *Encoder) marshalJSON(i int, m json.Marshaler, declared reflect.Type) int {
	out, err := m.MarshalJSON()
	if err != nil {
		return e.fail(dialect.MarshalerError(declared, "MarshalJSON", dialect.MethodError(err, "MarshalJSON")))
	}
	// '[' and '{' differ only in the bit 0x20.
	if len(out) > 2 && scan.IsOpener(out[0]) && e.depth.deep == nil && e.isLastOutput(out) {
		return e.Put(i, mem.String(out))
	}
	return e.raw(i, out, declared)
}

// isLastOutput reports whether out is known to be what Marshal has just written.
//
// Most MarshalJSON methods that return an object have just had it from Marshal. The Encoder that wrote
// it is then on top of the pool, with those bytes still in its buffer. If they are equal, the method's
// result is valid, compact and escaped, and needs none of the passes that would see to that.
func (e *Encoder) isLastOutput(out []byte) bool {
	if len(out) >= minExpectedSize && !methodsReturnLarge.Load() {
		methodsReturnLarge.Store(true)
	}
	if len(out) > initialBuffer && isInLargeBuffer(out) {
		return isShallow(out)
	}
	inner := encoders.Get().(*Encoder)
	same := inner.last.outputLen > 0 && bytes.Equal(inner.storage[:inner.last.outputLen], out)
	encoders.Put(inner)
	e.last.matchedInner = e.last.matchedInner || same
	return same && isShallow(out)
}

// isInLargeBuffer is [Encoder.isLastOutput] for an output that was written to a borrowed buffer. It looks at
// two, because the buffer of a call within that call may have gone back to the pool first.
func isInLargeBuffer(out []byte) (found bool) {
	for _, b := range [...]any{largeBuffers.Get(), largeBuffers.Get()} {
		if b := b.(*largeBuffer); b.bytes != nil {
			found = found || bytes.Equal(b.bytes[:b.outputLen], out)
			largeBuffers.Put(b)
		}
	}
	return found
}

// isShallow reports whether valid JSON surely nests no deeper than half the limit.
func isShallow(valid []byte) bool {
	return len(valid) <= scan.MaxDepth || bytes.Count(valid, []byte("["))+bytes.Count(valid, []byte("{")) <= scan.MaxDepth/2
}

func (e *Encoder) marshalText(i int, m any, appends bool, declared reflect.Type) int {
	text, err := e.callTextMethod(m, appends)
	if err != nil {
		method := textMethodName(appends)
		return e.fail(dialect.MarshalerError(declared, method, dialect.MethodError(err, method)))
	}
	return e.Text(i, mem.String(text))
}

// callTextMethod calls AppendText or MarshalText. The text is valid until the scratch is next used.
func (e *Encoder) callTextMethod(m any, appends bool) ([]byte, error) {
	if appends {
		return m.(encoding.TextAppender).AppendText(e.spareScratch())
	}
	return m.(encoding.TextMarshaler).MarshalText()
}

func textMethodName(appends bool) string {
	if appends {
		return "AppendText"
	}
	return "MarshalText"
}

// newHookFunc returns the Func that calls MarshalJSONTo. Where the method declines, the value is encoded as if there were none.
func newHookFunc(tk typeKey, use schema.Use) Func {
	t, settings := tk.Mem(), hook.Quoted.If(use.Has(schema.Quoted))
	otherwise := FuncFor(tk.WithRootOptions(t.Type, use|schema.NoHook))
	return func(e *Encoder, i int, v mem.Ref) int {
		if end, declined := e.callHook(i, v.Addr(t), settings); !declined {
			return end
		}
		return otherwise(e, i, v)
	}
}

// callHook calls the MarshalJSONTo method of p.
func (e *Encoder) callHook(i int, p any, settings hook.Settings) (end int, declined bool) {
	if e.hooks == nil {
		e.hooks = hook.GetWriter()
	}
	settings |= hook.KeepHTML.If(e.flags&EscapeHTML == 0) | hook.UnsortedKeys.If(e.flags&SortMapKeys == 0) |
		hook.NilSliceAsEmpty.If(e.flags&NilSliceAsEmpty != 0) | hook.NilMapAsEmpty.If(e.flags&NilMapAsEmpty != 0)
	out, declined, err := e.hooks.Call(p, settings)
	switch {
	case err == nil:
	case jsonversion.Draft:
		e.fail(err)
	default:
		e.fail(dialect.HookError(reflect.TypeOf(p), err, e.stream.flushed+i))
	}
	return e.Put(i, mem.String(out)), declined
}
