package differ

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// Valid compares Valid.
func Valid(input []byte) error {
	return compareOnText("Valid", input, func(lib *library, data []byte) string { return strconv.FormatBool(lib.valid(data)) })
}

// Compact compares Compact.
func Compact(input []byte) error {
	return compareRewriting("Compact", input, func(lib *library, dst *bytes.Buffer, data []byte) error { return lib.compact(dst, data) })
}

// HTMLEscape compares HTMLEscape.
func HTMLEscape(input []byte) error {
	return compareRewriting("HTMLEscape", input, func(lib *library, dst *bytes.Buffer, data []byte) error {
		lib.htmlEscape(dst, data)
		return nil
	})
}

// Indent compares Indent, except where that of encoding/json would never return.
func Indent(input []byte, prefix, indent string) error {
	if indentHangs(input, prefix, indent) {
		return nil
	}
	call := fmt.Sprintf("Indent with %q, %q", prefix, indent)
	return compareRewriting(call, input, func(lib *library, dst *bytes.Buffer, data []byte) error {
		return lib.indent(dst, data, prefix, indent)
	})
}

// indentHangs reports whether the newer encoding/json would try to cover spaces
// with copies of an empty indent: those after a valid input, or any in an invalid one.
func indentHangs(input []byte, prefix, indent string) bool {
	if !specimen.V2 || indent != "" || strings.Trim(prefix, " \t") == "" {
		return false
	}
	if oracle.valid(input) {
		input = input[len(bytes.TrimRight(input, " \t\r\n")):]
	}
	return bytes.Contains(input, []byte("\n"+strings.Repeat(" ", len(prefix)+1)))
}

func compareRewriting(call string, input []byte, do func(*library, *bytes.Buffer, []byte) error) error {
	return compareOnText(call, input, func(lib *library, data []byte) string {
		dst := bytes.NewBufferString("kept\n ")
		err := do(lib, dst, data)
		return dump.Error(err) + "; " + strconv.QuoteToASCII(dst.String())
	})
}

func compareOnText(call string, input []byte, do func(*library, []byte) string) error {
	err := experiment(func(lib *library) string {
		return withInputCopy(input, func(data []byte) string { return do(lib, data) })
	}).compare()
	if err != nil {
		return fmt.Errorf("%s\ninput: %s\n%w", call, quote(input), err)
	}
	return nil
}
