package differ

import (
	"fmt"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
)

// Layout holds the settings of an Encoder.
type Layout struct {
	Prefix, Indent string
	KeepHTML       bool
}

// Marshal compares Marshal.
func Marshal(v any) error {
	return compareEncoding("Marshal", v, func(lib *library) string {
		out, err := lib.marshal(v)
		return dump.Error(err) + "; " + dump.Value(out)
	})
}

// MarshalIndent compares MarshalIndent.
func MarshalIndent(v any, prefix, indent string) error {
	return compareEncoding(fmt.Sprintf("MarshalIndent with %q, %q", prefix, indent), v, func(lib *library) string {
		out, err := lib.marshalIndent(v, prefix, indent)
		return dump.Error(err) + "; " + dump.Value(out)
	})
}

// Encode compares an Encoder that writes v and then one more value.
func Encode(v any, layout Layout) error {
	return compareEncoding(fmt.Sprintf("Encode with %#v", layout), v, func(lib *library) string {
		var writes writeLog
		enc := lib.newEncoder(&writes)
		enc.SetIndent(layout.Prefix, layout.Indent)
		enc.SetEscapeHTML(!layout.KeepHTML)
		first, second := enc.Encode(v), enc.Encode([]string{"<next>"})
		return fmt.Sprintf("%s; then %s; writes %+q", dump.Error(first), dump.Error(second), writes)
	})
}

// A writeLog keeps writes apart: callers rely on one Write for each value.
type writeLog []string

func (w *writeLog) Write(p []byte) (int, error) {
	*w = append(*w, string(p))
	return len(p), nil
}

func compareEncoding(call string, v any, e experiment) error {
	if err := e.compare(); err != nil {
		return fmt.Errorf("%s\nvalue: %s\n%w", call, dump.Clip(dump.Value(v)), err)
	}
	return nil
}
