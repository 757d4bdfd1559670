package json

import (
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
)

// AppendFlags adjust encoding. [Marshal] uses EscapeHTML|SortMapKeys.
type AppendFlags uint32

const (
	// EscapeHTML writes <, > and & in strings as escapes.
	EscapeHTML = AppendFlags(encode.EscapeHTML)
	// SortMapKeys writes the members of a map in the order of their keys.
	SortMapKeys = AppendFlags(encode.SortMapKeys)
	// TrustRawMessage writes a [RawMessage] without checking that it is JSON.
	TrustRawMessage = AppendFlags(encode.TrustRawMessage)
	// NilSliceAsEmpty writes a nil slice as an empty one, not as null.
	NilSliceAsEmpty = AppendFlags(encode.NilSliceAsEmpty)
	// NilMapAsEmpty writes a nil map as {}, not as null.
	NilMapAsEmpty = AppendFlags(encode.NilMapAsEmpty)
	// FormatDurations writes a [time.Duration] as a string such as "1m30s", not as nanoseconds.
	FormatDurations = AppendFlags(encode.DurationStrings)
	// NaNAsNull writes null for a float that is NaN or infinite, as JavaScript does. It does not change the keys of a map.
	NaNAsNull = AppendFlags(encode.NaNAsNull)
)

// internal drops the bits that have no public name.
func (f AppendFlags) internal() encode.Flags { return encode.Flags(f) & encode.Public }

// ParseFlags adjust decoding. [Unmarshal] uses none.
//
// A number that is decoded into an interface gets the first type that is enabled and
// holds it exactly, in the order [UseUint64], [UseInt64], [UseBigInt], [UseNumber].
// Otherwise it is a float64.
type ParseFlags uint32

const (
	// DisallowUnknownFields makes it an error for an object to have a key that its struct lacks.
	DisallowUnknownFields = ParseFlags(decode.DisallowUnknownFields)
	// DontMatchCaseInsensitiveStructFields matches a key to a field only if their case agrees.
	DontMatchCaseInsensitiveStructFields = ParseFlags(decode.CaseSensitive)

	// DontCopyString lets strings point into the input, which must not change afterwards.
	DontCopyString = ParseFlags(decode.DontCopyString)
	// DontCopyNumber lets each [Number] point into the input, which must not change afterwards.
	DontCopyNumber = ParseFlags(decode.DontCopyNumber)
	// DontCopyRawMessage lets each [RawMessage] point into the input.
	DontCopyRawMessage = ParseFlags(decode.DontCopyRawMessage)
	// ZeroCopy is every flag that lets values point into the input.
	ZeroCopy = DontCopyString | DontCopyNumber | DontCopyRawMessage

	// UseUint64 stores an integer in an interface as a uint64.
	UseUint64 = ParseFlags(decode.UseUint64)
	// UseInt64 stores an integer in an interface as an int64.
	UseInt64 = ParseFlags(decode.UseInt64)
	// UseBigInt stores an integer in an interface as a [*math/big.Int].
	UseBigInt = ParseFlags(decode.UseBigInt)
	// UseNumber stores a number in an interface as a [Number].
	UseNumber = ParseFlags(decode.UseNumber)

	// ParseDurations reads a [time.Duration] from a string such as "1m30s" as well as from nanoseconds.
	ParseDurations = ParseFlags(decode.DurationStrings)
	// RejectDuplicateKeys fails with [ErrDuplicateKey] if any object has the same key twice.
	// Keys are compared after unescaping. Two keys that set the same struct field or map entry,
	// such as "role" and "Role", or "1" and "01" for an integer key, are duplicates too.
	RejectDuplicateKeys = ParseFlags(decode.RejectDuplicateKeys)
	// RejectInvalidUTF8 fails with [ErrInvalidUTF8] where bytes would be replaced by U+FFFD.
	// [Lines], [Elements] and [Read] do so by default.
	RejectInvalidUTF8 = ParseFlags(decode.RejectInvalidUTF8)
	// AllowInvalidUTF8 has [Lines], [Elements] and [Read] replace each byte of a string that is not
	// UTF-8 by U+FFFD, as [Unmarshal] does. If RejectInvalidUTF8 is set too, that one wins.
	AllowInvalidUTF8 = ParseFlags(decode.AllowInvalidUTF8)

	// AllowComments reads // and /* */ comments as space. Offsets and lines still match the input. A [RawMessage]
	// or an unmarshaling method gets valid JSON, with spaces in place of the comments.
	AllowComments = ParseFlags(decode.AllowComments)
	// AllowTrailingCommas reads a comma after the last element or member as space.
	AllowTrailingCommas = ParseFlags(decode.AllowTrailingCommas)
	// AllowQuotedNumbers reads a Go number from a JSON number, or from a string that holds exactly one, such as "12".
	// A field with the string option takes both too. In an interface, a string stays a string.
	AllowQuotedNumbers = ParseFlags(decode.AllowQuotedNumbers)
)

// internal drops the bits that have no public name.
func (f ParseFlags) internal() decode.Flags { return decode.Flags(f) & decode.Public }

// These errors are found with [errors.Is]. They leave the destination untouched.
var (
	// ErrDuplicateKey is the cause of a failure under [RejectDuplicateKeys].
	ErrDuplicateKey = decode.ErrDuplicateKey
	// ErrInvalidUTF8 is the cause of a failure under [RejectInvalidUTF8], and of one in
	// [Lines], [Elements] or [Read] for input that is not UTF-8.
	ErrInvalidUTF8 = decode.ErrInvalidUTF8
)

// SetFlags replaces all of the encoder's flags, which start as EscapeHTML|SortMapKeys.
func (enc *Encoder) SetFlags(flags AppendFlags) { enc.core().Flags = flags.internal() }

// SetSortMapKeys turns [SortMapKeys] on or off. It is on by default.
func (enc *Encoder) SetSortMapKeys(on bool) { enc.set(encode.SortMapKeys, on) }

// SetTrustRawMessage turns [TrustRawMessage] on or off. It is off by default.
func (enc *Encoder) SetTrustRawMessage(on bool) { enc.set(encode.TrustRawMessage, on) }

// SetAppendNewline says whether a newline follows each value. It does by default.
func (enc *Encoder) SetAppendNewline(on bool) { enc.core().OmitNewline = !on }

// SetFlags replaces all of the decoder's flags, including those that other methods set. Clear [AllowComments] and
// [AllowTrailingCommas] only between top-level values: within one, they have already applied to what has been read ahead.
func (d *Decoder) SetFlags(flags ParseFlags) {
	d.core().SetFlags(flags.internal())
	d.core().Mode &^= decode.StandardErrors
}

// DontMatchCaseInsensitiveStructFields sets the flag of the same name.
func (d *Decoder) DontMatchCaseInsensitiveStructFields() { d.core().Flags |= decode.CaseSensitive }

// ZeroCopy sets the flag of the same name. The decoder reuses its buffer, so the strings
// of a value point into one copy of that value's text, and stay valid.
func (d *Decoder) ZeroCopy() { d.core().Flags |= decode.ZeroCopy }

// DontCopyString sets the flag of the same name. See [Decoder.ZeroCopy].
func (d *Decoder) DontCopyString() { d.core().Flags |= decode.DontCopyString }

// DontCopyNumber sets the flag of the same name. See [Decoder.ZeroCopy].
func (d *Decoder) DontCopyNumber() { d.core().Flags |= decode.DontCopyNumber }

// DontCopyRawMessage sets the flag of the same name. See [Decoder.ZeroCopy].
func (d *Decoder) DontCopyRawMessage() { d.core().Flags |= decode.DontCopyRawMessage }
