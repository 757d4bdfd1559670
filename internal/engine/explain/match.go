package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// A matcher says whether an error could be about a token. It returns the place, and the
// depth of the value that the failed call would have been given.
type matcher func(t token, path []frame) (offset, depth int)

// Depths that are not those of a value.
const (
	noMatch  = math.MaxInt
	anyDepth = noMatch - 1 // the error has no offset to tell by
)

// search returns the one place that matches. Of several, it takes the first only if they
// are in successive values of a stream, each the whole input of a call.
func search(text []byte, match matcher) (offset int, hint string) {
	offset, count, allWhole := Nowhere, 0, true
	for t, path := range tokens(text) {
		at, depth := match(t, path)
		if depth == noMatch {
			continue
		}
		count, allWhole = count+1, allWhole && depth == 0
		switch {
		case count == 1:
			offset = at
		case !allWhole:
			return Nowhere, ""
		}
	}
	if count > 1 {
		hint = fmt.Sprintf("this is the first of %d values that fit the error, which may be about a later one", count)
	}
	return offset, hint
}

// origin returns the depth of the value on the path from which offsets count, if they
// count from base. A Decoder, or a method that calls Unmarshal, counts from its own value.
func origin(path []frame, base int) int {
	depth := sort.Search(len(path), func(i int) bool { return path[i].start >= base })
	if depth < len(path) && (path[depth].start == base || path[depth].gap == base) {
		return depth
	}
	return noMatch
}

// anywhere matches for an error that has no offset.
func anywhere(fits func(token) bool) matcher {
	return func(t token, _ []frame) (int, int) {
		if fits(t) {
			return t.start, anyDepth
		}
		return 0, noMatch
	}
}

// placed matches for an error of our own, at offset in a value that ended at end.
func placed(err error, text []byte, offset, end int) matcher {
	find := func(t token) (int, bool) { return t.start, t.isKey }
	if e, ok := decode.InputErrorOf(err); ok && e.Kind == decode.InvalidValue {
		find = func(t token) (int, bool) { return t.start, !t.isKey }
	} else if ok && e.Kind == decode.UnknownField {
		find = func(t token) (int, bool) { return t.start, t.isKey && t.content() == e.Key }
	} else if ok {
		find = func(t token) (int, bool) { return t.start, t.text[0] == '{' }
	} else if errors.Is(err, decode.ErrInvalidUTF8) {
		find = func(t token) (int, bool) {
			at := scan.InvalidUTF8(t.text)
			return t.start + at, at >= 0
		}
	}
	return func(t token, path []frame) (int, int) {
		at, ok := find(t)
		if !ok {
			return 0, noMatch
		}
		return at, callAt(text, path, at-offset, end)
	}
}

// callAt is [origin] for a call whose value is known to have ended at the given offset from base.
func callAt(text []byte, path []frame, base, end int) int {
	depth := origin(path, base)
	if depth == noMatch || scan.Skip(text[:min(base+end, len(text))], path[depth].start, scan.MaxDepth) != base+end {
		return noMatch
	}
	return depth
}

// startOf matches the value whose method returned an error.
func startOf(origin decode.Origin, text []byte) matcher {
	return func(t token, path []frame) (int, int) {
		base := t.start - origin.Start
		depth := callAt(text, path, base, origin.CallEnd)
		if depth == noMatch || !origin.IsIn(text[path[depth].start:base+origin.CallEnd]) {
			return 0, noMatch
		}
		return t.start, depth
	}
}

// inside narrows match to the value that a method was given.
func inside(span decode.Span, text []byte, match matcher) matcher {
	end := 0
	return func(t token, path []frame) (int, int) {
		if t.start >= end && callAt(text, path, t.start-span.Start, span.CallEnd) != noMatch {
			end = t.start + span.End - span.Start
		}
		if t.start >= end {
			return 0, noMatch
		}
		return match(t, path)
	}
}

// misfit matches for a type error.
func misfit(e *json.UnmarshalTypeError, text []byte) matcher {
	kind, literal, _ := strings.Cut(e.Value, " ")
	toInterface := e.Type != nil && e.Type.Kind() == reflect.Interface
	leadsTo := fieldMatcher(e.Field, text)
	return func(t token, path []frame) (int, int) {
		if literal != "" && !t.spells(literal) || literal == "" && (t.isKey || scan.KindName(t.text[0]) != kind) {
			return 0, noMatch
		}
		// An offset may be that of either end of the token, or one past it.
		depth := origin(path, t.end()-int(e.Offset))
		if literal != "" && !jsonversion.V2 {
			depth = min(depth, origin(path, t.start+1-int(e.Offset)), origin(path, t.end()+1-int(e.Offset)))
		}
		if toInterface {
			depth = min(depth, origin(path, t.start-int(e.Offset)))
		}
		if e.Offset == 0 { // some errors have none
			depth = anyDepth
		}
		if depth == noMatch || !leadsTo(path, depth) {
			return 0, noMatch
		}
		return t.start, depth
	}
}

// fieldMatcher returns the test of whether a type error with the given Field could be about
// the end of a path, from a call that began at depth.
func fieldMatcher(field string, text []byte) func(path []frame, depth int) bool {
	if jsonversion.V2 {
		return func(path []frame, depth int) bool {
			var keys []string
			for _, f := range path[min(depth, len(path)-1)+1:] {
				keys = append(keys, f.name())
			}
			return depth == anyDepth || dialect.FieldPath(keys) == field
		}
	}
	// The original form names fields as declared, through methods too. It leaves out
	// indexes and map keys, and adds embedded structs, which we know by their being no key.
	isKey := map[string]bool{}
	for name := range strings.SplitSeq(field, ".") {
		isKey[name] = false
	}
	for t := range tokens(text) {
		if !t.isKey {
			continue
		}
		if _, named := isKey[t.content()]; named {
			isKey[t.content()] = true
		}
	}
	return func(path []frame, _ int) bool {
		names := strings.Split(field, ".")
		whole := len(names)
		for _, f := range slices.Backward(path) {
			names = dropMatched(names, f, len(names) < whole, isKey)
		}
		return field == "" || len(names) < whole && !slices.ContainsFunc(names, func(name string) bool { return isKey[name] })
	}
}

// dropMatched returns names without those at its end that spell the key of f, if any do.
// If mayPass is set, embedded structs may follow them.
func dropMatched(names []string, f frame, mayPass bool, isKey map[string]bool) []string {
	if f.key == nil {
		return names
	}
	key := f.name()
	parts := 1 + strings.Count(key, ".")
	for end := len(names); end >= parts; end-- {
		// Generated code may have renamed a field, by changing case and adding underscores.
		name := strings.Join(names[end-parts:end], ".")
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(key, "_", "")) {
			return names[:end-parts]
		}
		if !mayPass || isKey[names[end-1]] {
			break
		}
	}
	return names
}
