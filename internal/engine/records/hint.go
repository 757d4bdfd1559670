package records

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// TokenHint names the likely cause of bad syntax at the start of rest, if that is a usual one in files
// that were typed or that another program saved. The text before it is the beginning of valid JSON.
func TokenHint(before, rest []byte) string {
	before = bytes.TrimRight(before, " \t\r\n")
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(rest, []byte(p)) })
	}
	switch {
	case starts("]", "}") && bytes.HasSuffix(before, []byte(",")):
		return "JSON allows no trailing comma"
	case starts("//", "/*", "#"):
		return "JSON has no comments"
	case starts("```"):
		return "remove the Markdown code fence around the JSON"
	case starts("'"):
		return "strings need double quotes, not single quotes"
	case starts("“", "”", "‘", "’"):
		return "strings need straight double quotes, not curly ones"
	case starts("\u00a0"):
		return "a no-break space is not space in JSON"
	case starts("NaN", "nan", "Inf", "inf", "+Inf"):
		return "JSON has no NaN or Infinity; write null or a string"
	case starts("True", "False", "None", "TRUE", "FALSE", "NULL", "undefined"):
		return "the only words in JSON are true, false and null"
	case starts("<") && len(before) == 0:
		return "the input looks like HTML or XML"
	case starts("\x1f\x8b") && len(before) == 0:
		return "the input is compressed with gzip"
	}
	return ""
}

// hintFor returns the advice for an error in text, which continues the given JSON, or "".
func hintFor(err error, context, text []byte) string {
	switch {
	case needsEncodingHint(err):
		return EncodingHint
	case !isSyntax(err):
		return ""
	}
	end := validPart(context, text)
	return TokenHint(slices.Concat(context, text[:end]), text[end:])
}

func isSyntax(err error) bool {
	_, ok := err.(*json.SyntaxError) //nolint:errorlint // a wrapped one is from a method, and about other text
	return ok
}

// validPart returns for how many bytes text continues the given JSON without bad syntax.
func validPart(context, text []byte) int {
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	s.Scan(context, 0, false)
	end, _ := s.Scan(text, 0, false)
	return scan.SkipSpace(text, end)
}
