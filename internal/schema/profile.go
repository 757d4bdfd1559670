package schema

import (
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// Direction tells decoding from encoding.
type Direction uint8

// The directions.
const (
	Decoding Direction = iota
	Encoding
)

// Profile is one set of rules for the JSON of Go types. Most of it is data, which the shared rules of this
// package consult. A rule that only one profile has is a function field, so that other programs do not link it.
type Profile struct {
	// Options are the generator's flags, or a Codec's options.
	Options
	// Library is "EasyJSON" or "FFJSON" if the profile imitates that library's generated code, and otherwise empty.
	Library string
	// BuiltOnV2 selects the implementation of encoding/json that is built on encoding/json/v2.
	BuiltOnV2 bool
	// File numbers the generated file that has the profile. Types in one file share their rules, so
	// the form [GeneratedCode] is only for a type in another file.
	File int
	// Plain hides from the rules what encoding/json cannot know: wire methods, and which methods are generated.
	Plain bool
	// V2Options are the call's options, in a profile from [V2Profile].
	V2Options V2Options
	// Codec has the rules that a codec.Codec adds, or is nil.
	Codec *CodecRules

	// chooseMembers does the work of [Profile.Members]. If it is nil, they are those of encoding/json.
	chooseMembers func(*Profile, Type) Members
	// v2Shape replaces all of [Profile.Shape] for encoding/json/v2, whose order of precedence differs.
	v2Shape func(*Profile, Direction, Type, Use) Shape
	// methodOrder lists, by direction, the methods to look for. The first that a type has decides its form.
	methodOrder [2][]methodRule
	// preferredGenerated is, by direction, the method that beats all hand-written ones if it was generated.
	preferredGenerated [2]Methods
	// isGenerated says that this is the profile of a generated file, and not one of encoding/json.
	isGenerated bool

	libraryQuirks
}

// libraryQuirks are the ways in which the code of easyjson and ffjson departs from encoding/json.
type libraryQuirks struct {
	// generatedMethods are the library's own methods, which the generator writes for each type.
	generatedMethods Methods
	// pointerReceivers gives the generated marshalers pointer receivers.
	pointerReceivers bool
	// inheritedMethods are those of [Wire] and [LibraryCodecs] that a struct inherits from an embedded field.
	inheritedMethods Methods
	// alwaysAddressable calls methods with pointer receivers on any value, as on a map's element.
	alwaysAddressable bool
	// skipsNull does not call an unmarshaler for null.
	skipsNull bool
	// usesFallback hands the structs of other files, and most maps, to encoding/json. Only there are
	// MarshalText and UnmarshalText called.
	usesFallback bool
	// resetSteps says what decoding does to a container that is not empty. It may be nil.
	resetSteps func(p *Profile, t Type) Steps
	// quoting is the meaning of the string option.
	quoting quoting
	// numbersAsText writes a json.Number in quotes, and reads any string into one.
	numbersAsText bool
	// base64ByElement uses base64 exactly if the element type is byte: for [N]byte, but not for []MyByte.
	base64ByElement bool
	// callsInterfaceContents calls the library's methods on the value in any interface.
	callsInterfaceContents bool
	// anyKeys allows map keys that are floats or have any marshaler.
	anyKeys bool
}

// quoting is a meaning of the string option in a tag.
type quoting uint8

const (
	standardQuoting quoting = iota
	// numbersInside quotes only numbers, but also those in containers.
	numbersInside
	// optionalQuotes reads any scalar with or without its quotes.
	optionalQuotes
)

// Standard is the profile of this toolchain's encoding/json.
var Standard = StandardOf(jsonversion.V2)

// StandardOf returns the profile of one of the two implementations of encoding/json.
func StandardOf(v2 bool) *Profile {
	if v2 {
		return &onV2Profile
	}
	return &originalProfile
}

var originalProfile = Profile{
	methodOrder: [2][]methodRule{
		Decoding: {{UnmarshalWire, WireMethod}, {UnmarshalJSON, JSONMethod}, {UnmarshalText, TextMethod}},
		Encoding: {{MarshalWire, WireMethod}, {MarshalJSON, JSONMethod}, {MarshalText, TextMethod}},
	},
	preferredGenerated: [2]Methods{UnmarshalJSON, MarshalJSON},
}

var onV2Profile = Profile{
	BuiltOnV2: true,
	methodOrder: [2][]methodRule{
		Decoding: {
			{UnmarshalWire, WireMethod}, {UnmarshalJSONFrom, HookMethod}, {UnmarshalJSON, JSONMethod}, {UnmarshalText, TextMethod},
		},
		Encoding: {
			{MarshalWire, WireMethod}, {MarshalJSONTo, HookMethod}, {MarshalJSON, JSONMethod},
			{AppendText, AppendMethod}, {MarshalText, TextMethod},
		},
	},
	preferredGenerated: [2]Methods{UnmarshalJSON, MarshalJSON},
}

// Plain returns the profile for a whole build, whose callers expect exactly encoding/json; see [Profile.Plain].
func Plain() *Profile {
	p := *Standard
	p.Plain = true
	return &p
}

// PlainOriginal is [Plain] for a fork of the original encoding/json, on any toolchain.
func PlainOriginal() *Profile {
	p := originalProfile
	p.Plain = true
	return &p
}

// Generated returns the profile of code that is generated without -compat.
func Generated() Profile {
	return Profile{
		chooseMembers: generatedMembers,
		isGenerated:   true,
		methodOrder: [2][]methodRule{
			Decoding: {{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {Unmarshalers, AsStandard}},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalEasyJSON, EasyMethod}, {MarshalJSONBuf, BufferMethod}, {Marshalers, AsStandard},
			},
		},
	}
}

// Libraries returns the profiles that -compat can name.
func Libraries() []Profile { return []Profile{EasyJSON(), FFJSON()} }

// FoldsKeys reports whether a key that differs only in case sets a field, unless the call's flags forbid that.
func (p *Profile) FoldsKeys() bool {
	return !p.CaseSensitive && (p.Codec == nil || !p.Codec.ExactKeys)
}

// isStandard reports whether p is a profile of encoding/json, with or without a Codec's rules.
func (p *Profile) isStandard() bool { return !p.isGenerated }

// IsLibrary reports whether p is a profile that -compat names.
func (p *Profile) IsLibrary() bool { return p.Library != "" }

// needsPointer reports whether generated code applies only to addressable values, and leaves others to the standard
// profile. That is so for ffjson, whose methods have pointer receivers, unless an option would be lost.
func (p *Profile) needsPointer() bool { return p.pointerReceivers && !p.changesEncoding() }

// isInFile reports whether t has generated code in the file that p belongs to.
func (p *Profile) isInFile(t Type) bool {
	code := t.Code()
	return code != nil && code.Profile.File == p.File
}

// With returns a copy of p for one generated file, with that file's options and number.
func (p Profile) With(options Options, v2 bool, file int) *Profile {
	options.CaseSensitive = options.CaseSensitive || p.CaseSensitive
	p.Options, p.BuiltOnV2, p.File = options, v2, file
	return &p
}
