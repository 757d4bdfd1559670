package explain

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/records"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// syntaxHint names the likely cause of bad syntax at offset, or returns "".
func syntaxHint(text []byte, offset int) string {
	before, rest := bytes.TrimRight(text[:offset], " \t\r\n"), text[offset:]
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(rest, []byte(p)) })
	}
	follows := func(set string) bool { return bytes.ContainsAny(before[max(len(before)-1, 0):], set) }
	root, usual := Root(text, offset), records.TokenHint(before, rest)
	switch wide := scan.WideEncoding(text); {
	case wide != "":
		return "the input is " + wide + "; convert it to UTF-8"
	case len(rest) == 0 && len(before) == 0:
		return "the input is empty"
	case len(rest) == 0:
		return "the input is cut off"
	case !utf8.Valid(text[root:offset]), utf8.FullRune(rest) && scan.InvalidUTF8(rest[:min(len(rest), utf8.UTFMax)]) == 0:
		return records.EncodingHint
	case inString(text[root:offset]) && starts(`\`):
		return `this is no escape; write a backslash as \\`
	case inString(text[root:offset]):
		return `a string is not closed, or holds a line break or control character that needs an escape such as \n`
	case starts(scan.ByteOrderMark):
		return "JSON has no byte-order mark; save the file as UTF-8 without one"
	case usual != "":
		return usual
	case scan.IsDigit(rest[0]) && follows("0") && len(before) == offset:
		return "a number cannot have leading zeros"
	case root == offset && len(before) > 0 && scan.KindName(rest[0]) != "":
		return "there is more than one value"
	case root < offset && starts(`"`, "{", "[") && !follows(",:[{"):
		return "a comma or colon is missing"
	case follows("{") && isLetter(rest[0]):
		return "keys need double quotes"
	}
	return ""
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// inString reports whether the beginning of a valid value ends inside a string.
func inString(text []byte) bool {
	inside := false
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			inside = !inside
		}
	}
	return inside
}
