package decode

import (
	"math"

	"github.com/briskjson/briskjson/internal/kernel/num"
)

// Generated functions call these for their scalar fields. Each is its own guard, so that one generated function serves
// a struct wherever it is. They repeat the fast paths of the engine's functions, since a second call would cost all that generated code gains.

// StringField decodes a string.
func (d *Decoder) StringField(i int, p *string) int {
	if *p != "" && d.isUndoable() {
		return d.overwriteString(i, p)
	}
	d.lastWritten = i
	text := d.text.Bytes
	if text.At(i) != '"' {
		if text.U16(i) != ' '|'"'<<8 {
			return d.String(i, p)
		}
		i++
	}
	n, at := d.plainLen(i), d.chunk.used
	if text.At(i+1+n) != '"' || at+n > d.chunk.fastLimit || n > d.chunk.maxFastLen {
		return d.unusualString(i, n, p)
	}
	chunk := d.chunk.bytes
	chunk.Copy32(at, text, i+1)
	if n > 32 {
		chunk.Copy32(at+32, text, i+33)
	}
	d.chunk.used, *p = at+n, chunk.String(at, n)
	return i + n + 2
}

// BoolField decodes a boolean.
func (d *Decoder) BoolField(i int, p *bool) int {
	if *p && d.isUndoable() {
		return d.overwriteBool(i, p)
	}
	d.lastWritten = i
	if i = d.skipOneSpace(i); d.text.Bytes.Has8(i, "false") {
		*p = false
		return i + len("false")
	}
	if d.text.Bytes.Has8(i, "true") {
		*p = true
		return i + len("true")
	}
	return d.Bool(i, p)
}

// Float64Field decodes a float64.
func (d *Decoder) Float64Field(i int, p *float64) int {
	if math.Float64bits(*p) != 0 && d.isUndoable() {
		return d.overwriteFloat64(i, p)
	}
	d.lastWritten = i
	if f, end := num.ParseFloat(d.text.Bytes, d.skipOneSpace(i)); end != 0 {
		*p = f
		return end
	}
	return d.Float64(i, p)
}

// IntField decodes an int.
func (d *Decoder) IntField(i int, p *int) int { return integerField(d, i, p) }

// Int32Field decodes an int32.
func (d *Decoder) Int32Field(i int, p *int32) int { return integerField(d, i, p) }

// Int64Field decodes an int64.
func (d *Decoder) Int64Field(i int, p *int64) int { return integerField(d, i, p) }

func integerField[T int | int32 | int64](d *Decoder, i int, p *T) int {
	if *p != 0 && d.isUndoable() {
		return overwriteInteger(d, i, p)
	}
	d.lastWritten = i
	i = d.skipOneSpace(i)
	if w := d.text.Bytes.U64(i); num.IsShort(w) {
		n, length := num.Short(w)
		*p = T(n)
		return i + length
	}
	if n, end := num.ParseUint(d.text.Bytes, i); end != 0 && fits[T](n) {
		*p = T(n)
		return end
	}
	return slowInteger(d, i, p)
}

// These save the scalar at p, and then decode into it. One function that took the decoding function would make p escape.

func (d *Decoder) overwriteString(i int, p *string) int {
	return d.String(d.saveBefore(savedValue{at: i, text: *p}), p)
}

func (d *Decoder) overwriteBool(i int, p *bool) int {
	return d.Bool(d.saveBefore(savedValue{at: i, bits: 1}), p)
}

func (d *Decoder) overwriteFloat64(i int, p *float64) int {
	return d.Float64(d.saveBefore(savedValue{at: i, bits: math.Float64bits(*p)}), p)
}

func overwriteInteger[T int | int32 | int64](d *Decoder, i int, p *T) int {
	return decodeInteger(d, d.saveBefore(savedValue{at: i, bits: uint64(*p)}), p)
}

// saveBefore returns the offset of the value that is to replace old. If that cannot be saved, it returns
// the end of the input, where decoding writes nothing.
func (d *Decoder) saveBefore(old savedValue) int {
	if !d.save(old) {
		return d.text.Len
	}
	d.lastWritten = old.at
	return old.at
}
