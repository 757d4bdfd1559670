// Package ffjson stands in for github.com/pquerna/ffjson/ffjson. It calls a value's
// MarshalJSONBuf method if it has one, and otherwise runs briskjson's json package.
//
// The Fast forms refuse a type that has neither generated code nor MarshalJSONBuf.
package ffjson

import (
	"fmt"
	"reflect"
	"sync"

	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/compat/internal/recycle"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/json"
)

type bufMarshaler interface {
	MarshalJSONBuf(buf fflib.EncodingBuffer) error
}

var buffers = sync.Pool{New: func() any { return new(fflib.Buffer) }}

// Marshal returns the JSON of v.
func Marshal(v any) ([]byte, error) {
	m, ok := v.(bufMarshaler)
	if !ok {
		e := encode.Get()
		out, err := encode.Run(e, v, encode.Standard)
		if err != nil {
			return nil, err
		}
		defer encode.Release(e)
		return recycle.Clone(out), nil
	}
	buf := buffers.Get().(*fflib.Buffer)
	if err := marshalToBuffer(buf, m); err != nil {
		return nil, err
	}
	if pool.Keeps(buf.Cap()) {
		defer buffers.Put(buf)
	}
	return recycle.Clone(buf.Bytes()), nil
}

// marshalToBuffer makes buf hold the JSON of m, which it checks unless the code was generated.
func marshalToBuffer(buf *fflib.Buffer, m bufMarshaler) error {
	buf.Reset()
	if p := reflect.ValueOf(m); p.Kind() == reflect.Pointer && p.IsNil() &&
		p.Type().Elem().Implements(reflect.TypeFor[bufMarshaler]()) {
		buf.WriteString("null") // the method needs a value, and there is none
		return nil
	}
	if err := m.MarshalJSONBuf(buf); err != nil {
		return err
	}
	if !hasGeneratedCode(m) && !json.Valid(buf.Bytes()) {
		return fmt.Errorf("json: error calling MarshalJSONBuf for type %T: %w", m, dialect.SyntaxError(buf.Bytes()))
	}
	return nil
}

// MarshalFast is [Marshal] for a type with generated code or MarshalJSONBuf.
func MarshalFast(v any) ([]byte, error) {
	if err := requireFast(v, "marshal"); err != nil {
		return nil, err
	}
	return Marshal(v)
}

// Unmarshal decodes data into the value that v points to. An Unmarshaler, such as one of map type, need not be a pointer.
func Unmarshal(data []byte, v any) error {
	if u, ok := v.(json.Unmarshaler); ok && reflect.TypeOf(v).Kind() != reflect.Pointer {
		return json.Unmarshal(data, &forwarder{u})
	}
	return json.Unmarshal(data, v)
}

// A forwarder gives json.Unmarshal the pointer that it demands.
type forwarder struct{ json.Unmarshaler }

// UnmarshalFast is [Unmarshal] for a type with generated code or MarshalJSONBuf.
func UnmarshalFast(data []byte, v any) error {
	if err := requireFast(v, "unmarshal"); err != nil {
		return err
	}
	return Unmarshal(data, v)
}

// Pool hands back a result of [Marshal] for reuse. The caller must not use it again.
func Pool(b []byte) { recycle.Put(b) }

func requireFast(v any, action string) error {
	if _, ok := v.(bufMarshaler); ok || hasGeneratedCode(v) {
		return nil
	}
	return fmt.Errorf("ffjson %s not available for type %T", action, v)
}

var generatedTypes mem.TypeCache[bool]

// hasGeneratedCode reports whether v, or what it points to, has generated code of its own.
func hasGeneratedCode(v any) bool {
	if v == nil {
		return false
	}
	id := mem.TypeID(v)
	if known := generatedTypes.Get(id); known != nil {
		return *known
	}
	t := reflect.TypeOf(v)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	// Code that is too stale to run counts, so that running it gives the reason.
	found := typeinfo.Describe(t) != nil
	generatedTypes.Put(id, &found)
	return found
}
