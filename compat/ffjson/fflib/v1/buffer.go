// Package v1 stands in for the encoding half of github.com/pquerna/ffjson/fflib/v1,
// which is what hand-written MarshalJSONBuf methods use. Import it as fflib.
package v1

import (
	"bytes"
	"fmt"
	"io"

	"github.com/briskjson/briskjson/compat/internal/recycle"
	"github.com/briskjson/briskjson/internal/engine/encode"
)

// EncodingBuffer is what a MarshalJSONBuf method writes to. [Buffer] implements it.
type EncodingBuffer interface {
	io.Writer
	io.WriterTo
	io.ByteWriter
	io.StringWriter
	Truncate(n int)
	Reset()
	Grow(n int)
	Rewind(n int) error
	Encode(v any) error
}

// ErrTooLarge is the value of the panic when a Buffer cannot grow.
var ErrTooLarge = bytes.ErrTooLarge

// Buffer is a bytes.Buffer that can also take back bytes and encode values.
// The zero value is empty and ready.
type Buffer struct {
	bytes.Buffer
}

// NewBuffer returns a buffer that starts with, and takes over, contents.
func NewBuffer(contents []byte) *Buffer { return &Buffer{*bytes.NewBuffer(contents)} }

// NewBufferString returns a buffer that starts with s.
func NewBufferString(s string) *Buffer { return NewBuffer([]byte(s)) }

// String returns the unread contents, or "<nil>" for a nil buffer.
func (b *Buffer) String() string {
	if b == nil {
		return "<nil>"
	}
	return b.Buffer.String()
}

// Rewind takes back the last n bytes, such as a trailing comma.
func (b *Buffer) Rewind(n int) error {
	if n < 0 || n > b.Len() {
		return fmt.Errorf("fflib: cannot rewind %d bytes of %d", n, b.Len())
	}
	b.Truncate(b.Len() - n)
	return nil
}

// Encode appends the JSON of v, as json.Marshal gives it.
func (b *Buffer) Encode(v any) error {
	e := encode.Get()
	out, err := encode.Run(e, v, encode.Standard)
	b.Write(out)
	encode.Release(e)
	return err
}

// Pool hands back a result of ffjson.Marshal for reuse. The caller must not use it again.
func Pool(b []byte) { recycle.Put(b) }
