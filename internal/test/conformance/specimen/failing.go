package specimen

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
)

// Failure returns nil for most n. For a few small ones it returns an error that
// a library might mistake for one of its own.
func Failure(n uint) error {
	switch n {
	case 3:
		return errors.New("specimen: refused")
	case 4:
		return &json.UnmarshalTypeError{Value: "specimen", Type: reflect.TypeFor[Word](), Offset: 2, Struct: "S", Field: "f"}
	case 5:
		return json.Unmarshal([]byte("[1 2]"), new(any))
	case 6:
		return errors.ErrUnsupported
	case 7:
		return io.EOF
	case 8:
		return fmt.Errorf("specimen: %w", json.Unmarshal([]byte("{}"), new(int)))
	case 9:
		return &json.UnsupportedValueError{Str: "specimen"}
	}
	return nil
}

// FailureFor returns an error for about a third of all inputs, and always the same for one input.
func FailureFor(b []byte) error { return Failure(checksum(b) % 20) }

// FailingJSON has JSON methods that sometimes fail.
type FailingJSON uint8

// MarshalJSON implements json.Marshaler.
func (f FailingJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d]", f), Failure(uint(f) % 20)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *FailingJSON) UnmarshalJSON(b []byte) error {
	*f++
	return FailureFor(b)
}

// FailingText has text methods that sometimes fail.
type FailingText uint8

// MarshalText implements encoding.TextMarshaler.
func (f FailingText) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "text %d", f), Failure(uint(f) % 20)
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *FailingText) UnmarshalText(b []byte) error {
	*f += FailingText(len(b))
	return FailureFor(b)
}
