package random

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	// words repeat, so that map keys collide, and some look like other values.
	words = []string{"", "a", "b", "A", "name", "0", "1", "-1", "12", "1.5", "null", "true", "a/b~c", "x.y", `"q"`}

	awkwardText = []string{
		`"`, `\`, "/", "<", ">", "&", "'", " ", "\n", "\r", "\t", "\b", "\f", "\x00", "\x1f", "\x7f",
		"\u0080", "é", "ß", "\u07ff", "\u0800", "世界", "\u2027", "\u2028", "\u2029", "\u202a", "\ud7ff", "\ufffd", "\uffff",
		"\U00010000", "😀", "\U0010ffff", "{", "}", "[", "]", ",", ":",
	}
	invalidUTF8 = []string{
		"\x80", "\xbf", "\xc0\x80", "\xc1\xbf", "\xc3", "\xe0\x9f\xbf", "\xe2", "\xe2\x80", "\xed\xa0\x80",
		"\xf0\x8f\xbf\xbf", "\xf0\x9f\x98", "\xf4\x90\x80\x80", "\xf5", "\xff",
	}
	escapes = []string{
		`\"`, `\\`, `\/`, `\b`, `\f`, `\n`, `\r`, `\t`, `\\\\`, `\\\"`, `\u0000`, `\u0022`, `\u005C`, `\u00e9`, `\u2028`,
		`\uFFFF`, `\ud83d\ude00`, `\uDBFF\uDFFF`, `\ud800`, `\udc00`, `\ud800\ud800`, `\ud800\u0041`, `\udc00\ud800`, `\ud800\n`,
	}
	edgeNumbers = []string{
		"0", "-0", "0.0", "-0.0", "0e0", "-0E-0", "1.0", "1e0", "1E+2", "100e-2", "0e999999999999999999999", "1e999", "-1e999",
		"1e-999", "1e18446744073709551617", "1e22", "1e23", "8.5e22", "9007199254740993", "16777217", "4.9e-324",
		"2.4703282292062327e-324", "2.4703282292062328e-324", "2.2250738585072011e-308", "1.7976931348623157e308",
		"1.7976931348623159e308", "3.4028235e38", "3.4028235677973366e38", "3.4028236e38", "1e-45", "7e-46",
		"9999999999999999999", "10000000000000000000", "99999999999999999999", "184467440737095516160",
	}
	nearNumbers = []string{
		"", "-", "+1", "01", "-01", "00", ".5", "1.", "1.e1", "1e", "1e+", "0x10", "1_000", " 1", "1 ", "1x", "--1",
		"NaN", "Inf", "-Infinity", "null", "true", `"1"`, "１",
	}
	nearTimes = []string{
		"2024-02-29T23:59:59Z", "2023-02-29T00:00:00Z", "2024-01-01T24:00:00Z", "2024-01-01T00:00:60Z",
		"2024-13-01T00:00:00Z", "2024-04-31T00:00:00Z", "2024-01-01t00:00:00z", "2024-01-01 00:00:00Z",
		"2024-01-01T1:02:03Z", "2024-01-01T00:00:00,5Z", "2024-01-01T00:00:00.Z", "2024-01-01T00:00:00.1234567891234Z",
		"2024-01-01T00:00:00+00:00", "2024-01-01T00:00:00-00:00", "2024-01-01T00:00:00+24:00", "2024-01-01T00:00:00+01:60",
		"2024-01-01T00:00:00+0100", "2024-01-01T00:00:00", "0000-01-01T00:00:00Z", "10000-01-01T00:00:00Z", "2024-01-01", "",
	}
)

// Text returns a string that may hold anything, with the awkward parts at every
// distance from a word or vector boundary.
func (s Source) Text() string {
	if s.OneIn(3) {
		return Pick(s, words...)
	}
	var b strings.Builder
	for range 1 + s.length(8) {
		switch s.IntN(12) {
		case 0:
			b.WriteString(Pick(s, invalidUTF8...))
		case 1:
			b.WriteString(strings.Repeat(Pick(s, awkwardText...), s.length(70)))
		case 2, 3, 4:
			b.WriteString(Pick(s, awkwardText...))
		default:
			b.WriteString(s.letters(s.length(140) + s.IntN(6)))
		}
	}
	return b.String()
}

func (s Source) letters(n int) string { return s.draw("abcdefghijklmnopqrstuvwxyzABCXYZ0189 _-", n) }

func (s Source) digits(n int) string {
	return s.draw(Pick(s, "0123456789", "0123456789", "09", "0"), n)
}

func (s Source) draw(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[s.IntN(len(alphabet))]
	}
	return string(b)
}

// StringLiteral returns a valid JSON string, perhaps with lone surrogates or invalid UTF-8.
func (s Source) StringLiteral() string {
	content := s.escape(s.Text(), s.OneIn(6))
	for s.OneIn(4) {
		content += Pick(s, escapes...) + s.escape(s.Text(), false)
	}
	return `"` + content + `"`
}

