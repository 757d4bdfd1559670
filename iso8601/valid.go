// Package iso8601 checks, reads and writes timestamps such as 2006-01-02T15:04:05.999Z,
// faster than package time does. It handles the extended calendar form only: no week or
// ordinal dates, no durations, and no timestamps without separators or seconds.
package iso8601

import (
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
)

// ValidFlags allow forms besides the strict one.
type ValidFlags int

const (
	// Strict needs a date, a T, a time with 1 to 9 digits of fraction, and Z or ±hh:mm.
	Strict ValidFlags = 0
	// AllowSpaceSeparator allows a space in place of the T, and a space before an offset.
	AllowSpaceSeparator ValidFlags = 1 << iota
	// AllowMissingTime allows a date alone.
	AllowMissingTime
	// AllowMissingSubsecond allows a time with no fraction.
	AllowMissingSubsecond
	// AllowMissingTimezone allows a time with no zone.
	AllowMissingTimezone
	// AllowNumericTimezone allows an offset with no colon, ±hhmm.
	AllowNumericTimezone
	// Flexible allows all of those.
	Flexible = AllowSpaceSeparator | AllowMissingTime | AllowMissingSubsecond | AllowMissingTimezone | AllowNumericTimezone
)

// Where the parts of 2006-01-02T15:04:05.999999999 end.
const (
	dateEnd     = len("2006-01-02")
	clockEnd    = len("2006-01-02T15:04:05")
	fractionEnd = len("2006-01-02T15:04:05.999999999")
)

// Valid reports whether value has the shape of a timestamp. It does not check ranges, so
// a thirteenth month passes; [ParseWith] does. It never allocates.
func Valid(value string, flags ValidFlags) bool {
	// This much inlines, and turns most other text away without a call.
	return len(value) >= dateEnd && value[4] == '-' && valid(value, flags)
}

func valid(value string, flags ValidFlags) bool {
	if len(value) < clockEnd {
		return len(value) == dateEnd && flags&AllowMissingTime != 0 && isDate(value)
	}
	if rfc3339.Mismatches(word(value)^monthPattern, monthDigits) != 0 ||
		rfc3339.Mismatches(word(value[2:])^datePattern, tripleDigits)|rfc3339.Mismatches(word(value[dateEnd+1:])^clockPattern, tripleDigits) != 0 ||
		!flags.separates(value[dateEnd]) {
		return false
	}
	end := clockEnd
	if len(value) > clockEnd+1 && value[clockEnd] == '.' {
		_, count := num.Decimals(afterPoint(value))
		if count == 0 {
			return false
		}
		end += 1 + count
		if end == fractionEnd-1 && end < len(value) && isDigit(value[end]) {
			end++
		}
	} else if flags&AllowMissingSubsecond == 0 {
		return false
	}
	switch len(value) - end {
	case 0:
		return flags&AllowMissingTimezone != 0
	case 1:
		return value[end] == 'Z'
	case len("+07:00"):
		if isSign(value[end]) {
			return rfc3339.Mismatches(word(value[len(value)-8:])>>24^offsetPattern, offsetDigits) == 0
		}
	}
	_, sign := readOffset(value, end, flags)
	return sign != 0
}

func (f ValidFlags) separates(c byte) bool {
	return c == 'T' || c == ' ' && f&AllowSpaceSeparator != 0
}

func isDate(s string) bool {
	return rfc3339.Mismatches(word(s)^monthPattern, monthDigits)|rfc3339.Mismatches(word(s[2:])^datePattern, tripleDigits) == 0
}

// readOffset reads the offset that fills s from i on. It returns the digits as they lie
// in hh:mm, and a sign of 1 or -1, or 0 if there is no such offset.
func readOffset(s string, i int, flags ValidFlags) (digits uint64, sign int) {
	if s[i] == ' ' && flags&AllowSpaceSeparator != 0 {
		i++
	}
	switch last := word(s[len(s)-8:]); {
	case len(s)-i == len("+07:00"):
		digits = last>>24 ^ offsetPattern
	case len(s)-i == len("+0700") && flags&AllowNumericTimezone != 0:
		digits = (last>>32&0xFFFF | ':'<<16 | last>>48<<24) ^ offsetPattern
	default:
		return 0, 0
	}
	if !isSign(s[i]) || rfc3339.Mismatches(digits, offsetDigits) != 0 {
		return 0, 0
	}
	return digits, ',' - int(s[i]) // the comma lies between '+' and '-'
}
