package differ

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/json"
)

// A Target makes a new destination, with the same content on every call. It may also return
// pointers, maps and slices inside that. Comparing those shows whether decoding reused them.
type Target func() (destination any, watched []any)

// Zero is the Target of a new T.
func Zero[T any]() (destination any, watched []any) { return new(T), nil }

// Strictness holds the settings of a Decoder.
type Strictness struct{ UseNumber, DisallowUnknownFields bool }

// Unmarshal compares Unmarshal, which must neither change the input nor keep it.
func Unmarshal(input []byte, target Target) error {
	err := compareWhole("Unmarshal", input, target, json.Unmarshal, std.Unmarshal)
	// Input that lacks its last bracket is refused unread. With that bracket it is decoded as far as it goes, and then undone.
	if start := bytes.TrimSpace(input); err == nil && len(start) > 0 && scan.IsOpener(start[0]) && scan.IsPlainlyInvalid(input) {
		return compareWhole("Unmarshal", append(slices.Clip(input), start[0]+2), target, json.Unmarshal, std.Unmarshal)
	}
	return err
}

// arenas have been used for other types and documents, as in a server.
var arenas = sync.Pool{New: func() any { return new(json.Arena) }}

// InArena compares an Arena's Unmarshal.
func InArena(input []byte, target Target) error {
	arena := arenas.Get().(*json.Arena)
	defer arenas.Put(arena)
	arena.Reset()
	return compareWhole("Arena.Unmarshal", input, target, arena.Unmarshal, std.Unmarshal)
}

// Parse compares Parse, on an array or object with more text after it. Its oracle is a Decoder that finds the end, and then Unmarshal.
func Parse(input []byte, target Target) error {
	if start := bytes.TrimSpace(input); len(start) == 0 || !scan.IsOpener(start[0]) {
		return nil
	}
	withRest := func(rest []byte, err error) error { return fmt.Errorf("%s, before %q", dump.Error(err), rest) }
	parse := func(data []byte, v any) error { return withRest(json.Parse(data, v, 0)) }
	return compareWhole("Parse", slices.Concat(input, []byte(" \n\"rest\xff")), target, parse, func(data []byte, v any) error {
		dec := std.NewDecoder(bytes.NewReader(data))
		if dec.Decode(new(std.RawMessage)) != nil {
			return withRest(nil, std.Unmarshal(data, new(std.RawMessage)))
		}
		end := dec.InputOffset()
		return withRest(bytes.TrimLeft(data[end:], " \t\r\n"), std.Unmarshal(data[:end:end], v))
	})
}

// compareWhole compares two functions like Unmarshal.
func compareWhole(call string, input []byte, target Target, got, want func([]byte, any) error) error {
	err := compareDecoding(call, input, target, func(lib *library, data []byte, destination any) string {
		if lib == oracle {
			return dump.Error(want(data, destination))
		}
		return dump.Error(got(data, destination))
	})
	// We may run a method before we find a later syntax error, and so meet its panic.
	if err != nil && !oracle.valid(input) && panicInMethod.MatchString(err.Error()) {
		return nil
	}
	return err
}

var panicInMethod = regexp.MustCompile(`(?s)\ngot: +panic: .*\.Unmarshal(JSON|JSONFrom|Text)\(`)

// Decode compares the first call of Decode on a Decoder.
func Decode(input []byte, target Target, strictness Strictness) error {
	return compareDecoding(fmt.Sprintf("Decode with %+v", strictness), input, target, func(lib *library, data []byte, destination any) string {
		dec := lib.newDecoder(bytes.NewReader(data))
		if strictness.UseNumber {
			dec.UseNumber()
		}
		if strictness.DisallowUnknownFields {
			dec.DisallowUnknownFields()
		}
		err := dec.Decode(destination)
		return fmt.Sprintf("%s; InputOffset %d", dump.Error(err), dec.InputOffset())
	})
}

// compareDecoding runs decode with each library on a new destination, and compares the outcomes and the values.
func compareDecoding(call string, input []byte, target Target, decode func(*library, []byte, any) string) error {
	err := experiment(func(lib *library) string {
		destination, watched := target()
		outcome := withInputCopy(input, func(data []byte) string { return decode(lib, data, destination) })
		outcome += "; value " + dump.Value(destination)
		if len(watched) > 0 {
			outcome += "; through older references " + dump.Value(watched)
		}
		return outcome
	}).compare()
	if err != nil {
		destination, _ := target()
		return fmt.Errorf("%s\ninto:  %s\ninput: %s\n%w", call, dump.Clip(dump.Value(destination)), quote(input), err)
	}
	return nil
}

// withInputCopy calls use with a copy of input, and overwrites the copy afterwards. The
// spare capacity would complete a truncated token, if anything read that far.
// It returns the outcome of use, with a complaint if use wrote to either part.
func withInputCopy(input []byte, use func(data []byte) string) string {
	const beyond = `0"]}`
	whole := slices.Concat(input, []byte(beyond))
	outcome := use(whole[:len(input)])
	if !bytes.HasPrefix(whole, input) || !bytes.HasSuffix(whole, []byte(beyond)) {
		outcome += "; the input became " + quote(whole)
	}
	for i := range whole {
		whole[i] = '#'
	}
	return outcome
}
