package jwriter

import (
	"fmt"

	"github.com/briskjson/briskjson/compat/internal/legacy"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
)

func (w *Writer) integer(n uint64, signed bool) {
	b := &w.Buffer
	b.EnsureSpace(num.MaxLen) // PutInteger does not check bounds, and writes no more than this
	b.Buf = b.Buf[:num.PutInteger(mem.View(b.Buf), len(b.Buf), n, signed)]
}

func (w *Writer) quotedInteger(n uint64, signed bool) {
	w.RawByte('"')
	w.integer(n, signed)
	w.RawByte('"')
}

// refuses reports whether f is NaN or infinite, and if so sets Error. Only for those is f-f not zero.
func (w *Writer) refuses(f float64) bool {
	return f-f != 0 && w.failed(fmt.Errorf("json: unsupported value: %v", f))
}

func (w *Writer) float(f float64, bits int) {
	if !w.refuses(f) {
		w.Buffer.EnsureSpace(num.MaxLen)
		w.Buffer.Buf = legacy.AppendFloat(w.Buffer.Buf, f, bits)
	}
}

func (w *Writer) quotedFloat(f float64, bits int) {
	if !w.refuses(f) {
		w.RawByte('"')
		w.float(f, bits)
		w.RawByte('"')
	}
}

// Float32 is like [Writer.Float64], with the fewest digits that identify a float32.
func (w *Writer) Float32(f float32) { w.float(float64(f), 32) }

// Float64 writes f in the shortest 'g' format of strconv, so a million is 1e+06.
// NaN and the infinities set Error.
func (w *Writer) Float64(f float64) { w.float(f, 64) }

// Float32Str is [Writer.Float32] in quotes.
func (w *Writer) Float32Str(f float32) { w.quotedFloat(float64(f), 32) }

// Float64Str is [Writer.Float64] in quotes.
func (w *Writer) Float64Str(f float64) { w.quotedFloat(f, 64) }

// Int writes an int.
func (w *Writer) Int(n int) { w.integer(uint64(n), true) }

// Int8 writes an int8.
func (w *Writer) Int8(n int8) { w.integer(uint64(n), true) }

// Int16 writes an int16.
func (w *Writer) Int16(n int16) { w.integer(uint64(n), true) }

// Int32 writes an int32.
func (w *Writer) Int32(n int32) { w.integer(uint64(n), true) }

// Int64 writes an int64.
func (w *Writer) Int64(n int64) { w.integer(uint64(n), true) }

// Uint writes a uint.
func (w *Writer) Uint(n uint) { w.integer(uint64(n), false) }

// Uint8 writes a uint8.
func (w *Writer) Uint8(n uint8) { w.integer(uint64(n), false) }

// Uint16 writes a uint16.
func (w *Writer) Uint16(n uint16) { w.integer(uint64(n), false) }

// Uint32 writes a uint32.
func (w *Writer) Uint32(n uint32) { w.integer(uint64(n), false) }

// Uint64 writes a uint64.
func (w *Writer) Uint64(n uint64) { w.integer(n, false) }

// IntStr writes an int in quotes.
func (w *Writer) IntStr(n int) { w.quotedInteger(uint64(n), true) }

// Int8Str writes an int8 in quotes.
func (w *Writer) Int8Str(n int8) { w.quotedInteger(uint64(n), true) }

// Int16Str writes an int16 in quotes.
func (w *Writer) Int16Str(n int16) { w.quotedInteger(uint64(n), true) }

// Int32Str writes an int32 in quotes.
func (w *Writer) Int32Str(n int32) { w.quotedInteger(uint64(n), true) }

// Int64Str writes an int64 in quotes.
func (w *Writer) Int64Str(n int64) { w.quotedInteger(uint64(n), true) }

// UintStr writes a uint in quotes.
func (w *Writer) UintStr(n uint) { w.quotedInteger(uint64(n), false) }

// Uint8Str writes a uint8 in quotes.
func (w *Writer) Uint8Str(n uint8) { w.quotedInteger(uint64(n), false) }

// Uint16Str writes a uint16 in quotes.
func (w *Writer) Uint16Str(n uint16) { w.quotedInteger(uint64(n), false) }

// Uint32Str writes a uint32 in quotes.
func (w *Writer) Uint32Str(n uint32) { w.quotedInteger(uint64(n), false) }

// Uint64Str writes a uint64 in quotes.
func (w *Writer) Uint64Str(n uint64) { w.quotedInteger(n, false) }

// UintptrStr writes a uintptr in quotes.
func (w *Writer) UintptrStr(n uintptr) { w.quotedInteger(uint64(n), false) }
