// Package jwriter stands in for github.com/mailru/easyjson/jwriter. It writes the
// same bytes, so that hand-written MarshalEasyJSON methods need only a new import.
package jwriter

import (
	"encoding/base64"
	"io"

	"github.com/briskjson/briskjson/compat/easyjson/buffer"
	"github.com/briskjson/briskjson/compat/internal/legacy"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Flags are options that a Writer carries to the methods that write to it.
type Flags int

// The flags.
const (
	NilMapAsEmpty   Flags = 1 << iota // a nil map is {}, not null
	NilSliceAsEmpty                   // a nil slice is [], not null
)

// Writer gathers JSON text. Its caller writes the punctuation. The zero value is ready.
type Writer struct {
	Flags Flags
	// Error is the first failure. Methods may set it themselves.
	Error  error
	Buffer buffer.Buffer
	// NoEscapeHTML leaves <, > and & in strings as they are.
	NoEscapeHTML bool
}

// Size returns the number of bytes written.
func (w *Writer) Size() int { return w.Buffer.Size() }

// DumpTo writes the text to out and empties w. If Error is set it only returns that.
func (w *Writer) DumpTo(out io.Writer) (written int, err error) {
	if w.Error != nil {
		return 0, w.Error
	}
	return w.Buffer.DumpTo(out)
}

// BuildBytes returns the text and empties w. If Error is set it only returns that.
// If one slice is given and is large enough, it spares the allocation.
func (w *Writer) BuildBytes(reuse ...[]byte) ([]byte, error) {
	if w.Error != nil {
		return nil, w.Error
	}
	return w.Buffer.BuildBytes(reuse...), nil
}

// ReadCloser moves the text into a reader. If Error is set it only returns that.
func (w *Writer) ReadCloser() (io.ReadCloser, error) {
	if w.Error != nil {
		return nil, w.Error
	}
	return w.Buffer.ReadCloser(), nil
}

// RawByte writes c as it is.
func (w *Writer) RawByte(c byte) { w.Buffer.AppendByte(c) }

// RawString writes s as it is.
func (w *Writer) RawString(s string) { w.Buffer.AppendString(s) }

// Raw takes the results of a MarshalJSON method. It writes data unchecked, or null
// if data is empty.
func (w *Writer) Raw(data []byte, err error) {
	switch {
	case w.failed(err):
	case len(data) == 0:
		w.RawString("null")
	default:
		w.Buffer.AppendBytes(data)
	}
}

// RawText takes the results of a MarshalText method, and writes data as a string.
func (w *Writer) RawText(data []byte, err error) {
	if !w.failed(err) {
		w.String(mem.String(data))
	}
}

// failed keeps err unless there is an earlier error, and reports whether there is any.
func (w *Writer) failed(err error) bool {
	if w.Error == nil {
		w.Error = err
	}
	return w.Error != nil
}

// Bool writes true or false.
func (w *Writer) Bool(v bool) {
	w.Buffer.EnsureSpace(len("false"))
	if v {
		w.Buffer.Buf = append(w.Buffer.Buf, "true"...)
	} else {
		w.Buffer.Buf = append(w.Buffer.Buf, "false"...)
	}
}

// String writes s as a string. Backspace and form feed become \u0008 and \u000c, and
// each byte that is not UTF-8 becomes \ufffd.
func (w *Writer) String(s string) {
	escapes := scan.HTMLEscapes
	if w.NoEscapeHTML {
		escapes = scan.PlainEscapes
	}
	b := &w.Buffer
	b.AppendByte('"')
	for s != "" {
		piece := scan.EscapePiece(s, legacy.MaxPiece)
		b.EnsureSpace(scan.MaxEscapedLen(len(piece)))
		b.Buf, s = legacy.AppendEscaped(b.Buf, piece, escapes, legacy.EasyJSON), s[len(piece):]
	}
	b.AppendByte('"')
}

// Base64Bytes writes data as a string of base64, or null if data is nil.
func (w *Writer) Base64Bytes(data []byte) {
	if data == nil {
		w.RawString("null")
		return
	}
	b := &w.Buffer
	size := base64.StdEncoding.EncodedLen(len(data))
	b.EnsureSpace(size + len(`""`))
	opened := append(b.Buf, '"')
	scan.EncodeBase64(opened[len(opened):cap(opened)], data)
	b.Buf = append(opened[:len(opened)+size], '"')
}
