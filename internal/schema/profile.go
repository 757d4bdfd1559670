package schema

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// Direction tells decoding from encoding.
type Direction uint8

// The directions.
const (
	Decoding Direction = iota
	Encoding
)

// Options are what a user may lay over any profile of generated code.
type Options struct {
	SnakeCase, LowerCamelCase bool
	OmitEmpty, OmitZero       bool
	PlainBytes                bool
	CaseSensitive             bool
	DisableMembersUnescape    bool
	DisallowUnknownFields     bool
	ResetFields               bool
	// TagKey, unless it is empty, has the keys of the tags that take the place of json, with commas between.
	TagKey string
	// replacedTagKey is the TagKey of a generated file, where a Codec has another.
	replacedTagKey string
}

// Switches returns the options by the names of their flags. Generated code records those names.
func (o *Options) Switches() map[string]*bool {
	return map[string]*bool{
		"snake_case": &o.SnakeCase, "lower_camel_case": &o.LowerCamelCase,
		"omit_empty": &o.OmitEmpty, "omit_zero": &o.OmitZero,
		"byte":                     &o.PlainBytes,
		"case_sensitive":           &o.CaseSensitive,
		"disable_members_unescape": &o.DisableMembersUnescape,
		"disallow_unknown_fields":  &o.DisallowUnknownFields,
		"reset-fields":             &o.ResetFields,
	}
}

// ParseOptions reads flags such as "-snake_case -tag_key db".
func ParseOptions(flags string) (o Options, err error) {
	switches := o.Switches()
	for words := strings.Fields(flags); len(words) > 0; words = words[1:] {
		switch on := switches[strings.TrimPrefix(words[0], "-")]; {
		case on != nil:
			*on = true
		case words[0] == "-tag_key" && len(words) > 1:
			o.TagKey, words = words[1], words[1:]
		default:
			return o, fmt.Errorf("the option %s is not known", words[0])
		}
	}
	return o, nil
}

// KeyOf returns the key of a field whose tag names none.
func (o Options) KeyOf(name string) string {
	switch {
	case o.LowerCamelCase:
		return lowerCamelCase(name)
	case o.SnakeCase:
		return snakeCase(name)
	}
	return name
}

// changesEncoding reports whether the options change what is written.
func (o Options) changesEncoding() bool {
	return o.SnakeCase || o.LowerCamelCase || o.OmitEmpty || o.OmitZero || o.PlainBytes || o.TagKey != ""
}

// Profile is a set of conventions for JSON. It is data, and is read only while shapes are made.
type Profile struct {
	Options
	// Library is the name of the library whose JSON the profile keeps, or is empty.
	Library string
	// OnV2 selects the rules of encoding/json as built on encoding/json/v2.
	OnV2 bool
	// File identifies the generated file that has the profile. Within it, types do not hand over to each other.
	File int

	// Plain knows only what encoding/json knows: no wire methods, and generated methods as if written by hand.
	Plain bool
	// V2Options are the options of a profile of encoding/json/v2 itself.
	V2Options V2Options

	// Codec is set under a Codec.
	Codec *CodecRules

	// members chooses a struct's members, and calls lists the methods in order of preference.
	members func(*Profile, Type) Members
	calls   [2][]call
	// shapes, if set, takes the place of the order of precedence that all other profiles share.
	shapes func(*Profile, Direction, Type, Use) Shape
	// prefers is the generated method that goes before any hand-written one.
	prefers [2]Methods
	// promotes are the methods of Wire and LibraryCodecs that count when promoted.
	promotes Methods
	// extended turns on what only generated code and a Codec have: more tags, IsDefined, and options.
	extended bool

	// The rest is how libraries depart from encoding/json.

	// generates are the library's methods that a chosen type gets.
	generates Methods
	// pointerMethods puts the generated marshalers on the pointer.
	pointerMethods bool
	// alwaysAddressable calls methods with pointer receivers on any value.
	alwaysAddressable bool
	// skipsNull keeps null from every unmarshaler.
	skipsNull bool
	// leavesOthers leaves the structs of other files, and most maps, to the standard profile.
	// Text methods count only there.
	leavesOthers bool
	// replaces says what decoding does to a container that holds something already.
	replaces func(p *Profile, t Type) Steps
	quoting  quoting
	// numbersAsText writes a json.Number in quotes, and reads any string into one.
	numbersAsText bool
	// onlyTrueBytes takes arrays of byte for bytes too, and slices of a named byte type not.
	onlyTrueBytes bool
	// asksContents calls the library's methods on what any interface holds.
	asksContents bool
	// anyKeys takes floats as map keys, and keys with any marshaler.
	anyKeys bool
}

