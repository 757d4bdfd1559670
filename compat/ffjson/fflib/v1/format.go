package v1

import (
	"io"
	"strconv"

	"github.com/briskjson/briskjson/compat/internal/legacy"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// These functions have no way to return a writer's error. A Buffer never has one.

// JsonStringWriter is what [WriteJson] writes to.
type JsonStringWriter interface {
	io.Writer
	io.ByteWriter
	io.StringWriter
}

// FormatBitsWriter is what [FormatBits2] writes to.
type FormatBitsWriter interface {
	io.Writer
	io.ByteWriter
}

// FormatBitsScratch is the unused argument of [FormatBits].
type FormatBitsScratch struct{}

// availableBuffer returns an empty slice to append to and pass to w.Write. For a Buffer it is that
// buffer's own spare capacity, of at least n bytes, so that nothing is allocated.
func availableBuffer(w io.Writer, n int) []byte {
	b, ok := w.(*Buffer)
	if !ok {
		return nil
	}
	b.Grow(n)
	return b.AvailableBuffer()
}

// WriteJsonString writes s as a JSON string that is safe in HTML. Backspace, tab and
// form feed become \u0008, \u0009 and \u000c.
func WriteJsonString(w JsonStringWriter, s string) {
	_ = w.WriteByte('"')
	for s != "" {
		piece := scan.EscapePiece(s, legacy.MaxPiece)
		_, _ = w.Write(legacy.AppendEscaped(availableBuffer(w, scan.MaxEscapedLen(len(piece))), piece, scan.HTMLEscapes, legacy.FFJSON))
		s = s[len(piece):]
	}
	_ = w.WriteByte('"')
}

// WriteJson is [WriteJsonString] for bytes.
func WriteJson(w JsonStringWriter, s []byte) { WriteJsonString(w, mem.String(s)) }

// FormatBits2 writes u in a base from 2 to 36. For a signed n, pass uint64(n) and n < 0.
func FormatBits2(w FormatBitsWriter, u uint64, base int, negative bool) {
	out := availableBuffer(w, num.MaxLen)
	if negative {
		out, u = append(out, '-'), min(u, -u)
	}
	_, _ = w.Write(strconv.AppendUint(out, u, base))
}

// FormatBits is the older form of [FormatBits2].
func FormatBits(_ *FormatBitsScratch, w FormatBitsWriter, u uint64, base int, negative bool) {
	FormatBits2(w, u, base, negative)
}

// AppendFloat writes f as strconv.FormatFloat spells it.
func AppendFloat(w EncodingBuffer, f float64, format byte, precision, bitSize int) {
	out := availableBuffer(w, num.MaxLen)
	if format == 'g' && precision < 0 {
		out = legacy.AppendFloat(out, f, bitSize)
	} else {
		out = strconv.AppendFloat(out, f, format, precision, bitSize)
	}
	_, _ = w.Write(out)
}