// escape escapes what JSON requires and, if needlessly is set, some more.
func (s Source) escape(text string, needlessly bool) string {
	var b []byte
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r < ' ' || needlessly && s.OneIn(3):
			for _, unit := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, Pick(s, `\u%04x`, `\u%04X`), unit)
			}
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		default:
			b = append(b, text[:size]...)
		}
		text = text[size:]
	}
	return string(b)
}

// Bits returns an integer of any magnitude, often beside a power of two or ten.
func (s Source) Bits() uint64 {
	var n uint64
	switch s.IntN(4) {
	case 0:
		return s.Uint64N(12)
	case 1:
		n = 1<<Pick(s, 7, 8, 15, 16, 31, 32, 53, 63, 64) + s.Uint64N(3) - 1
	case 2:
		n = uint64(math.Pow10(s.IntN(19))) + s.Uint64N(3) - 1
	default:
		n = s.Uint64() >> s.IntN(64)
	}
	if s.OneIn(3) {
		return -n
	}
	return n
}

// Float returns a number that is finite at the given width.
func (s Source) Float(bits int) float64 {
	for {
		var f float64
		switch s.IntN(6) {
		case 0:
			f = math.Float64frombits(s.Uint64())
		case 1:
			f = float64(math.Float32frombits(s.Uint32()))
		case 2:
			f = float64(int64(s.Bits()))
		case 3:
			f = float64(s.IntN(2e6)-1e6) / math.Pow10(s.IntN(12))
		case 4:
			f = Pick(s, 0, math.Copysign(0, -1), math.MaxFloat32, math.MaxFloat64, 5e-324, 1e-45)
		default:
			f = s.neighbour(Pick(s, 1e-6, 1e21, math.Pow10(s.IntN(60)-30), math.Ldexp(1, s.IntN(2098)-1074)), bits)
		}
		if bits == 32 {
			f = float64(float32(f))
		}
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			return f
		}
	}
}

// neighbour returns f or one of the two numbers next to it.
func (s Source) neighbour(f float64, bits int) float64 {
	towards := Pick(s, 0, f, math.Inf(1))
	if bits == 32 {
		return float64(math.Nextafter32(float32(f), float32(towards)))
	}
	return math.Nextafter(f, towards)
}

// NumberLiteral returns a valid JSON number, which may not fit any type.
func (s Source) NumberLiteral() string {
	sign := Pick(s, "", "", "-")
	switch s.IntN(8) {
	case 0:
		return Pick(s, edgeNumbers...)
	case 1:
		limit := new(big.Int).Lsh(big.NewInt(1), Pick[uint](s, 7, 8, 15, 16, 31, 32, 63, 64))
		return sign + limit.Add(limit, big.NewInt(s.Int64N(3)-1)).String()
	case 2, 3:
		return sign + strconv.FormatUint(s.Bits(), 10)
	case 4:
		return strconv.FormatFloat(s.Float(64), Pick[byte](s, 'g', 'e', 'E'), Pick(s, -1, s.IntN(22)), 64)
	case 5:
		return sign + s.halfway()
	}
	number := sign + Pick(s, "0", s.draw("123456789", 1)+s.digits(s.IntN(9)+s.length(30)))
	if !s.OneIn(3) {
		number += "." + s.digits(1+s.IntN(17)+s.length(40))
	}
	if s.OneIn(3) {
		number += Pick(s, "e", "E") + Pick(s, "", "+", "-") + s.digits(1+s.IntN(3))
	}
	return number
}

// halfway returns a decimal at or very near the midpoint of two floats.
func (s Source) halfway() string {
	bits := Pick(s, 24, 53)
	odd := 1<<bits | s.Uint64N(1<<bits) | 1
	midpoint := new(big.Float).SetUint64(odd)
	midpoint.SetMantExp(midpoint, s.IntN(120)-90)
	return midpoint.Text('e', Pick(s, 16, 18, 19, 25, 110))
}

// NearNumber returns text that is almost a JSON number.
func (s Source) NearNumber() string { return Pick(s, nearNumbers...) }

// time returns an instant that RFC 3339 can express, unless unencodable is set.
func (s Source) time(unencodable bool) time.Time {
	if s.OneIn(8) {
		return time.Time{}
	}
	year := Pick(s, 0, 1, 999, 1969, 2000, 2024, 2100, 9998, s.IntN(9999))
	offset := (s.IntN(2*1439) - 1439) * 60
	if unencodable {
		year, offset = Pick(s, year, -1, 10000), Pick(s, offset, 24*3600, -100*3600, 1, -59)
	}
	zone := Pick(s, time.UTC, time.UTC, time.Local, time.FixedZone("", 0), time.FixedZone("Z", offset))
	nanos := Pick(s, 0, s.IntN(1000)*1e6, s.IntN(1e9), 1)
	return time.Date(year, 1, 1+s.IntN(366), s.IntN(24), s.IntN(60), s.IntN(60), nanos, zone)
}
