package schema

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tag is the meaning of a field's json tag.
type Tag struct {
	Name                              string
	Skip, OmitEmpty, OmitZero, Quoted bool
	// Foreign marks an option that only encoding/json/v2 implements.
	Foreign bool
	// Options are all the options, as written.
	Options []string
}

// Has reports whether the tag has the option.
func (t Tag) Has(option string) bool { return slices.Contains(t.Options, option) }

// ParseTag reads the json key of tag, by the rules of one form of encoding/json.
func ParseTag(tag reflect.StructTag, v2 bool) Tag {
	text := tag.Get("json")
	if text == "-" {
		return Tag{Skip: true}
	}
	parts := strings.Split(text, ",")
	t := Tag{Name: parts[0], Options: parts[1:]}
	switch {
	case !v2 && strings.ContainsFunc(t.Name, unfitForName):
		t.Name = ""
	case v2 && strings.ContainsAny(t.Name, "\\'\"`"):
		t.Name = identifier(t.Name)
	case v2:
		t.Name = string([]rune(t.Name))
	}
	for _, written := range t.Options {
		option := written
		if v2 {
			option = identifier(written)
		}
		switch option {
		case "omitempty":
			t.OmitEmpty = true
		case "omitzero":
			t.OmitZero = true
		case "string":
			t.Quoted = true
		case "embed", "format", "case":
			t.Foreign = t.Foreign || v2 && written != "case:ignore"
		}
	}
	return t
}

func unfitForName(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || strings.ContainsRune("\x7f\\'\"`", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// identifier returns the identifier that s starts with, if any.
func identifier(s string) string {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsNumber(r)) {
			return s[:i]
		}
	}
	return s
}

// AppendFolded appends a form of key that is the same for all keys that differ only in case.
func AppendFolded(dst, key []byte) []byte {
	for _, r := range string(key) {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		dst = utf8.AppendRune(dst, least)
	}
	return dst
}
