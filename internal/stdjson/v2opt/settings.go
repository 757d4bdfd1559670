//go:build (go1.27 && goexperiment.jsonv2) || go1.28

// Package v2opt turns the options of encoding/json/v2 into a set of bits. They are opaque values that can only be
// queried one at a time, which is slow, so a [Cache] keeps the results.
package v2opt

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// Settings is the meaning of a list of options.
type Settings struct {
	schema.V2Options
	// Prefix and Indent start each line of multiline output.
	Prefix, Indent string
	// Options is the same list, to give to a jsontext.Encoder or Decoder.
	Options jsonv2.Options
}

var switches = [...]struct {
	meaning schema.V2Options
	option  func(bool) jsonv2.Options
}{
	{schema.AllowDuplicateNames, jsontext.AllowDuplicateNames},
	{schema.AllowInvalidUTF8, jsontext.AllowInvalidUTF8},
	{schema.EscapeForHTML, jsontext.EscapeForHTML},
	{schema.EscapeForJS, jsontext.EscapeForJS},
	{schema.PreserveRawStrings, jsontext.PreserveRawStrings},
	{schema.CanonicalizeRawInts, jsontext.CanonicalizeRawInts},
	{schema.CanonicalizeRawFloats, jsontext.CanonicalizeRawFloats},
	{schema.ReorderRawObjects, jsontext.ReorderRawObjects},
	{schema.Multiline, jsontext.Multiline},
	{schema.SpaceAfterColon, jsontext.SpaceAfterColon},
	{schema.SpaceAfterComma, jsontext.SpaceAfterComma},

	{schema.StringifyNumbers, jsonv2.StringifyNumbers},
	{schema.MatchCaseInsensitiveNames, jsonv2.MatchCaseInsensitiveNames},
	{schema.RejectUnknownMembers, jsonv2.RejectUnknownMembers},
	{schema.OmitZeroStructFields, jsonv2.OmitZeroStructFields},
	{schema.FormatNilSliceAsNull, jsonv2.FormatNilSliceAsNull},
	{schema.FormatNilMapAsNull, jsonv2.FormatNilMapAsNull},
	{schema.Deterministic, jsonv2.Deterministic},

	{schema.MatchCaseSensitiveDelimiter, json.MatchCaseSensitiveDelimiter},
	{schema.FormatByteArrayAsArray, json.FormatByteArrayAsArray},
	{schema.FormatDurationAsNano, json.FormatDurationAsNano},
	{schema.LegacyBytes, json.FormatBytesWithLegacySemantics},
	{schema.LegacyErrors, json.ReportErrorsWithLegacySemantics},
	{schema.LegacyMethods, json.CallMethodsWithLegacySemantics},
	{schema.LegacyStringify, json.StringifyWithLegacySemantics},
	{schema.LegacyMerge, json.MergeWithLegacySemantics},
	{schema.LegacyOmitEmpty, json.OmitEmptyWithLegacySemantics},
	{schema.LooseBase64, json.ParseBytesWithLooseRFC4648},
	{schema.LooseTimes, json.ParseTimeWithLooseRFC3339},
	{schema.ArrayFromAnyLength, json.UnmarshalArrayFromAnyLength},
}

// Read returns the settings, or nil if there is an option that it does not know, such as one that a later Go adds. To
// find out, it joins the options that it has read, and compares the result with the original.
func Read(options []jsonv2.Options) *Settings {
	s := &Settings{Options: jsonv2.JoinOptions(jsonv2.JoinOptions(options...), hook.OutsideCall())}
	known := []jsonv2.Options{hook.OutsideCall()}
	s.Prefix, _ = take(s.Options, jsontext.WithIndentPrefix, &known)
	indent, hasIndent := take(s.Options, jsontext.WithIndent, &known)
	take(s.Options, jsonv2.WithMarshalers, &known)
	take(s.Options, jsonv2.WithUnmarshalers, &known)
	var given schema.V2Options
	for _, each := range switches {
		on, present := take(s.Options, each.option, &known)
		if present {
			given |= each.meaning
		}
		if on {
			s.V2Options |= each.meaning
		}
	}
	if !reflect.DeepEqual(s.Options, jsonv2.JoinOptions(known...)) {
		return nil
	}

	if !s.Has(schema.Multiline) {
		s.Prefix = ""
		return s
	}
	s.V2Options |= schema.SpaceAfterColon &^ given
	s.Indent = indent
	if !hasIndent {
		s.Indent = "\t"
	}
	return s
}

// take reads one option, and adds it to known if it is present.
func take[T any](all jsonv2.Options, option func(T) jsonv2.Options, known *[]jsonv2.Options) (value T, present bool) {
	if value, present = jsonv2.GetOption(all, option); present {
		*known = append(*known, option(value))
	}
	return value, present
}
