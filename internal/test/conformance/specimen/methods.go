package specimen

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ValueJSON encodes through a value receiver, with space and markup to tidy.
type ValueJSON struct{ S string }

// MarshalJSON implements json.Marshaler.
func (v ValueJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, " { \"<ValueJSON>\" :\n[ %d , \"\u2028 &\" ] } ", len(v.S)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *ValueJSON) UnmarshalJSON(b []byte) error { return record(&v.S, "JSON", b) }

// PointerJSON uses its encoder only where it is addressable.
type PointerJSON struct{ S string }

// MarshalJSON implements json.Marshaler.
func (p *PointerJSON) MarshalJSON() ([]byte, error) {
	if p == nil {
		return []byte(`"nil PointerJSON"`), nil
	}
	return fmt.Appendf(nil, `["PointerJSON",%d]`, len(p.S)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *PointerJSON) UnmarshalJSON(b []byte) error { return record(&p.S, "JSON", b) }

// IntJSON is a scalar with methods, to which the string option can apply.
type IntJSON int16

// MarshalJSON implements json.Marshaler.
func (n IntJSON) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%d.50", n), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *IntJSON) UnmarshalJSON(b []byte) error {
	*n += IntJSON(checksum(b))
	return nil
}

// ByteJSON is a byte whose slices are not base64.
type ByteJSON uint8

// MarshalJSON implements json.Marshaler.
func (n *ByteJSON) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d]", *n), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *ByteJSON) UnmarshalJSON(b []byte) error {
	*n += ByteJSON(checksum(b))
	return nil
}

// MapJSON is pointer-shaped, and decodes through a value receiver.
type MapJSON map[string]int

// MarshalJSON implements json.Marshaler.
func (m MapJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%t,%d]", m == nil, len(m)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (m MapJSON) UnmarshalJSON(b []byte) error {
	if m != nil {
		m[string(b)]++
	}
	return nil
}

// Verbatim encodes as its content, valid or not, and has no decoder.
type Verbatim string

// MarshalJSON implements json.Marshaler.
func (v Verbatim) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// Recorder keeps what it is given, and has no encoder.
type Recorder struct{ Calls []string }

// UnmarshalJSON implements json.Unmarshaler.
func (r *Recorder) UnmarshalJSON(b []byte) error {
	r.Calls = append(r.Calls, string(b))
	return nil
}

// ValueText encodes as text through a value receiver.
type ValueText struct{ T string }

// MarshalText implements encoding.TextMarshaler.
func (v ValueText) MarshalText() ([]byte, error) { return []byte(v.T), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *ValueText) UnmarshalText(b []byte) error { return record(&v.T, "Text", b) }

// PointerText encodes as text only where it is addressable.
type PointerText struct{ T string }

// MarshalText implements encoding.TextMarshaler.
func (p *PointerText) MarshalText() ([]byte, error) {
	if p == nil {
		return []byte("nil PointerText"), nil
	}
	return []byte("<" + p.T + ">"), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *PointerText) UnmarshalText(b []byte) error { return record(&p.T, "Text", b) }

// IntText is an integer written in hexadecimal.
type IntText int64

// MarshalText implements encoding.TextMarshaler.
func (n IntText) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(n), 16), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *IntText) UnmarshalText(b []byte) error {
	parsed, err := strconv.ParseInt(string(b), 16, 64)
	*n = IntText(parsed)
	return err
}

// StringText is a string, so as a map key it bypasses its encoder.
type StringText string

// MarshalText implements encoding.TextMarshaler.
func (s StringText) MarshalText() ([]byte, error) { return []byte("text:" + s), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *StringText) UnmarshalText(b []byte) error { return record((*string)(s), "Text", b) }

// ByteText is a byte whose slices are not base64.
type ByteText uint8

// MarshalText implements encoding.TextMarshaler.
func (n ByteText) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%d", n), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *ByteText) UnmarshalText(b []byte) error {
	*n += ByteText(checksum(b))
	return nil
}

// SliceText is a slice with text methods, which null treats specially.
type SliceText []string

// MarshalText implements encoding.TextMarshaler.
func (s SliceText) MarshalText() ([]byte, error) { return []byte(strings.Join(s, "|")), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *SliceText) UnmarshalText(b []byte) error {
	*s = append(*s, string(b))
	return nil
}

// JSONAndText has both pairs of methods.
type JSONAndText struct{ S string }

// MarshalJSON implements json.Marshaler.
func (b *JSONAndText) MarshalJSON() ([]byte, error) { return []byte(`"by JSON"`), nil }

// MarshalText implements encoding.TextMarshaler.
func (b JSONAndText) MarshalText() ([]byte, error) { return []byte("by text " + b.S), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (b *JSONAndText) UnmarshalJSON(data []byte) error { return record(&b.S, "JSON", data) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *JSONAndText) UnmarshalText(data []byte) error { return record(&b.S, "Text", data) }

// Appender has only AppendText, which the older encoding/json ignores.
type Appender struct{ S string }

// AppendText implements encoding.TextAppender.
func (a Appender) AppendText(b []byte) ([]byte, error) { return append(b, a.S...), nil }

// AppenderAndText shows which of its two encoders was chosen.
type AppenderAndText uint16

// AppendText implements encoding.TextAppender.
func (a AppenderAndText) AppendText(b []byte) ([]byte, error) {
	return fmt.Appendf(b, "\"appended\" %d", a), Failure(uint(a) % 64)
}

// MarshalText implements encoding.TextMarshaler.
func (a AppenderAndText) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "marshaled %d", a), nil
}

// Delegating hands a copy without methods to encoding/json, whose errors it passes on.
type Delegating Point

// MarshalJSON implements json.Marshaler.
func (d Delegating) MarshalJSON() ([]byte, error) { return json.Marshal(Point(d)) }

// UnmarshalJSON implements json.Unmarshaler.
func (d *Delegating) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, (*Point)(d)) }

// Zeroer is what omitzero looks for.
type Zeroer interface{ IsZero() bool }

// ValueZero counts as zero when it is odd.
type ValueZero int

// IsZero implements Zeroer.
func (z ValueZero) IsZero() bool { return z%2 != 0 }

// PointerZero counts as zero when Empty is set, through a pointer receiver.
type PointerZero struct{ Empty bool }

// IsZero implements Zeroer.
func (z *PointerZero) IsZero() bool { return z != nil && z.Empty }

// SliceZero counts as zero when it has one element.
type SliceZero []int

// IsZero implements Zeroer.
func (z SliceZero) IsZero() bool { return len(z) == 1 }

// PromotedByValue has JSON methods only where it is addressable.
type PromotedByValue struct {
	PointerJSON
	A int
}

// PromotedByPointer has text methods even while the pointer is nil.
type PromotedByPointer struct {
	*PointerText
	A int
}

// PromotedTime has every method of time.Time.
type PromotedTime struct {
	time.Time
	A int
}

// PromotedNumber is a struct to one toolchain and a number to the other.
type PromotedNumber struct {
	json.Number
	A int
}

// record appends a call to log, so that it shows if a method runs twice or on a stale value.
func record(log *string, method string, b []byte) error {
	*log += method + "(" + string(b) + ")"
	return nil
}

func checksum(b []byte) uint {
	var sum uint16
	for _, c := range b {
		sum = sum*31 + uint16(c)
	}
	return uint(sum)
}
