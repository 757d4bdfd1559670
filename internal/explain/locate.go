// Package explain finds the place in a JSON text that a decoding error is about, and
// describes it. The offsets in standard errors depend on the toolchain and on the call
// that failed, so it searches the text for a place that fits the error.
package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/records"
	"github.com/briskjson/briskjson/internal/scan"
)

// Nowhere is the offset of an error that fits no place.
const Nowhere = -1

// IsSyntax reports whether err says that a text is not JSON.
func IsSyntax(err error) bool {
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// Locate returns the offset in text that err is about, and perhaps a likely cause.
func Locate(err error, text []byte) (offset int, hint string) {
	if IsSyntax(err) {
		if offset = badSyntax(text, strings.Contains(err.Error(), "after top-level value")); offset == Nowhere {
			return Nowhere, ""
		}
		return offset, syntaxHint(text, offset)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return misfit(e, text), ""
	}
	if e, ok := errors.AsType[*decode.Refusal](err); ok {
		return refused(e, text), ""
	}
	if e, ok := errors.AsType[*time.ParseError](err); ok {
		return named(text, func(t token) bool { return !t.isKey && t.content() == e.Value })
	}
	if key, ok := quotedAfter(err.Error(), "json: unknown field "); ok {
		return named(text, func(t token) bool { return t.isKey && t.content() == key })
	}
	if value, ok := quotedAfter(err.Error(), ", trying to unmarshal "); ok {
		return named(text, func(t token) bool { return !t.isKey && t.spells(value) })
	}
	return Nowhere, ""
}

// badSyntax returns where text stops being a series of values, or just one.
func badSyntax(text []byte, single bool) int {
	for i := scan.SkipSpace(text, 0); ; {
		s := scan.Scanner{Room: scan.MaxDepth}
		end, status := s.Scan(text, i, true)
		switch i = scan.SkipSpace(text, end); {
		case status == scan.Invalid:
			return end
		case status == scan.More:
			return len(text)
		case i == len(text):
			return Nowhere
		case single:
			return i
		}
	}
}

// misfit finds the value of a type error.
func misfit(e *json.UnmarshalTypeError, text []byte) int {
	kind, literal, _ := strings.Cut(e.Value, " ")
	toInterface := e.Type != nil && e.Type.Kind() == reflect.Interface
	return nearest(text, func(t token, path []frame) int {
		if literal != "" && !t.spells(literal) || literal == "" && (t.isKey || records.KindOf(t.text[0]) != kind) {
			return noMatch
		}
		// An offset may be that of either end of the token, or one past it.
		depth := origin(path, t.end()-int(e.Offset))
		if literal != "" {
			depth = min(depth, origin(path, t.start+1-int(e.Offset)), origin(path, t.end()+1-int(e.Offset)))
		}
		if toInterface {
			depth = min(depth, origin(path, t.start-int(e.Offset)))
		}
		if e.Offset == 0 { // some errors have none
			depth = min(depth, noMatch-1)
		}
		if depth == noMatch || !leadsTo(path, e.Field) {
			return noMatch
		}
		return depth
	})
}

// fold removes the ways in which a key in the input may differ from its name in an error.
var fold = strings.NewReplacer("_", "", "~0", "~", "~1", "/")

// leadsTo reports whether the last name in an error's dotted field is on the path.
func leadsTo(path []frame, field string) bool {
	field = "." + strings.ToLower(fold.Replace(field))
	for _, f := range path {
		name := strconv.Itoa(f.index)
		if f.key != nil {
			name, _ = scan.UnquoteString(f.key)
		}
		if strings.HasSuffix(field, "."+strings.ToLower(fold.Replace(name))) {
			return true
		}
	}
	return field == "."
}

func refused(e *decode.Refusal, text []byte) int {
	if errors.Is(e, decode.ErrInvalidUTF8) {
		for i := 0; i < len(text); {
			r, size := utf8.DecodeRune(text[i:])
			if r == utf8.RuneError && size == 1 {
				return i
			}
			i += size
		}
		return Nowhere
	}
	key, _ := quotedAfter(e.Error(), decode.ErrDuplicateKey.Error()+" ")
	seen := map[int]bool{} // the objects that have the key, by their start
	return nearest(text, func(t token, path []frame) int {
		if !t.isKey || t.content() != key {
			return noMatch
		}
		object := path[len(path)-2].start
		if seen[object] {
			return origin(path, t.start-e.Offset)
		}
		seen[object] = true
		return noMatch
	})
}

// named finds the first token that an error with no offset could be about.
func named(text []byte, fits func(token) bool) (offset int, hint string) {
	offset, count := Nowhere, 0
	for t := range tokens(text) {
		if fits(t) {
			if count++; count == 1 {
				offset = t.start
			}
		}
	}
	if count > 1 {
		hint = fmt.Sprintf("this is the first of %d places with that text, and the error may be about a later one", count)
	}
	return offset, hint
}

// quotedAfter returns the Go string that follows prefix in a message.
func quotedAfter(message, prefix string) (string, bool) {
	_, rest, _ := strings.Cut(message, prefix)
	quoted, _ := strconv.QuotedPrefix(rest)
	s, err := strconv.Unquote(quoted)
	return s, err == nil
}
