package iso8601

import (
	"encoding/binary"
)

// Text is checked eight characters at a time; see rfc3339.Mismatches. Each pattern comes with the mask of its digits.
const (
	monthPattern, monthDigits   = 0x2D30302D30303030, 0x00FFFF00FFFFFFFF // 0000-00-
	datePattern, tripleDigits   = 0x30302D30302D3030, 0xFFFF00FFFF00FFFF // 00-00-00
	clockPattern                = 0x30303A30303A3030                     // 00:00:00
	millisPattern, millisDigits = 0x5A3030302E30303A, 0x00FFFFFF00FFFF00 // :00.000Z
	offsetPattern, offsetDigits = 0x30303A3030, 0xFFFF00FFFF             // 00:00
)

func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// afterPoint returns the eight characters after the decimal point, of which at least one must exist.
// The missing ones are zero bytes.
func afterPoint(s string) uint64 {
	if len(s) > clockEnd+8 {
		return word(s[clockEnd+1:])
	}
	return word(s[len(s)-8:]) >> (uint(clockEnd+9-len(s)) * 8 & 63)
}

func isDigit(c byte) bool { return c-'0' <= 9 }
func isSign(c byte) bool  { return c == '+' || c == '-' }
