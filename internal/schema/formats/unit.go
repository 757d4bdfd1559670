package formats

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"time"
)

// Unit is a fraction of a second, as its number of decimal places: 0, 3, 6 or 9.
type Unit int

const places = 9 // of a nanosecond

// MaxLen is the most that a Unit appends.
const MaxLen = 32

// HoldsTime reports whether [Unit.ParseTime] takes a time as far from 1970 as t.
func HoldsTime(t time.Time) bool { return -1e18 < t.Unix() && t.Unix() < 1e18 }

// AppendTime appends the whole units from 1970 to t, rounded down.
func (u Unit) AppendTime(dst []byte, t time.Time) []byte {
	size := int64(math.Pow10(places - int(u)))
	seconds, nanos := t.Unix(), int64(t.Nanosecond())/size*size
	if seconds >= 0 {
		return u.append(dst, uint64(seconds), nanos)
	}
	if nanos > 0 {
		seconds, nanos = seconds+1, 1e9-nanos
	}
	return u.append(append(dst, '-'), uint64(-seconds), nanos)
}

// AppendDuration appends d, with a fraction if it has one.
func (u Unit) AppendDuration(dst []byte, d time.Duration) []byte {
	size := uint64(d)
	if d < 0 {
		dst, size = append(dst, '-'), -size
	}
	return u.append(dst, size/1e9, int64(size%1e9))
}

// append appends a magnitude in the unit. It moves a decimal point in the digits, since the zero time has too many
// nanoseconds for an integer.
func (u Unit) append(dst []byte, seconds uint64, nanos int64) []byte {
	var buf [MaxLen]byte
	digits := strconv.AppendUint(buf[:0], seconds, 10)
	point := len(digits)
	digits = strconv.AppendInt(digits, 1e9+nanos, 10) // the leading 1 keeps the zeros
	digits = append(digits[:point], digits[point+1:]...)
	point += int(u)
	dst = append(append(dst, bytes.TrimLeft(digits[:point-1], "0")...), digits[point-1])
	if fraction := bytes.TrimRight(digits[point:], "0"); len(fraction) > 0 {
		dst = append(append(dst, '.'), fraction...)
	}
	return dst
}

// ParseTime reads a valid JSON number of units since 1970, as a time in UTC. It fails if that is out of range.
func (u Unit) ParseTime(number string) (time.Time, bool) {
	seconds, nanos, ok := u.parse(number)
	return time.Unix(seconds, nanos).UTC(), ok
}

// ParseDuration reads a valid JSON number of units. It fails if that is out of range.
func (u Unit) ParseDuration(number string) (time.Duration, bool) {
	seconds, nanos, ok := u.parse(number)
	d := time.Duration(seconds*1e9 + nanos)
	return d, ok && int64(d/time.Second) == seconds && int64(d%time.Second) == nanos
}

// parse splits a number of units into seconds and nanoseconds, both with its sign. It drops what is less than a
// nanosecond.
func (u Unit) parse(number string) (seconds, nanos int64, ok bool) {
	mantissa, isNegative := strings.CutPrefix(number, "-")
	exponent := int64(0)
	if at := strings.IndexAny(mantissa, "eE"); at >= 0 {
		exponent, _ = strconv.ParseInt(mantissa[at+1:], 10, 40) // which gives the nearest that fits
		mantissa = mantissa[:at]
	}
	// Each digit has a place. That of single seconds is 0.
	whole, _, _ := strings.Cut(mantissa, ".")
	place := int64(len(whole)) + exponent - int64(u)
	for _, c := range []byte(mantissa) {
		if c == '.' {
			continue
		}
		place--
		switch {
		case c == '0', place < -places:
		case place >= 18: // more could overflow a time
			return 0, 0, false
		case place >= 0:
			seconds += int64(c-'0') * int64(math.Pow10(int(place)))
		default:
			nanos += int64(c-'0') * int64(math.Pow10(int(place)+places))
		}
	}
	if isNegative {
		return -seconds, -nanos, true
	}
	return seconds, nanos, true
}
