// Package rfc3339 reads and writes the common form of timestamps quickly. What it
// declines is left to package time, which also creates the errors.
package rfc3339

import (
	"encoding/binary"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/num"
)

// MaxLen is the length of the longest timestamp that [Put] writes.
const MaxLen = len("2006-01-02T15:04:05.999999999+07:00")

const (
	secondsPerDay = 24 * 60 * 60
	daysPerEra    = 400*365 + 97
	// epochDay counts days from 1 March of the year -400 to 1 January 1970. Starting
	// in March puts the leap day last, and an era early keeps every count positive.
	epochDay = 719468 + daysPerEra
)

// Mismatches checks eight characters at once, the first in the lowest byte. They have been XORed with a
// pattern that has '0' for each digit, which leaves the digits' values, and zero for the right separators.
// Digits has 0xFF in the bytes for digits. The result is zero if all match: adding 0x76 carries a value
// above 9 into the top bit of its byte.
func Mismatches(w, digits uint64) uint64 {
	return (w + 0x7676767676767676&digits | w) & (0x8080808080808080 | ^digits)
}

// Pairs takes eight digit values, and returns in each byte the two-digit number that starts there.
func Pairs(w uint64) uint64 { return w*10 + w>>8 }

// fields checks eight characters against a pattern, and returns their [Pairs].
func fields(w, pattern, digits uint64) (pairs uint64, ok bool) {
	w ^= pattern
	return Pairs(w), Mismatches(w, digits) == 0
}

// Parse reads a timestamp at the start of b and returns its length, or 0. The
// result is that of [time.Time.UnmarshalText].
func Parse(b []byte) (t time.Time, n int) {
	if len(b) < len("2006-01-02T15:04:05Z") {
		return time.Time{}, 0
	}
	date, dateOK := fields(binary.LittleEndian.Uint64(b), 0x2D30302D30303030, 0x00FFFF00FFFFFFFF)         // 0000-00-
	middle, middleOK := fields(binary.LittleEndian.Uint64(b[8:]), 0x30303A3030543030, 0xFFFF00FFFF00FFFF) // 00T00:00
	clock, clockOK := fields(binary.LittleEndian.Uint64(b[11:]), 0x30303A30303A3030, 0xFFFF00FFFF00FFFF)  // 00:00:00
	year, month, day := int(byte(date))*100+int(byte(date>>16)), int(byte(date>>40)), int(byte(middle))
	hour, minute, second := int(byte(clock)), int(byte(clock>>24)), int(byte(clock>>48))
	if !dateOK || !middleOK || !clockOK || !IsDate(year, month, day) || hour > 23 || minute > 59 || second > 59 {
		return time.Time{}, 0
	}

	n = len("2006-01-02T15:04:05")
	nanos := 0
	if b[n] == '.' {
		var count int
		if nanos, count = fraction(b[n+1:]); count == 0 {
			return time.Time{}, 0
		}
		n += 1 + count
	}
	unix := Unix(year, month, day, hour*3600+minute*60+second)
	if n < len(b) && b[n] == 'Z' {
		return time.Unix(unix, int64(nanos)).UTC(), n + 1
	}
	if n+len("+07:00") > len(b) || b[n] != '+' && b[n] != '-' {
		return time.Time{}, 0
	}
	zone, ok := fields(binary.LittleEndian.Uint64(b[n-2:])>>24, 0x30303A3030, 0xFFFF00FFFF) // 00:00
	if hour, minute = int(byte(zone)), int(byte(zone>>24)); !ok || hour > 23 || minute > 59 {
		return time.Time{}, 0
	}
	offset := (hour*3600 + minute*60) * (',' - int(b[n])) // the comma lies between '+' and '-'
	return InZone(unix, nanos, offset), n + len("+07:00")
}

// fraction reads the digits at the start of b as nanoseconds, dropping any past the ninth.
func fraction(b []byte) (nanos, count int) {
	if len(b) >= 10 {
		value, n := num.Decimals(binary.LittleEndian.Uint64(b))
		ninth := int(b[n] - '0') // unless n is 8, this is no digit
		has := (ninth - 10) >> 8 // all ones if it is one
		if b[n-has]-'0' > 9 {
			return int(value)*10 + ninth&has, n - has
		}
	}
	for ; count < len(b) && b[count]-'0' <= 9; count++ {
		if count < 9 {
			nanos = nanos*10 + int(b[count]-'0')
		}
	}
	return nanos * nanoScale[min(count, 9)], count
}