// quoting is a meaning of the string option.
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

// StandardOf returns the profile of one form of encoding/json.
func StandardOf(v2 bool) *Profile {
	if v2 {
		return &standardV2
	}
	return &standardV1
}

var standardV1 = Profile{
	calls: [2][]call{
		Decoding: {{UnmarshalWire, WireMethod}, {UnmarshalJSON, JSONMethod}, {UnmarshalText, TextMethod}},
		Encoding: {{MarshalWire, WireMethod}, {MarshalJSON, JSONMethod}, {MarshalText, TextMethod}},
	},
	prefers: [2]Methods{UnmarshalJSON, MarshalJSON},
}

var standardV2 = Profile{
	OnV2: true,
	calls: [2][]call{
		Decoding: {
			{UnmarshalWire, WireMethod}, {UnmarshalJSONFrom, HookMethod}, {UnmarshalJSON, JSONMethod}, {UnmarshalText, TextMethod},
		},
		Encoding: {
			{MarshalWire, WireMethod}, {MarshalJSONTo, HookMethod}, {MarshalJSON, JSONMethod},
			{AppendText, AppendMethod}, {MarshalText, TextMethod},
		},
	},
	prefers: [2]Methods{UnmarshalJSON, MarshalJSON},
}

// Plain returns the profile for callers of encoding/json itself.
func Plain() *Profile {
	p := *Standard
	p.Plain = true
	return &p
}

// Generated returns the profile of code that is generated without -compat.
func Generated() Profile {
	return Profile{
		members:  generatedMembers,
		extended: true,
		calls: [2][]call{
			Decoding: {{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {Unmarshalers, AsStandard}},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalEasyJSON, EasyMethod}, {MarshalJSONBuf, BufferMethod}, {Marshalers, AsStandard},
			},
		},
	}
}

// Libraries returns the profiles that -compat can name.
func Libraries() []Profile { return []Profile{EasyJSON(), FFJSON()} }

// FoldsKeys reports whether a key in another case sets a field, under the flags that the profile knows of.
func (p *Profile) FoldsKeys() bool {
	return !p.CaseSensitive && (p.Codec == nil || !p.Codec.ExactKeys)
}

// IsStandard reports whether p is a profile of encoding/json itself.
func (p *Profile) IsStandard() bool { return !p.extended }

// IsLibrary reports whether p is a profile that -compat names.
func (p *Profile) IsLibrary() bool { return p.Library != "" }

// LibraryMethods returns the methods of the profile's library that a chosen type gets, and
// whether all its marshalers are on the pointer.
func (p *Profile) LibraryMethods() (methods Methods, onPointer bool) {
	return p.generates, p.pointerMethods
}

// AddressOnly reports whether code of this profile leaves a value without an address to the standard one.
func (p *Profile) AddressOnly() bool { return p.pointerMethods && !p.changesEncoding() }

func (p *Profile) isAddressable(use Use) bool { return p.alwaysAddressable || use.Has(Addressable) }

// owns reports whether t's code is in the profile's own file.
func (p *Profile) owns(t Type) bool {
	code := t.Code()
	return code != nil && code.Profile.File == p.File
}

// With returns the profile with options laid over it, for one generated file.
func (p Profile) With(options Options, v2 bool, file int) *Profile {
	options.CaseSensitive = options.CaseSensitive || p.CaseSensitive
	p.Options, p.OnV2, p.File = options, v2, file
	return &p
}
