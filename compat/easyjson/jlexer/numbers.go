package jlexer

import (
	"encoding/json"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// exactDigits is how many decimal digits always fit an int64.
const exactDigits = 18

// scanNumber reads the number at start. It adds up the digits on the way, so that a
// short integer is read only once.
func (l *Lexer) scanNumber() {
	data, first := l.Data, l.start
	if data[first] == '-' {
		first++
	}
	i, n := first, uint64(0)
	for ; i < len(data) && scan.IsDigit(data[i]); i++ {
		n = n*10 + uint64(data[i]-'0')
	}
	l.magnitude, l.exact = n, i-first <= exactDigits
	valid := i > first
	if i > first+1 && data[first] == '0' {
		i, valid = first+1, false
	}
	if valid && i < len(data) && data[i] == '.' {
		i, valid = digits(data, i+1)
		l.exact = false
	}
	if valid && i < len(data) && data[i]|0x20 == 'e' { // the bit makes E lower case
		i++
		if i < len(data) && (data[i] == '+' || data[i] == '-') {
			i++
		}
		i, valid = digits(data, i)
		l.exact = false
	}
	l.pos = i
	if !valid || !endsToken(data, i) {
		l.failSyntax()
		return
	}
	l.kind, l.text = TokenNumber, data[l.start:i]
}

// digits returns the end of the run of digits at start, and whether there is one.
func digits(data []byte, start int) (end int, found bool) {
	end = start
	for end < len(data) && scan.IsDigit(data[end]) {
		end++
	}
	return end, end > start
}

// signed reads an integer of the given size. It uses the sum from scanNumber if that surely fits.
func (l *Lexer) signed(bits int) int64 {
	switch {
	case !l.take(TokenNumber, "number"):
		return 0
	case !l.exact || l.magnitude>>(bits-1) != 0:
		return l.parseSigned(l.text, bits)
	case l.text[0] == '-':
		return -int64(l.magnitude)
	}
	return int64(l.magnitude)
}

func (l *Lexer) unsigned(bits int) uint64 {
	switch {
	case !l.take(TokenNumber, "number"):
		return 0
	case !l.exact || l.magnitude>>bits != 0 || l.text[0] == '-':
		return l.parseUnsigned(l.text, bits)
	}
	return l.magnitude
}

func (l *Lexer) float(bits int) float64 {
	if !l.take(TokenNumber, "number") {
		return 0
	}
	// Package num loads whole words without checking bounds, which is safe only while enough input follows.
	// It gives up on rare numbers, with end 0.
	if len(l.Data)-l.pos >= num.MaxLen {
		if bits == 32 {
			if f, end := num.ParseFloat32(mem.View(l.Data), l.start); end != 0 {
				return float64(f)
			}
		} else if f, end := num.ParseFloat(mem.View(l.Data), l.start); end != 0 {
			return f
		}
	}
	return l.parseFloat(l.text, bits)
}

// The parse methods let strconv create the error and choose the value
// that goes with it. After an earlier error they get no text, and return zero.

func (l *Lexer) parseSigned(text []byte, bits int) int64 {
	n, err := strconv.ParseInt(mem.String(text), 10, bits)
	l.checkNumber(text, err)
	return n
}

func (l *Lexer) parseUnsigned(text []byte, bits int) uint64 {
	n, err := strconv.ParseUint(mem.String(text), 10, bits)
	l.checkNumber(text, err)
	return n
}

func (l *Lexer) parseFloat(text []byte, bits int) float64 {
	f, err := strconv.ParseFloat(mem.String(text), bits)
	l.checkNumber(text, err)
	return f
}

func (l *Lexer) checkNumber(text []byte, err error) {
	if err != nil && l.Ok() {
		l.report(err.Error(), l.start, text)
	}
}

// JsonNumber reads a number as text. It also takes any string, and null as "".
func (l *Lexer) JsonNumber() json.Number {
	switch l.CurrentToken() {
	case TokenString:
		return json.Number(l.String())
	case TokenNumber:
		return json.Number(l.Raw())
	case TokenNull:
		l.drop()
	default:
		l.failSyntax()
	}
	return ""
}

// Int reads an int.
func (l *Lexer) Int() int { return int(l.signed(strconv.IntSize)) }

// Int8 reads an int8.
func (l *Lexer) Int8() int8 { return int8(l.signed(8)) }

// Int16 reads an int16.
func (l *Lexer) Int16() int16 { return int16(l.signed(16)) }

// Int32 reads an int32.
func (l *Lexer) Int32() int32 { return int32(l.signed(32)) }

// Int64 reads an int64.
func (l *Lexer) Int64() int64 { return l.signed(64) }

// Uint reads a uint.
func (l *Lexer) Uint() uint { return uint(l.unsigned(strconv.IntSize)) }

// Uint8 reads a uint8.
func (l *Lexer) Uint8() uint8 { return uint8(l.unsigned(8)) }

// Uint16 reads a uint16.
func (l *Lexer) Uint16() uint16 { return uint16(l.unsigned(16)) }

// Uint32 reads a uint32.
func (l *Lexer) Uint32() uint32 { return uint32(l.unsigned(32)) }

// Uint64 reads a uint64.
func (l *Lexer) Uint64() uint64 { return l.unsigned(64) }

// Float32 reads a float32.
func (l *Lexer) Float32() float32 { return float32(l.float(32)) }

// Float64 reads a float64.
func (l *Lexer) Float64() float64 { return l.float(64) }

// IntStr reads an int from a string.
func (l *Lexer) IntStr() int { return int(l.parseSigned(l.UnsafeBytes(), strconv.IntSize)) }

// Int8Str reads an int8 from a string.
func (l *Lexer) Int8Str() int8 { return int8(l.parseSigned(l.UnsafeBytes(), 8)) }

// Int16Str reads an int16 from a string.
func (l *Lexer) Int16Str() int16 { return int16(l.parseSigned(l.UnsafeBytes(), 16)) }

// Int32Str reads an int32 from a string.
func (l *Lexer) Int32Str() int32 { return int32(l.parseSigned(l.UnsafeBytes(), 32)) }

// Int64Str reads an int64 from a string.
func (l *Lexer) Int64Str() int64 { return l.parseSigned(l.UnsafeBytes(), 64) }

// UintStr reads a uint from a string.
func (l *Lexer) UintStr() uint { return uint(l.parseUnsigned(l.UnsafeBytes(), strconv.IntSize)) }

// Uint8Str reads a uint8 from a string.
func (l *Lexer) Uint8Str() uint8 { return uint8(l.parseUnsigned(l.UnsafeBytes(), 8)) }

// Uint16Str reads a uint16 from a string.
func (l *Lexer) Uint16Str() uint16 { return uint16(l.parseUnsigned(l.UnsafeBytes(), 16)) }

// Uint32Str reads a uint32 from a string.
func (l *Lexer) Uint32Str() uint32 { return uint32(l.parseUnsigned(l.UnsafeBytes(), 32)) }

// Uint64Str reads a uint64 from a string.
func (l *Lexer) Uint64Str() uint64 { return l.parseUnsigned(l.UnsafeBytes(), 64) }

// UintptrStr reads a uintptr from a string.
func (l *Lexer) UintptrStr() uintptr {
	return uintptr(l.parseUnsigned(l.UnsafeBytes(), strconv.IntSize))
}

// Float32Str reads a float32 from a string.
func (l *Lexer) Float32Str() float32 { return float32(l.parseFloat(l.UnsafeBytes(), 32)) }

// Float64Str reads a float64 from a string.
func (l *Lexer) Float64Str() float64 { return l.parseFloat(l.UnsafeBytes(), 64) }
