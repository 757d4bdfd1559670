package differences

import (
	"go/types"

	"github.com/briskjson/briskjson/internal/schema"
)

var decoding = inDirection(schema.Decoding, []*Difference{
	{
		Name: "null-string", Common: true, NeedsOldValue: true, in: []versions{jsoniter},
		Text: "null emptied a string, and now leaves it as it is",
		appliesTo: func(p part) bool {
			return IsKind(p.Type, types.IsString) && !unmarshals(p.Type) && !is[*types.Map](p.holder) && (p.Field == nil || !is[*types.Pointer](p.holder))
		},
	},
	{
		Name: "null-bytes", NeedsOldValue: true, in: []versions{goccy},
		Text: "null left a slice of bytes as it was, and now makes it nil",
		appliesTo: func(p part) bool {
			return isBasic(elemOf[*types.Slice](p.Type), types.Uint8) && !unmarshals(p.Type) && !IsRaw(p.Type)
		},
	},
	{
		Name: "null-raw", in: []versions{jsoniter.from("v1.1.11")},
		Text:      "null made a RawMessage nil, and is now kept as the text null",
		appliesTo: func(p part) bool { return IsRaw(p.Type) },
	},
	{
		Name: "raw-leading-space", in: []versions{jsoniter.upTo("v1.1.10")},
		Text:      "a RawMessage no longer starts with the space before its value",
		appliesTo: func(p part) bool { return IsRaw(p.Type) },
	},
	{
		Name: "null-calls-text", in: []versions{jsoniter},
		Text:      "null no longer calls UnmarshalText with empty text",
		appliesTo: func(p part) bool { return readsText(p.Type) && !is[*types.Pointer](p.Type) },
	},
	{
		Name: "null-clears-text", NeedsOldValue: true, in: []versions{goccy.upTo("v0.10.6")},
		Text:      "null cleared a value that has UnmarshalText, or part of it, and now leaves it as it is",
		appliesTo: func(p part) bool { return readsText(p.Type) && !is[*types.Pointer](p.Type) },
	},
	{
		Name: "null-keeps-text", NeedsOldValue: true, in: []versions{goccy.from("v0.12.0"), segmentio, sonic},
		Text:      "null left a slice or map that has UnmarshalText as it was, and now makes it nil on Go 1.26",
		appliesTo: func(p part) bool { return readsText(p.Type) && (is[*types.Slice](p.Type) || is[*types.Map](p.Type)) },
	},
	{
		Name: "null-interface", NeedsOldValue: true, in: []versions{goccy.upTo("v0.10.6"), sonic},
		Text:      "null now makes an interface with an unmarshaler nil; it kept its content",
		appliesTo: func(p part) bool { return is[*types.Interface](p.Type) && unmarshals(p.Type) },
	},
	{
		Name: "null-second-pointer", in: []versions{jsoniter.upTo("v1.1.9"), segmentio},
		Text:      "null now makes the outer of two pointers nil, and not the inner",
		appliesTo: func(p part) bool { return p.holder != nil && is[*types.Pointer](elemOf[*types.Pointer](p.Type)) },
	},
	{
		Name: "interface-content", Common: true, NeedsOldValue: true, in: []versions{goccy, jsoniter},
		Text:      "if an interface holds a pointer that is nil or leads to another, the input is now stored as by encoding/json",
		appliesTo: func(p part) bool { return is[*types.Interface](p.Type) && !is[*types.Map](p.holder) },
	},
	{
		Name: "unexported-pointer", in: []versions{goccy.upTo("v0.11.2"), jsoniter, sonic},
		Text:      "a nil embedded pointer to an unexported struct was allocated or passed over; a key of that struct is now an error, unless you allocate it first",
		appliesTo: func(p part) bool { return p.isFlattened() && !p.Field.Exported() && is[*types.Pointer](p.Type) },
	},
	{
		Name: "short-array", NeedsOldValue: true, in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio},
		Text:      "the elements of an array that the input lacks were kept, all or in part, and are now zeroed",
		appliesTo: func(p part) bool { return is[*types.Array](p.Type) && !unmarshals(p.Type) },
	},
	{
		Name: "map-element-merged", Common: true, NeedsOldValue: true, in: []versions{sonic},
		Text:      "a member was decoded into the element that the map had for its key, and now replaces it",
		appliesTo: func(p part) bool { return is[*types.Map](p.Type) && !unmarshals(p.Type) },
	},
	{
		Name: "slice-element-zeroed", Common: true, NeedsOldValue: true, in: []versions{goccy.upTo("v0.10.6")},
		Text: "the elements of a reused slice started as zero, and now keep what the input does not name",
		appliesTo: func(p part) bool {
			return is[*types.Slice](p.Type) && !unmarshals(p.Type) && !IsKind(elemOf[*types.Slice](p.Type), scalars)
		},
	},
	{
		Name: "named-pointer-unmarshaler", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text:      "the unmarshaler behind a named pointer type is no longer called on Go 1.26",
		appliesTo: namedPointerTo(unmarshals),
	},
	{
		Name: "embedded-unmarshalers", in: []versions{goccy.upTo("v0.11.2")},
		Text:      "the fields of an embedded struct whose unmarshaler is not promoted were ignored, and are now read",
		appliesTo: embedsWithMethod(unmarshals),
	},
	{
		Name: "text-of-non-string", in: []versions{goccy.upTo("v0.10.6")},
		Text:      "UnmarshalText was given some values that are no strings, which are now an error",
		appliesTo: func(p part) bool { return readsText(p.Type) && !is[*types.Pointer](p.Type) },
	},
	{
		Name: "number-unchecked", in: []versions{jsoniter},
		Text:      "a Number took any string, and now only one that holds a number",
		appliesTo: func(p part) bool { return isNumber(p.Type) },
	},
	{
		Name: "reads-quoted-non-scalar", in: []versions{jsoniter},
		Text:      "under the string option this value was read from inside quotes, and is now read without",
		appliesTo: func(p part) bool { return quotesNonScalar(p) && !is[*types.Pointer](p.Type) },
	},
	{
		Name: "reads-quoted-pointer", in: []versions{goccy.upTo("v0.11.2"), jsoniter},
		Text:      "under the string option the target of this pointer was read from inside quotes, and is now read without",
		appliesTo: func(p part) bool { return quotesNonScalar(p) && is[*types.Pointer](p.Type) },
	},
	{
		Name: "reads-quoted-indirect", in: []versions{goccy, jsoniter, segmentio},
		Text:      "behind a named pointer or a second pointer, a value is no longer read from inside quotes",
		appliesTo: quotesIndirectScalar,
	},
	{
		Name: "reads-quoted-string", in: []versions{jsoniter},
		Text:      "under the string option, a string that is not quoted twice was read as empty; it is now an error, or the value of a Number",
		appliesTo: func(p part) bool { return p.tag.Quoted && IsKind(pointee(p.Type), types.IsString) },
	},
	{
		Name: "reads-quoted-unmarshaler", in: []versions{goccy, sonic},
		Text:      "under the string option, the unmarshaler now gets the content of the string, and UnmarshalText needs text that is quoted twice",
		appliesTo: func(p part) bool { return p.tag.Quoted && IsKind(pointee(p.Type), scalars) && unmarshals(p.Type) },
	},
	{
		Name: "key-unmarshal-json", in: []versions{jsoniter.from("v1.1.10"), segmentio},
		Text:      "UnmarshalJSON is no longer called for a map key that lacks UnmarshalText",
		appliesTo: keyIs(func(key types.Type) bool { return has(key, "UnmarshalJSON") && !has(key, "UnmarshalText") }),
	},
	{
		Name: "key-text-before-json", in: []versions{goccy, segmentio, sonic},
		Text:      "a map key with both unmarshalers was read by UnmarshalText, and is now read by UnmarshalJSON on Go 1.26",
		appliesTo: keyIs(hasBothUnmarshalers),
	},
	{
		Name: "key-json-before-text", in: []versions{jsoniter},
		Text:      "a map key with both unmarshalers was read by UnmarshalJSON, and is read by UnmarshalText from Go 1.27",
		appliesTo: keyIs(hasBothUnmarshalers),
	},
	{
		Name: "string-key-reads-text", in: []versions{jsoniter.upTo("v1.1.9")},
		Text:      "a map key of string kind is now read by its UnmarshalText",
		appliesTo: keyIs(func(key types.Type) bool { return IsKind(key, types.IsString) && has(key, "UnmarshalText") }),
	},
	{
		Name: "integer-key-reads-text", in: []versions{jsoniter.upTo("v1.1.9")},
		Text:      "a map key of integer kind is now read by its UnmarshalText",
		appliesTo: keyIs(func(key types.Type) bool { return IsKind(key, types.IsInteger) && has(key, "UnmarshalText") }),
	},
	{
		Name: "reads-float-key", in: []versions{goccy.from("v0.12.0"), jsoniter, sonic},
		Text:      "a map with float keys was read, and is now an error on Go 1.26",
		appliesTo: func(p part) bool { return floatKey(p) && unreadableKey(p) },
	},
	{
		Name: "reads-odd-key", in: []versions{goccy.upTo("v0.10.6"), goccy.from("v0.12.0"), jsoniter, sonic},
		Text:      "a map with keys of this type could be read, and may now be an error",
		appliesTo: func(p part) bool { return !floatKey(p) && unreadableKey(p) },
	},
	{
		Name: "reads-shared-key", in: []versions{goccy.upTo("v0.11.2"), jsoniter, segmentio},
		Text:          "several fields have one key; now the shallowest is read, of equals the only tagged one, or else none",
		appliesToPair: sharesKey,
	},
	{
		Name: "keys-differ-in-case", in: []versions{goccy.upTo("v0.10.6"), jsoniter},
		Text:          "two fields have keys that differ only in case; a key that matches neither exactly now goes to the first",
		appliesToPair: keysDifferInCase,
	},
	{
		Name: "reads-unexported-embedded", in: []versions{jsoniter},
		Text:      "an unexported embedded struct with a name in its tag was ignored, and is now read",
		appliesTo: embedsUnexportedWithKey,
	},
	{
		Name: "reads-odd-name", in: []versions{jsoniter},
		Text:      "the name in this tag has a character that encoding/json may refuse, which changes the key that is read",
		appliesTo: hasInvalidName,
	},
	{
		Name: "newer-decoding", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text:      "from Go 1.27, UnmarshalJSONFrom, the tag options embed, case and format, and odd characters in a tag's name are heeded, some of which were ignored",
		appliesTo: changesInGo127("UnmarshalJSONFrom"),
	},
	{
		Name: "float32-rounding", in: []versions{goccy, sonic},
		Text: "a float32 is now rounded once, which may change its last bit",
	},
	{
		Name: "negative-zero", in: []versions{sonic},
		Text: "-0 now keeps its sign in a float",
	},
	{
		Name: "overflow", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio},
		Text: "a number that is too large for its type could wrap around or become infinite, and is now an error",
	},
	{
		Name: "integer-key", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio},
		Text: `a key such as "null" in a map of integer keys was read as 0, and is now an error on Go 1.26`,
	},
	{
		Name: "unicode-case", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio, sonic},
		Text: "keys now match fields by all of Unicode's case folding",
	},
	{
		Name: "mixed-case", in: []versions{goccy.upTo("v0.10.6")},
		Text: "a key in mixed case, such as NamE, could miss its field, and now matches it",
	},
	{
		Name: "quoted-integer", in: []versions{goccy.upTo("v0.10.6")},
		Text: `an integer key or an integer under the string option was read up to its first bad character, so "1.5" was 1; it is now an error`,
	},
	{
		Name: "escaped-key", in: []versions{jsoniter},
		Text: "a key with escapes could miss its field, and now matches it",
	},
	{
		Name: "invalid-utf8", in: []versions{goccy.upTo("v0.10.6"), jsoniter, sonic.with(Default, Fastest)},
		Text: "invalid UTF-8 in a string was kept, and now becomes U+FFFD",
	},
	{
		Name: "invalid-utf8-raw", in: []versions{sonic.with(Compatible)},
		Text: "invalid UTF-8 in raw JSON became U+FFFD, and is now kept",
	},
	{
		Name: "control-character", in: []versions{goccy.upTo("v0.10.6"), sonic.with(Default, Fastest)},
		Text: "a control character in a string, such as a raw newline, is now an error",
	},
	{
		Name: "malformed", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio, sonic},
		Text: "some malformed input was accepted, above all in skipped values, and is now an error",
	},
	{
		Name: "deep", in: []versions{segmentio, sonic.with(Fastest)},
		Text: "nesting beyond 10,000 is now an error",
	},
	{
		Name: "refused", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text: "some input that was refused is now read, as by encoding/json",
	},
	{
		Name: "after-syntax-error", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text: "a syntax error now leaves the destination untouched; it was partly filled",
	},
	{
		Name: "after-mismatch", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio},
		Text: "after a value of the wrong type, the later fields are now decoded before the error is returned",
	},
	{
		Name: "errors", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text: "errors now have the types, wording and offsets of encoding/json",
	},
	{
		Name: "valid-trailing", Function: "Valid", in: []versions{goccy.upTo("v0.10.6"), jsoniter},
		Text: "text after the value is now invalid",
	},
	{
		Name: "valid-number", Function: "Valid", in: []versions{jsoniter},
		Text: "a lone number is now valid",
	},
	{
		Name: "valid-malformed", Function: "Valid", in: []versions{goccy.upTo("v0.10.6"), jsoniter, sonic},
		Text: "a bad escape, a control character in a string or a malformed number is now invalid",
	},
	{
		Name: "stream-cut-off", Function: "NewDecoder", in: []versions{goccy.upTo("v0.10.6"), jsoniter, sonic},
		Text: "a stream that ends inside a value now gives io.ErrUnexpectedEOF",
	},
	{
		Name: "stream-end", Function: "NewDecoder", in: []versions{jsoniter},
		Text: "a stream with only space left now gives io.EOF",
	},
	{
		Name: "stream-read-error", Function: "NewDecoder", in: []versions{goccy.upTo("v0.10.6"), jsoniter},
		Text: "the reader's error is now returned as it is",
	},
	{
		Name: "input-offset", Function: "NewDecoder", in: []versions{segmentio, sonic},
		Text: "InputOffset no longer counts the space after a value",
	},
})
