package iso8601

import (
	"errors"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
)

// The errors do not quote the input, so that failing allocates nothing.
var (
	errShape  = errors.New("iso8601: not a timestamp of an accepted form")
	errDate   = errors.New("iso8601: month or day out of range")
	errClock  = errors.New("iso8601: hour, minute or second out of range")
	errOffset = errors.New("iso8601: zone offset out of range")
)

// allowLongFraction drops digits past the ninth, which [Valid] has no flag for.
const allowLongFraction ValidFlags = 1

// Parse reads an RFC 3339 timestamp, such as 2006-01-02T15:04:05Z or
// 2006-01-02T15:04:05.999+07:00, and checks its ranges. A leap second is out of range,
// and digits past the ninth of a fraction are dropped.
//
// The result is that of [time.Parse]. Parse allocates only the location for an offset.
func Parse(input string) (time.Time, error) {
	return parse(input, AllowMissingSubsecond|allowLongFraction)
}

// ParseWith is like [Parse], but reads the forms that [Valid] accepts with the same
// flags. A missing time is midnight, and a missing zone is UTC.
func ParseWith(input string, flags ValidFlags) (time.Time, error) {
	return parse(input, flags&Flexible)
}

func parse(s string, flags ValidFlags) (time.Time, error) {
	var clock uint64
	end, nanos := len(s), 0
	if len(s) >= clockEnd {
		clock, end = word(s[dateEnd+1:])^clockPattern, clockEnd
		if !flags.separates(s[dateEnd]) {
			return time.Time{}, errShape
		}
	} else if len(s) == dateEnd && flags&AllowMissingTime != 0 {
		flags = Flexible
	} else {
		return time.Time{}, errShape
	}
	century, date := word(s)^monthPattern, word(s[2:])^datePattern
	if rfc3339.Mismatches(century, monthDigits)|rfc3339.Mismatches(date, tripleDigits)|rfc3339.Mismatches(clock, tripleDigits) != 0 {
		return time.Time{}, errShape
	}

	if len(s) == clockEnd+len(".000Z") && rfc3339.Mismatches(word(s[16:])^millisPattern, millisDigits) == 0 {
		// This is what JavaScript writes, so it is worth a path with no counting.
		millis := word(s[16:]) ^ millisPattern
		end, nanos = len(s)-1, int(byte(rfc3339.Pairs(millis)>>32))*1e7+int(millis>>48)*1e6
	} else if len(s) > clockEnd+1 && s[clockEnd] == '.' {
		fraction, count := num.Decimals(afterPoint(s))
		if count == 0 {
			return time.Time{}, errShape
		}
		end, nanos = clockEnd+1+count, 10*int(fraction)
		if count == 8 && end < len(s) && isDigit(s[end]) {
			nanos += int(s[end] - '0')
			for end++; end < len(s) && isDigit(s[end]) && flags&allowLongFraction != 0; {
				end++
			}
		}
	} else if flags&AllowMissingSubsecond == 0 {
		return time.Time{}, errShape
	}

	date, clock = rfc3339.Pairs(date), rfc3339.Pairs(clock)
	year, month, day := int(byte(rfc3339.Pairs(century)))*100+int(byte(date)), int(byte(date>>24)), int(byte(date>>48))
	hour, minute, second := int(byte(clock)), int(byte(clock>>24)), int(byte(clock>>48))
	if (uint(month-1) >= 12 || uint(day-1) >= 28) && !rfc3339.IsDate(year, month, day) { // every month has 28 days
		return time.Time{}, errDate
	}
	if hour > 23 || minute > 59 || second > 59 {
		return time.Time{}, errClock
	}
	unix := rfc3339.Unix(year, month, day, hour*3600+minute*60+second)
	switch {
	case end == len(s)-1 && s[end] == 'Z', end == len(s) && flags&AllowMissingTimezone != 0:
		return time.Unix(unix, int64(nanos)).UTC(), nil
	case end == len(s):
		return time.Time{}, errShape
	}
	return atOffset(s, end, flags, unix, nanos)
}

// atOffset returns the time whose wall clock reads unix at the offset from s[i] on.
func atOffset(s string, i int, flags ValidFlags, unix int64, nanos int) (time.Time, error) {
	digits, sign := readOffset(s, i, flags)
	hour, minute := int(byte(rfc3339.Pairs(digits))), int(byte(rfc3339.Pairs(digits)>>24))
	switch {
	case sign == 0:
		return time.Time{}, errShape
	case hour > 23 || minute > 59:
		return time.Time{}, errOffset
	}
	return rfc3339.InZone(unix, nanos, sign*(hour*3600+minute*60)), nil
}

// Append appends t to b in the layout [time.RFC3339Nano], as [time.Time.AppendFormat]
// does. [Parse] reads the result if the year is from 0 to 9999 and the offset is under a day.
func Append(b []byte, t time.Time) []byte {
	var buf [rfc3339.MaxLen]byte
	if n := rfc3339.Put(&buf, t); n > 0 {
		return append(b, buf[:n]...)
	}
	return t.AppendFormat(b, time.RFC3339Nano)
}
