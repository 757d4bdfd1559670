package dialect

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// CompactError returns the error of Compact for src, which is not valid JSON.
func CompactError(src []byte) error { return json.Compact(new(bytes.Buffer), src) }

// IndentError returns the error of Indent for src, which is not valid JSON.
func IndentError(src []byte) error { return json.Indent(new(bytes.Buffer), src, "", "") }

// MarkTrailingSpace imitates a quirk of Indent in the implementation built on v2. If the prefix or the indent is not
// blank, it also overwrites the leading spaces of the lines after the value.
func MarkTrailingSpace(space []byte, prefix, indent string) {
	if !jsonversion.V2 || strings.Trim(prefix+indent, " \t") == "" {
		return
	}
	for _, line := range bytes.Split(space, []byte("\n"))[1:] {
		margin := line[:len(line)-len(bytes.TrimLeft(line, " "))]
		margin = margin[copy(margin, prefix):]
		for len(margin) > 0 && indent != "" {
			margin = margin[copy(margin, indent):]
		}
	}
}
