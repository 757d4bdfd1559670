package explain

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// EncodingHint is the advice that goes with invalid UTF-8.
const EncodingHint = "if the input is in another encoding, such as Windows-1252, convert it to UTF-8"

// CommentHint is the advice for text that looks like a comment, but is none.
const CommentHint = "a comment goes from // to the end of its line, or from /* to */"

// UnclosedCommentHint is the advice for a comment that has no end.
const UnclosedCommentHint = "the comment is not closed"

// startsWithAny reports whether text starts with one of the prefixes.
func startsWithAny(text []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(text, []byte(p)) })
}

// TokenHint names the likely cause of bad syntax at the start of rest, if that is a usual mistake in files
// that were typed or that another program saved. The text before it must be the beginning of valid JSON.
func TokenHint(before, rest []byte) string {
	before = bytes.TrimRight(before, " \t\r\n")
	switch {
	case startsWithAny(rest, "]", "}") && bytes.HasSuffix(before, []byte(",")):
		return "JSON allows no trailing comma"
	case startsWithAny(rest, "//", "/*", "#"):
		return "JSON has no comments"
	case startsWithAny(rest, "```"):
		return "remove the Markdown code fence around the JSON"
	case startsWithAny(rest, "'"):
		return "strings need double quotes, not single quotes"
	case startsWithAny(rest, "“", "”", "‘", "’"):
		return "strings need straight double quotes, not curly ones"
	case startsWithAny(rest, "\u00a0"):
		return "a no-break space is not space in JSON"
	case startsWithAny(rest, "NaN", "nan", "Inf", "inf", "+Inf"):
		return "JSON has no NaN or Infinity; write null or a string"
	case startsWithAny(rest, "True", "False", "None", "TRUE", "FALSE", "NULL", "undefined"):
		return "the only words in JSON are true, false and null"
	case startsWithAny(rest, "<") && len(before) == 0:
		return "the input looks like HTML or XML"
	case startsWithAny(rest, "\x1f\x8b") && len(before) == 0:
		return "the input is compressed with gzip"
	}
	return ""
}

// syntaxHint names the likely cause of bad syntax at offset, or returns "".
func syntaxHint(text []byte, offset int) string {
	before, rest := bytes.TrimRight(text[:offset], " \t\r\n"), text[offset:]
	follows := func(set string) bool { return bytes.ContainsAny(before[max(len(before)-1, 0):], set) }
	root, usual := rootStart(text, offset), TokenHint(before, rest)
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	s.Scan(text[root:offset], 0, false)
	switch wide := scan.WideEncoding(text); {
	case wide != "":
		return "the input is " + wide + "; convert it to UTF-8"
	case len(rest) == 0 && len(before) == 0:
		return "the input is empty"
	case len(rest) == 0:
		return "the input is cut off"
	case !utf8.Valid(text[root:offset]), utf8.FullRune(rest) && scan.InvalidUTF8(rest[:min(len(rest), utf8.UTFMax)]) == 0:
		return EncodingHint
	case s.InString() && startsWithAny(rest, `\`):
		return `this is no escape; write a backslash as \\`
	case s.InString():
		return `a string is not closed, or holds a line break or control character that needs an escape such as \n`
	case startsWithAny(rest, scan.ByteOrderMark):
		return "JSON has no byte-order mark; save the file as UTF-8 without one"
	case startsWithAny(rest, "/*") && !bytes.Contains(rest[len("/*"):], []byte("*/")):
		return UnclosedCommentHint
	case usual != "":
		return usual
	case scan.IsDigit(rest[0]) && follows("0") && len(before) == offset:
		return "a number cannot have leading zeros"
	case root == offset && len(before) > 0 && scan.KindName(rest[0]) != "":
		return "there is more than one value"
	case root < offset && startsWithAny(rest, `"`, "{", "[") && !follows(",:[{"):
		return "a comma or colon is missing"
	case follows("{") && rest[0]|0x20-'a' < 26: // a letter
		return "keys need double quotes"
	}
	return ""
}
