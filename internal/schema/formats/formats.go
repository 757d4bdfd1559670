// Package formats has the ways to write times, durations and bytes that a field or a Codec can choose.
package formats

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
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
	case isUnit, subject == Time && layoutNamed(name) != "", subject == Duration && name == "string", subject == Bytes && AlphabetOf(name) != nil:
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
	// The length would not tell, since line breaks are passed over.
	if bytes.IndexByte(src, '=') >= 0 {
		return base64.URLEncoding.AppendDecode(dst, src)
	}
	return base64.RawURLEncoding.AppendDecode(dst, src)
}
