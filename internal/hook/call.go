//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"sync"

	"github.com/briskjson/briskjson/internal/pool"
)

var (
	readers = sync.Pool{New: func() any { return new(Reader) }}
	writers = sync.Pool{New: func() any { return new(Writer) }}
)

// Reader calls UnmarshalJSONFrom methods, one at a time.
type Reader struct {
	coder jsontext.Decoder
	// A decoder reads a bytes.Buffer in place, so the method sees the very bytes that it was given.
	input bytes.Buffer
	// longest bounds the names that the coder may have copied.
	longest int
}

// GetReader returns a Reader, to be given back with Release.
func GetReader() *Reader {
	r, _ := readers.Get().(*Reader)
	return r
}

// Release keeps r for reuse.
func (r *Reader) Release() {
	if pool.Keeps(r.longest) {
		r.input = bytes.Buffer{}
		r.reset(nil)
		readers.Put(r)
	}
}

// Call has u, which must have the method, read a valid value. If the method declines,
// having read nothing, the value is for whatever would have applied without it.
func (r *Reader) Call(u any, value []byte, s Settings) (declined bool, err error) {
	r.input, r.longest = *bytes.NewBuffer(value), max(r.longest, len(value))
	r.reset(readingOptions.get(s))
	method, _ := u.(jsonv2.UnmarshalerFrom)
	err = method.UnmarshalJSONFrom(&r.coder)
	_, values := r.coder.StackIndex(0)
	return outcome(err, r.coder.StackDepth(), values)
}

// reset starts a coder afresh. If a method has recovered from a panic in a call on that
// coder, it believes that it is still within the call, and panics too. Nothing else tells.
func (r *Reader) reset(options jsonv2.Options) {
	defer func() {
		if recover() != nil {
			r.coder = *jsontext.NewDecoder(&r.input, options)
		}
	}()
	r.coder.Reset(&r.input, options)
}

// Writer calls MarshalJSONTo methods, one at a time.
type Writer struct {
	coder  jsontext.Encoder
	output bytes.Buffer
}

// GetWriter returns a Writer, to be given back with Release.
func GetWriter() *Writer {
	w, _ := writers.Get().(*Writer)
	return w
}

// Release keeps w for reuse.
func (w *Writer) Release() {
	// A value that was cut short may be in a buffer of the coder's, of any size.
	if w.coder.StackDepth() == 0 && pool.Keeps(w.output.Cap()) {
		writers.Put(w)
	}
}

// Call returns what m, which must have the method, writes. That is valid until the next
// call. The method may decline, as for [Reader.Call].
func (w *Writer) Call(m any, s Settings) (out []byte, declined bool, err error) {
	w.output.Reset()
	w.reset(writingOptions.get(s))
	method, _ := m.(jsonv2.MarshalerTo)
	err = method.MarshalJSONTo(&w.coder)
	_, values := w.coder.StackIndex(0)
	declined, err = outcome(err, w.coder.StackDepth(), values)
	return w.output.Bytes(), declined, err
}

// reset is as for a Reader.
func (w *Writer) reset(options jsonv2.Options) {
	defer func() {
		if recover() != nil {
			w.coder = *jsontext.NewEncoder(&w.output, options)
		}
	}()
	w.coder.Reset(&w.output, options)
}

// encoding/json does not export these.
var (
	errNotOneValue  = errors.New("must read or write exactly one value")
	errDeclinedLate = errors.New("unsupported calls must not read or write any tokens")
)

// outcome judges a call by its error, and by the open brackets and begun values of its coder.
func outcome(err error, depth int, values int64) (declined bool, _ error) {
	switch {
	case err == nil && (depth > 0 || values != 1):
		return false, errNotOneValue
	case err == nil || !errors.Is(err, errors.ErrUnsupported):
		return false, err
	case values > 0:
		return false, errDeclinedLate
	}
	return true, nil
}
