// Package formats has the ways to write times, durations and bytes that a field or a Codec can choose.
package formats

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Subject is a kind of value that has formats.
type Subject uint8

// The subjects.
const (
	Nothing Subject = iota
	Time
	Duration
	Bytes
)

// Check returns an error unless the subject has a format of that name.
func Check(subject Subject, name string) error {
	_, isUnit := UnitOf(subject, name)
	switch {
	case isUnit, subject == Time && Layout(name) != "", subject == Duration && name == "string", subject == Bytes && AlphabetOf(name) != nil:
		return nil
	case subject == Time:
		return fmt.Errorf("%q is no format of a time; give unix, unixmilli, unixmicro, unixnano, a layout, or the name of one in package time", name)
	case subject == Duration:
		return fmt.Errorf("%q is no format of a duration; give string, sec, milli, micro or nano", name)
	}
	return fmt.Errorf("%q is no format of bytes; give hex, base64, base64url or base64rawurl", name)
}

// UnitOf returns the unit of a format that is a number.
func UnitOf(subject Subject, name string) (unit Unit, ok bool) {
	names := [...]string{"sec", "milli", "micro", "nano"}
	if subject == Time {
		names = [...]string{"unix", "unixmilli", "unixmicro", "unixnano"}
	}
	for n := range names {
		if names[n] == name && subject != Bytes {
			return Unit(3 * n), true
		}
	}
	return 0, false
}

// Layout returns the layout of package time that a name is or stands for, or "".
func Layout(name string) string {
	for _, known := range [...][2]string{
		{"ANSIC", time.ANSIC}, {"UnixDate", time.UnixDate}, {"RubyDate", time.RubyDate}, {"Kitchen", time.Kitchen},
		{"RFC822", time.RFC822}, {"RFC822Z", time.RFC822Z}, {"RFC850", time.RFC850}, {"RFC1123", time.RFC1123},
		{"RFC1123Z", time.RFC1123Z}, {"RFC3339", time.RFC3339}, {"RFC3339Nano", time.RFC3339Nano},
		{"Stamp", time.Stamp}, {"StampMilli", time.StampMilli}, {"StampMicro", time.StampMicro}, {"StampNano", time.StampNano},
		{"DateTime", time.DateTime}, {"DateOnly", time.DateOnly}, {"TimeOnly", time.TimeOnly},
	} {
		if name == known[0] {
			return known[1]
		}
	}
	// A misspelt name, such as RFC339, would otherwise pass for a layout with an hour in it.
	isWord := name != "" && unicode.IsLetter(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// So would time.RFC3339, and ISO-8601 for one with a month.
	lower := strings.ToLower(name)
	namesStandard := strings.Contains(lower, "rfc") || strings.HasPrefix(lower, "iso")
	if isWord || namesStandard || time.Date(1999, 11, 28, 22, 58, 59, 0, time.UTC).Format(name) == name {
		return ""
	}
	return name
}

// Alphabet turns bytes into text that needs no escapes, and back.
type Alphabet interface {
	EncodedLen(n int) int
	Encode(dst, src []byte)
	AppendDecode(dst, src []byte) ([]byte, error)
}

// AlphabetOf returns the alphabet of a name, or nil.
func AlphabetOf(name string) Alphabet {
	switch name {
	case "hex":
		return hexadecimal{}
	case "base64":
		return base64.StdEncoding
	case "base64url":
		return urlSafe{base64.URLEncoding}
	case "base64rawurl":
		return urlSafe{base64.RawURLEncoding}
	}
	return nil
}

type hexadecimal struct{}

func (hexadecimal) EncodedLen(n int) int                         { return hex.EncodedLen(n) }
func (hexadecimal) Encode(dst, src []byte)                       { hex.Encode(dst, src) }
func (hexadecimal) AppendDecode(dst, src []byte) ([]byte, error) { return hex.AppendDecode(dst, src) }

// urlSafe reads text with or without padding, since both are common.
type urlSafe struct{ *base64.Encoding }

func (urlSafe) AppendDecode(dst, src []byte) ([]byte, error) {
	if len(src)%4 == 0 {
		return base64.URLEncoding.AppendDecode(dst, src)
	}
	return base64.RawURLEncoding.AppendDecode(dst, src)
}
