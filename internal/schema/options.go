package schema

import (
	"fmt"
	"strings"
)

// Options are the generator's flags that change a type's JSON. Each field is named after its flag; see
// docs/generator.md.
type Options struct {
	SnakeCase, LowerCamelCase bool
	OmitEmpty, OmitZero       bool
	PlainBytes                bool
	CaseSensitive             bool
	DisableMembersUnescape    bool
	DisallowUnknownFields     bool
	ResetFields               bool
	// TagKey lists, with commas between, the tag keys that are read in place of json. It is empty for json itself.
	TagKey string
	// replacedTagKey is the TagKey of a generated file, if a Codec has replaced it.
	replacedTagKey string
	// KeyStyle is set only by a Codec.
	KeyStyle *KeyStyle
}

// Switches returns the boolean options by the names of their flags. Generated files record those names, so they must
// not change.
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
	case o.KeyStyle != nil:
		return o.KeyStyle.keyOf(name)
	case o.LowerCamelCase:
		return lowerCamelCase(name)
	case o.SnakeCase:
		return snakeCase(name)
	}
	return name
}

// HasKeyStyle reports whether any option changes the key of a field whose tag names none.
func (o Options) HasKeyStyle() bool { return o.SnakeCase || o.LowerCamelCase || o.KeyStyle != nil }

// changesEncoding reports whether the options change what is written.
func (o Options) changesEncoding() bool {
	return o.HasKeyStyle() || o.OmitEmpty || o.OmitZero || o.PlainBytes || o.TagKey != ""
}
