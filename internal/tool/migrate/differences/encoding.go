package differences

import (
	"go/types"

	"github.com/briskjson/briskjson/internal/schema"
)

// RawChange tells what happens to a RawMessage that was copied.
const RawChange = "raw JSON was copied as it is; it is now compacted, with <, > and & escaped, so a signature over its bytes no longer holds"

var encoding = inDirection(schema.Encoding, []*Difference{
	{
		Name: "pointer-marshaler", in: []versions{jsoniter},
		Text:      "a MarshalJSON or MarshalText with a pointer receiver is no longer called, since the value has no address; pass a pointer, or give the method a value receiver",
		appliesTo: func(p part) bool { return losesMarshaler(p) && !is[*types.Array](p.holder) },
	},
	{
		Name: "pointer-marshaler-in-array", in: []versions{goccy, jsoniter},
		Text:      "a marshaler with a pointer receiver is no longer called for the elements of an array that has no address",
		appliesTo: func(p part) bool { return losesMarshaler(p) && is[*types.Array](p.holder) },
	},
	{
		Name: "pointer-marshaler-embedded", in: []versions{segmentio, sonic},
		Text:      "a marshaler with a pointer receiver is now called for a field behind this embedded pointer",
		appliesTo: func(p part) bool { return !p.hasAddress && embedsPointerWith(losesMarshaler)(p) },
	},
	{
		Name: "array-of-one-pointer", in: []versions{goccy.upTo("v0.10.6"), segmentio},
		Text:      "an array of one pointer or map could be written wrongly, and is now written as its element is",
		appliesTo: isArrayOfOnePointer,
	},
	{
		Name: "struct-of-one-pointer", in: []versions{goccy.upTo("v0.10.6")},
		Text:      "a struct whose only field is a nil pointer or map that is not written was null, and is now {}",
		appliesTo: isStructOfHiddenPointer,
	},
	{
		Name: "text-before-json", in: []versions{segmentio},
		Text: "the MarshalJSON of the pointer is now called in place of the MarshalText of the value",
		appliesTo: func(p part) bool {
			return p.hasAddress && hasOnValue(p.Type, "MarshalText") && has(p.Type, "MarshalJSON") && !hasOnValue(p.Type, "MarshalJSON")
		},
	},
	{
		Name: "byte-marshaler", in: []versions{jsoniter},
		Text: "a slice of a byte type that has a marshaler was base64, and is now an array of the method's results",
		appliesTo: func(p part) bool {
			return isBasic(p.Type, types.Uint8) && is[*types.Slice](p.holder) && marshals(p.Type)
		},
	},
	{
		Name: "nil-map-marshaler", in: []versions{goccy.upTo("v0.10.6"), jsoniter},
		Text:      "the marshaler of a nil map is now called; it was written as null",
		appliesTo: func(p part) bool { return is[*types.Map](p.Type) && marshals(p.Type) },
	},
	{
		Name: "nil-text-marshaler", in: []versions{goccy.upTo("v0.10.6")},
		Text: `a nil pointer with a MarshalText could be written as "", and is now null`,
		appliesTo: func(p part) bool {
			return is[*types.Pointer](p.Type) && hasOnValue(p.Type, "MarshalText") && !hasOnValue(p.Type, "MarshalJSON") && !p.isField()
		},
	},
	{
		Name: "named-pointer-marshaler", in: []versions{goccy, jsoniter},
		Text:      "the marshaler behind a named pointer type could be passed over, and is now called",
		appliesTo: namedPointerTo(marshals),
	},
	{
		Name: "pointer-to-marshaler-interface", in: []versions{goccy},
		Text: "a pointer to an interface with a marshaler was written as null, and is now written by that method",
		appliesTo: func(p part) bool {
			return is[*types.Interface](elemOf[*types.Pointer](p.Type)) && marshals(elemOf[*types.Pointer](p.Type))
		},
	},
	{
		Name: "embedded-marshalers", in: []versions{goccy},
		Text:      "an embedded struct whose marshaler is not promoted was written by it under its type's name; its fields are now written",
		appliesTo: embedsWithMethod(marshals),
	},
	{
		Name: "omitzero", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio},
		Text:      "omitzero was ignored; a zero value is now left out",
		appliesTo: func(p part) bool { return p.tag.OmitZero },
	},
	{
		Name: "omitempty-interface", in: []versions{segmentio},
		Text:      "a nil pointer or map in this interface was left out, and is now written as null",
		appliesTo: func(p part) bool { return p.tag.OmitEmpty && is[*types.Interface](p.Type) },
	},
	{
		Name: "omitempty-marshaler", in: []versions{goccy.upTo("v0.10.6")},
		Text:      "omitempty now leaves out an empty value that has a marshaler; it could be written",
		appliesTo: func(p part) bool { return omitsMarshaler(p) && marshalsValue(p.Type) },
	},
	{
		Name: "omitempty-pointer-marshaler", in: []versions{goccy.upTo("v0.10.6"), jsoniter},
		Text:      "omitempty now leaves out an empty value whose pointer has a marshaler; it could be written",
		appliesTo: func(p part) bool { return omitsMarshaler(p) && !marshalsValue(p.Type) },
	},
	{
		Name: "omitempty-embedded", in: []versions{segmentio},
		Text:      "behind this embedded pointer omitempty could keep an empty field or drop a full one, and now goes by the field's value",
		appliesTo: embedsPointerWith(func(f part) bool { return f.tag.OmitEmpty }),
	},
	{
		Name: "omitempty-array", in: []versions{goccy.upTo("v0.10.6")},
		Text:      "omitempty now leaves out an array of length 0",
		appliesTo: isOmittedArray,
	},
	{
		Name: "omitempty-negative-zero", in: []versions{sonic},
		Text: "omitempty now leaves out a float that is -0",
	},
	{
		Name: "quoted-nil", in: []versions{jsoniter, segmentio},
		Text:      `a nil pointer under the string option was written as "null" in quotes, and is now null`,
		appliesTo: quotesNilPointer,
	},
	{
		Name: "quoted-non-scalar", in: []versions{jsoniter},
		Text:      "the string option put quotes around this value, and now has no effect on it",
		appliesTo: quotesNonScalar,
	},
	{
		Name: "quoted-indirect", in: []versions{goccy, jsoniter, segmentio},
		Text:      "the string option no longer reaches through a named pointer or a second pointer",
		appliesTo: quotesIndirectScalar,
	},
	{
		Name: "quoted-marshaler", in: []versions{jsoniter, segmentio},
		Text:      "the string option no longer puts quotes around the result of a marshaler",
		appliesTo: func(p part) bool { return p.tag.Quoted && IsKind(pointee(p.Type), scalars) && marshals(p.Type) },
	},
	{
		Name: "quoted-string-escapes", in: []versions{sonic.with(Compatible)},
		Text:      "under the string option, the escapes of <, > and & are now escaped once more",
		appliesTo: func(p part) bool { return p.tag.Quoted && IsKind(pointee(p.Type), types.IsString) },
	},
	{
		Name: "quoted-duration", in: []versions{segmentio},
		Text:      "a duration that was quoted twice is now written in nanoseconds",
		appliesTo: func(p part) bool { return p.tag.Quoted && isDuration(pointee(p.Type)) || keyIs(isDuration)(p) },
	},
	{
		Name: "string-key-text", in: []versions{goccy.upTo("v0.11.2"), jsoniter.from("v1.1.10"), segmentio},
		Text:      "a map key of string kind is now written as it is, without its MarshalText",
		appliesTo: keyIs(func(key types.Type) bool { return IsKind(key, types.IsString) && hasOnValue(key, "MarshalText") }),
	},
	{
		Name: "integer-key-text", in: []versions{jsoniter.upTo("v1.1.9")},
		Text:      "a map key of integer kind is now written by its MarshalText",
		appliesTo: keyIs(func(key types.Type) bool { return IsKind(key, types.IsInteger) && hasOnValue(key, "MarshalText") }),
	},
	{
		Name: "key-marshal-json", in: []versions{segmentio},
		Text:      "MarshalJSON is no longer called for a map key",
		appliesTo: keyIs(func(key types.Type) bool { return has(key, "MarshalJSON") && !hasOnValue(key, "MarshalText") }),
	},
	{
		Name: "float-key", in: []versions{jsoniter, sonic},
		Text:      "a map with float keys could be written, and is now an error on Go 1.26, even if it is nil",
		appliesTo: func(p part) bool { return floatKey(p) && unwritableKey(p) },
	},
	{
		Name: "odd-key", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text:      "a map with keys of this type could be written, and may now be an error, even if it is nil",
		appliesTo: func(p part) bool { return !floatKey(p) && unwritableKey(p) },
	},
	{
		Name: "shared-key", in: []versions{goccy.upTo("v0.11.2"), jsoniter, segmentio},
		Text:          "several fields have one key; now the shallowest is written, of equals the only tagged one, or else none",
		appliesToPair: sharesKey,
	},
	{
		Name: "unexported-embedded", in: []versions{jsoniter},
		Text:      "an unexported embedded struct with a name in its tag was left out, and is now written",
		appliesTo: embedsUnexportedWithKey,
	},
	{
		Name: "odd-name", in: []versions{jsoniter},
		Text:      "the name in this tag has a character that encoding/json may refuse, which changes the key",
		appliesTo: hasInvalidName,
	},
	{
		Name: "newer-encoding", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text:      "from Go 1.27, MarshalJSONTo, AppendText, the tag options embed and format, and odd characters in a tag's name are heeded, some of which were ignored",
		appliesTo: changesInGo127("MarshalJSONTo", "AppendText"),
	},
	{
		Name: "raw-copied", in: []versions{jsoniter, sonic.with(Default, Fastest)},
		Text:      RawChange,
		appliesTo: func(p part) bool { return IsRaw(p.Type) },
	},
	{
		Name: "raw-invalid", in: []versions{jsoniter.with(Compatible)},
		Text:      "raw JSON that is invalid or empty was written as null, and is now an error",
		appliesTo: func(p part) bool { return IsRaw(p.Type) },
	},
	{
		Name: "raw-cut-off", in: []versions{segmentio},
		Text:      "raw JSON with text after its value was cut off there, and is now an error",
		appliesTo: func(p part) bool { return IsRaw(p.Type) },
	},
	{
		Name: "result-copied", in: []versions{jsoniter, sonic.with(Default, Fastest)},
		Text: "the result of MarshalJSON is now compacted, with <, > and & escaped",
		appliesTo: func(p part) bool {
			return has(p.Type, "MarshalJSON") && !is[*types.Pointer](p.Type) && !IsRaw(p.Type) && !isNamed(p.Type, "time.Time")
		},
	},
	{
		Name: "unsorted", Common: true, in: []versions{jsoniter.with(Default, Fastest), sonic.with(Default, Fastest)},
		Text:      "map keys are now sorted",
		appliesTo: func(p part) bool { return is[*types.Map](p.Type) || is[*types.Interface](p.Type) },
	},
	{
		Name: "sorted-with-quotes", in: []versions{goccy.upTo("v0.10.6")},
		Text: `map keys are now sorted by their own bytes, so "a" comes before "a b"`,
	},
	{
		Name: "six-decimals", Common: true, in: []versions{jsoniter.with(Fastest)},
		Text:      "floats now keep all their digits; they had six decimals",
		appliesTo: writtenByKind(types.IsFloat),
	},
	{
		Name: "unescaped", Common: true, in: []versions{jsoniter.with(Fastest), sonic.with(Default, Fastest)},
		Text:      "<, > and & are now escaped, and invalid UTF-8 is replaced",
		appliesTo: writtenByKind(types.IsString),
	},
	{
		Name: "control-escapes", in: []versions{goccy.upTo("v0.10.6"), jsoniter, segmentio.upTo("v0.4.1"), sonic},
		Text: `\u0008 and \u000c are now spelt \b and \f`,
	},
	{
		Name: "replacement-escape", in: []versions{goccy.upTo("v0.10.6"), jsoniter.with(Default, Compatible), segmentio, sonic.with(Compatible)},
		Text: `from Go 1.27, invalid UTF-8 is written as the character U+FFFD, and not as \ufffd`,
	},
	{
		Name: "exponent", in: []versions{goccy.upTo("v0.10.6"), jsoniter.with(Default, Compatible)},
		Text: "1e-07 is now spelt 1e-7",
	},
	{
		Name: "invalid-output", in: []versions{goccy.upTo("v0.11.2"), jsoniter, segmentio, sonic.with(Fastest)},
		Text: "a value that gave invalid JSON, such as a malformed Number, is now an error",
	},
	{
		Name: "far-year", in: []versions{segmentio},
		Text: "a time after the year 9999 is now an error",
	},
	{
		Name: "marshaler-error", in: []versions{goccy, jsoniter, segmentio, sonic},
		Text: "a marshaler's error is now wrapped in a *json.MarshalerError",
	},
	{
		Name: "indent", Function: "MarshalIndent", in: []versions{jsoniter},
		Text: "nested values, empty ones and the results of marshalers are now indented as by encoding/json",
	},
})
