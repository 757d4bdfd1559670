package records

import (
	"io"
	"iter"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
)

// flushSize is how much output is collected for one call of the writer.
const flushSize = 64 << 10

// Output says how to encode the records of a stream.
type Output struct {
	Engine *encode.Engine
	Flags  encode.Flags
}

// Write writes the values as the elements of an array, or else as lines. If a value cannot be encoded,
// it writes those before it, and returns what wrap makes of that record. An array is then left open,
// so that no reader takes it for complete.
func Write[T any](w io.Writer, values iter.Seq[T], o Output, asArray bool, wrap func(Record) error) (err error) {
	var buf []byte
	var r Record // its Offset is how much has been written
	flush := func() error {
		n, err := w.Write(buf)
		if err == nil && n < len(buf) {
			err = io.ErrShortWrite
		}
		buf, r.Offset = buf[:0], r.Offset+int64(n)
		return err
	}
	if asArray {
		buf = append(buf, '[')
	} else {
		o.Flags &^= encode.TrustRawMessage // a trusted RawMessage is not compacted, and so could have line ends
	}

	// Through a pointer, a value has all the methods that it would have in a slice.
	value, isPointer := new(T), reflect.TypeFor[T]().Kind() == reflect.Pointer
	for *value = range values {
		var v any = value
		if isPointer {
			v = *value
		}
		r.Number++
		if asArray && r.Number > 1 {
			buf = append(buf, ',')
		}
		if buf, r.Err = o.Engine.Append(buf, v, o.Flags); r.Err != nil {
			break
		}
		if !asArray {
			buf = append(buf, '\n')
		}
		if len(buf) >= flushSize {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if asArray && r.Err == nil {
		buf = append(buf, ']')
	}
	if len(buf) > 0 {
		err = flush()
	}
	if err == nil && r.Err != nil {
		return wrap(r)
	}
	return err
}

// UseCodec reports whether an option is a Codec, and if so applies its rules.
func (o *Output) UseCodec(option any) bool {
	config, ok := typeinfo.ConfigOf(option)
	if config != nil {
		o.Engine = encode.EngineOf(config)
		o.Flags |= o.Engine.Flags
	}
	return ok
}
