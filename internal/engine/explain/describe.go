package explain

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// rootStart returns where the top-level value that holds offset starts, in a series of values.
func rootStart(text []byte, offset int) int {
	start := scan.SkipSpace(text[:offset], 0)
	for {
		end := scan.Skip(text, start, scan.MaxDepth)
		if end == 0 || end > offset {
			return start
		}
		start = scan.SkipSpace(text[:offset], end)
	}
}

// Path returns the JSONPath (RFC 9535) of the value or key at offset.
func Path(text []byte, offset int) string {
	root := rootStart(text, offset)
	path := []byte("$")
	for _, step := range scan.PathTo(text[root:], offset-root) {
		switch {
		case !step.InObject:
			path = append(strconv.AppendInt(append(path, '['), int64(step.Index), 10), ']')
		case step.HasBadKey():
		case isShorthandName(step.Key):
			path = append(append(path, '.'), step.Key...)
		default:
			path = append(scan.AppendQuoted(append(path, '['), step.Key, scan.PlainEscapes), ']')
		}
	}
	return string(path)
}

// isShorthandName reports whether JSONPath lets key follow a dot.
func isShorthandName(key string) bool {
	needsBrackets := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return key != "" && !scan.IsDigit(key[0]) && !strings.ContainsFunc(key, needsBrackets)
}

// Position returns the line and the column, in characters, both counting from 1.
func Position(text []byte, offset int) (line, column int) {
	return 1 + bytes.Count(text[:offset], lineEnd(text)), 1 + utf8.RuneCount(lineBefore(text, offset))
}

// lineEnd returns LF, or CR for a text that has no LF, so that lines are those that an editor shows.
func lineEnd(text []byte) []byte {
	if bytes.IndexByte(text, '\n') < 0 {
		return []byte("\r")
	}
	return []byte("\n")
}

func lineBefore(text []byte, offset int) []byte {
	return bytes.TrimPrefix(text[bytes.LastIndex(text[:offset], lineEnd(text))+1:offset], []byte(scan.ByteOrderMark))
}

// Excerpt returns a little of the line on each side of offset, safe to print.
func Excerpt(text []byte, offset int) (before, after string) {
	const charsPerSide = 36
	left := bytes.TrimLeft(lineBefore(text, offset), " \t")
	right, _, _ := bytes.Cut(text[offset:], lineEnd(text))
	right = bytes.TrimSuffix(right, []byte("\r"))
	from, to := len(left), 0
	for range charsPerSide {
		_, size := utf8.DecodeLastRune(left[:from])
		from -= size
		_, size = utf8.DecodeRune(right[to:])
		to += size
	}
	before, after = strings.Map(printable, string(left[from:])), strings.Map(printable, string(right[:to]))
	if from > 0 {
		before = "…" + before
	}
	if to < len(right) {
		after += "…"
	}
	return before, after
}

func printable(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case !unicode.IsPrint(r):
		return utf8.RuneError
	}
	return r
}