var nanoScale = [10]int{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// IsDate reports whether the day exists.
func IsDate(year, month, day int) bool {
	if uint(month-1) >= 12 || day < 1 {
		return false
	}
	return day <= int(monthDays[month]) || month == 2 && day == 29 && year%4 == 0 && (year%100 != 0 || year%400 == 0)
}

var monthDays = [13]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// Unix returns the seconds since 1970 of a moment in UTC, for years 0 to 9999.
func Unix(year, month, day, secondOfDay int) int64 {
	y, m := uint32(year+400), uint32(month)
	if m < 3 {
		y, m = y-1, m+12
	}
	days := y*365 + y/4 - y/100 + y/400 + (153*(m-3)+2)/5 + uint32(day) - 1
	return (int64(days)-epochDay)*secondsPerDay + int64(secondOfDay)
}

// InZone returns the time whose wall clock reads unix at the given offset. As in
// package time, its location is Local if that had the same offset then.
func InZone(unix int64, nanos, offset int) time.Time {
	t := time.Unix(unix-int64(offset), int64(nanos)).In(time.Local)
	if _, local := t.Zone(); local == offset {
		return t
	}
	return t.In(fixedZone(offset))
}

const quarterHour, quartersPerDay = 15 * 60, 24 * 4

// fixedZones has the zones of whole quarters of an hour that have been needed. Package time shares only those of whole hours.
var fixedZones [2*quartersPerDay + 1]atomic.Pointer[time.Location]

func fixedZone(offset int) *time.Location {
	n := offset/quarterHour + quartersPerDay
	if offset%quarterHour != 0 || uint(n) >= uint(len(fixedZones)) {
		return time.FixedZone("", offset)
	}
	if fixedZones[n].Load() == nil {
		fixedZones[n].Store(time.FixedZone("", offset))
	}
	return fixedZones[n].Load()
}

// Put writes t as [time.Time.MarshalText] does and returns the length, or 0 if the
// year or the zone is out of range.
func Put(b *[MaxLen]byte, t time.Time) int {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	seconds := t.Unix() + int64(offset) + epochDay*secondsPerDay
	// These are the starts of the years 0 and 10000, which are 60 days before their 1 March.
	const first, last = (daysPerEra - 60) * secondsPerDay, (26*daysPerEra - 60) * secondsPerDay
	if seconds < first || seconds >= last || offset <= -secondsPerDay || offset >= secondsPerDay {
		return 0
	}

	// Neri and Schneider, "Euclidean affine functions and their application to calendar algorithms".
	days, clock := uint32(uint64(seconds)/secondsPerDay), uint32(uint64(seconds)%secondsPerDay)
	century, inCentury := (4*days+3)/daysPerEra, (4*days+3)%daysPerEra|3
	year, dayOfYear := century*100+inCentury/1461-400, inCentury%1461/4
	month, day := (5*dayOfYear+461)/153, (5*dayOfYear+461)%153/5+1
	if month > 12 {
		year, month = year+1, month-12
	}

	binary.LittleEndian.PutUint64(b[0:], twoDigits(uint64(year/100)|uint64(year%100)<<16|uint64(month)<<40)|0x2D30302D30303030)
	binary.LittleEndian.PutUint32(b[8:], uint32(twoDigits(uint64(day)))|0x543030)
	binary.LittleEndian.PutUint64(b[11:], twoDigits(uint64(clock/3600)|uint64(clock/60%60)<<24|uint64(clock%60)<<48)|0x30303A30303A3030)
	n := len("2006-01-02T15:04:05")
	if nanos := uint64(t.Nanosecond()); nanos != 0 {
		b[n], b[n+1] = '.', byte('0'+nanos/1e8)
		rest := num.Digits8(nanos % 1e8)
		binary.LittleEndian.PutUint64(b[n+2:], rest|0x3030303030303030)
		n += len(".9") + (bits.Len64(rest)+7)>>3 // trailing zero digits are the word's leading zero bytes
	}
	if offset == 0 {
		b[n] = 'Z'
		return n + 1
	}
	minutes := offset / 60
	negative := minutes >> 31 // all ones or none
	b[n], minutes = byte('+'+negative&2), minutes^negative-negative
	zone := twoDigits(uint64(minutes/60)|uint64(minutes%60)<<24) | 0x30303A3030
	binary.LittleEndian.PutUint32(b[n+1:], uint32(zone))
	b[n+5] = byte(zone >> 32)
	return n + len("+07:00")
}

// twoDigits turns each number below 100, at least two bytes apart, into two digit
// values. Multiplying by 103/1024 divides by ten; the mask drops the fractions.
func twoDigits(w uint64) uint64 {
	// A byte of w that is not zero marks where a tens digit belongs.
	places := (w + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101 * 15
	tens := w * 103 >> 10 & places
	return tens | (w-tens*10)<<8
}
