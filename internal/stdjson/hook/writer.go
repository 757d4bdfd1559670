//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// Writer calls MarshalJSONTo methods, one at a time. Resetting its coder would cost as
// much as most methods do, so they write a stream of values while nothing has gone wrong.
type Writer struct {
	coder  jsontext.Encoder
	output appender
	// settings are those of the coder, if it is ready for another value.
	settings Settings
	ready    bool
}

// appender is a writer that appends to itself. A coder would write into a bytes.Buffer directly, ahead of a flush.
type appender []byte

func (s *appender) Write(b []byte) (int, error) {
	*s = append(*s, b...)
	return len(b), nil
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

// GetWriter returns a Writer, to be given back with Release.
func GetWriter() *Writer { return writers.Get().(*Writer) }

// Release keeps w for reuse.
func (w *Writer) Release() {
	// The coder's own buffer is about as large as what it has sent, unless a value was cut short.
	if w.coder.StackDepth() == 0 && pool.Keeps(2*cap(w.output)) {
		w.ready = false
		writers.Put(w)
	}
}

// Call returns what m, which must have the method, writes. That is valid until the next
// call. The method may decline, as for [Reader.Call]. A syntax error counts from its value.
func (w *Writer) Call(m any, s Settings) (out []byte, declined bool, err error) {
	if !w.ready || s != w.settings {
		w.reset(writingOptions.get(s))
	}
	w.output, w.settings, w.ready = w.output[:0], s, false
	start := w.coder.OutputOffset()
	_, before := w.coder.StackIndex(0)
	err = m.(jsonv2.MarshalerTo).MarshalJSONTo(&w.coder)
	_, after := w.coder.StackIndex(0)
	declined, err = outcome(err, w.coder.StackDepth(), after-before)
	if e, ok := err.(*jsontext.SyntacticError); ok && e != nil && e.ByteOffset >= start { //nolint:errorlint // a wrapped error is not amended
		e = new(*e)
		e.ByteOffset -= start
		err = e
	}
	w.ready = err == nil && s&Quoted == 0 // a bracket makes the coder forget that option
	return w.output, declined, err
}

// reset restarts the coder, and replaces one that refuses; see [Reader.reset].
func (w *Writer) reset(options jsonv2.Options) {
	defer func() {
		if recover() != nil {
			w.coder = *jsontext.NewEncoder(&w.output, options)
		}
	}()
	w.coder.Reset(&w.output, options)
}
