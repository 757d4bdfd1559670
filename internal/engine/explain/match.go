package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// A matcher says whether an error could be about a token. It returns the offset to report, and the
// depth of the value that the failed call would have been given as its input.
type matcher func(t token) (offset, depth int)

// These results of a matcher are not the depth of any value.
const (
	noMatch  = math.MaxInt
	anyDepth = noMatch - 1 // the token matches, but the error has no offset to tell the depth by
)

// search returns the one position that matches. Of several, it takes the first only if they
// are in successive values of a stream, each of which was the whole input of a call.
func search(text []byte, match matcher) (offset int, hint string) {
	offset, count, allAtTop := Nowhere, 0, true
	for t := range tokens(text) {
		at, depth := match(t)
		if depth == noMatch {
			continue
		}
		count, allAtTop = count+1, allAtTop && depth == 0
		switch {
		case count == 1:
			offset = at
		case !allAtTop:
			return Nowhere, ""
		}
	}
	if count > 1 {
		hint = fmt.Sprintf("this is the first of %d values that fit the error, which may be about a later one", count)
	}
	return offset, hint
}

// matchAnywhere matches for an error that has no offset.
func matchAnywhere(fits func(token) bool) matcher {
	return func(t token) (int, int) {
		if fits(t) {
			return t.start, anyDepth
		}
		return 0, noMatch
	}
}

// matchOwnError matches for an error that encoding/json does not have. Such an error
// has an exact offset, and also records where the input of its call ended.
func matchOwnError(err error, offset, end int) matcher {
	e, isInputError := decode.InputErrorOf(err)
	isUTF8Error := errors.Is(err, decode.ErrInvalidUTF8)
	return func(t token) (int, int) {
		at, fits := t.start, t.isKey // for a duplicate key
		switch {
		case !isInputError && isUTF8Error:
			at += scan.InvalidUTF8(t.text())
			fits = at >= t.start
		case !isInputError:
		case e.Kind == decode.InvalidValue:
			fits = true
		case e.Kind == decode.UnknownField:
			fits = t.isKey && t.content() == e.Key
		case e.Kind == decode.MissingKey:
			fits = t.text()[0] == '{' || string(t.text()) == "null"
		}
		if !fits {
			return 0, noMatch
		}
		return at, t.wholeCallDepth(at-offset, end)
	}
}

// matchOrigin matches the value whose unmarshaling method returned an error.
func matchOrigin(origin decode.Origin) matcher {
	return func(t token) (int, int) {
		base := t.start - origin.Start
		depth := t.wholeCallDepth(base, origin.CallEnd)
		if depth == noMatch || !origin.IsIn(t.input[t.startAt(depth):base+origin.CallEnd]) {
			return 0, noMatch
		}
		return t.start, depth
	}
}

// matchWithin narrows match to the value that a method was given.
func matchWithin(span decode.Span, match matcher) matcher {
	end := 0
	return func(t token) (int, int) {
		if t.start >= end && t.wholeCallDepth(t.start-span.Start, span.CallEnd) != noMatch {
			end = t.start + span.End - span.Start
		}
		if t.start >= end {
			return 0, noMatch
		}
		return match(t)
	}
}

// matchTypeError matches for a type mismatch, by its kind of value, its offset and its Field.
func matchTypeError(e *json.UnmarshalTypeError, text []byte) matcher {
	kind, literal, _ := strings.Cut(e.Value, " ")
	offset, toInterface := int(e.Offset), e.Type != nil && e.Type.Kind() == reflect.Interface
	fitsField := fieldMatcher(e.Field, text)
	return func(t token) (int, int) {
		if literal != "" && !t.spells(literal) || literal == "" && (t.isKey || scan.KindName(t.text()[0]) != kind) {
			return 0, noMatch
		}
		// The offset may be that of either end of the token, or one past it.
		depth := t.callDepth(t.end - offset)
		if literal != "" && !jsonversion.V2 {
			depth = min(depth, t.callDepth(t.start+1-offset), t.callDepth(t.end+1-offset))
		}
		if toInterface {
			depth = min(depth, t.callDepth(t.start-offset))
		}
		if offset == 0 { // some errors have none
			depth = anyDepth
		}
		if depth == noMatch || !fitsField(t, depth) {
			return 0, noMatch
		}
		return t.start, depth
	}
}

// fieldMatcher returns the test of whether a type error with the given Field could be about
// a token, in a call whose input was the value at the given depth.
func fieldMatcher(field string, text []byte) func(t token, depth int) bool {
	if jsonversion.V2 { // Field has every key and index, as the input spells them
		return func(t token, depth int) bool {
			if depth == anyDepth {
				return true
			}
			path := t.path()
			if len(path) < t.parents.Depth() { // the token is in an object that is malformed
				return false
			}
			var keys []string
			for _, step := range path[depth:] {
				keys = append(keys, step.String())
			}
			return dialect.FieldPath(keys) == field
		}
	}
	// The original implementation names fields as they are declared, also through methods. It leaves out
	// indexes and map keys, and adds embedded structs. We take a name that is no key anywhere for one of those.
	all, isKey := strings.Split(field, "."), map[string]bool{}
	for _, name := range all {
		isKey[name] = false
	}
	for t := range tokens(text) {
		if _, isNamed := isKey[t.content()]; isNamed && t.isKey {
			isKey[t.content()] = true
		}
	}
	return func(t token, _ int) bool {
		names := all
		for _, step := range slices.Backward(t.path()) {
			if step.InObject {
				names = dropKey(names, step.Key, len(names) < len(all), isKey)
			}
		}
		return field == "" || len(names) < len(all) && !slices.ContainsFunc(names, func(name string) bool { return isKey[name] })
	}
}

// dropKey returns names without those at its end that spell key, if any do.
// If skipsEmbedded is set, the names of embedded structs may follow them.
func dropKey(names []string, key string, skipsEmbedded bool, isKey map[string]bool) []string {
	parts := 1 + strings.Count(key, ".")
	for end := len(names); end >= parts; end-- {
		// Generated code may have renamed a field, by changing case and adding underscores.
		name := strings.Join(names[end-parts:end], ".")
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(key, "_", "")) {
			return names[:end-parts]
		}
		if !skipsEmbedded || isKey[names[end-1]] {
			break
		}
	}
	return names
}
