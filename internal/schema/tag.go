package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// Tag is the meaning of a field's json tag.
type Tag struct {
	Name                              string
	Skip, OmitEmpty, OmitZero, Quoted bool
	// These options exist only in the implementation built on v2: embed, case:strict, case:ignore and format.
	Embed, CaseStrict, CaseIgnore, Format bool
	// Draft says that the tag has a meaning only in Go 1.26's draft of that implementation.
	Draft bool
	// Options are all the options, as written.
	Options []string
}

// Has reports whether the tag has the option.
func (t Tag) Has(option string) bool { return slices.Contains(t.Options, option) }

// ParseTag parses the json key of tag, by the rules of an implementation of encoding/json.
func ParseTag(tag reflect.StructTag, v2 bool) Tag { return parseTag(tag.Get("json"), v2) }

// tagText returns the value of the first key in [Options.TagKey] that the tag has. A field with json:"-" stays hidden
// unless that value names it, so that choosing another key does not expose secrets.
func (o Options) tagText(tag reflect.StructTag) string {
	text := firstTag(tag, cmp.Or(o.TagKey, "json"))
	hasName := text != "" && text[0] != ','
	if o.TagKey != "" && !hasName && (tag.Get("json") == "-" || firstTag(tag, o.replacedTagKey) == "-") {
		return "-"
	}
	return text
}

// firstTag returns the text of the first of the keys that a tag has. The keys have commas between.
func firstTag(tag reflect.StructTag, keys string) string {
	for key := range strings.SplitSeq(keys, ",") {
		if text, ok := tag.Lookup(key); ok {
			return text
		}
	}
	return ""
}

// CheckTagKey returns an error unless a struct's tag could have each of the keys, which have commas between.
func CheckTagKey(keys string) error {
	for key := range strings.SplitSeq(keys, ",") {
		if key == "" || key == briskjsonTag || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r >= '\x7f' || r == ':' || r == '"' }) {
			return fmt.Errorf("%q cannot be the key of a tag; give one such as db", key)
		}
	}
	return nil
}

func parseTag(text string, v2 bool) Tag {
	if text == "-" {
		return Tag{Skip: true}
	}
	parts := strings.Split(text, ",")
	t := Tag{Name: parts[0], Options: parts[1:]}
	switch {
	case !v2 && strings.ContainsFunc(t.Name, invalidInName):
		t.Name = ""
	case v2 && strings.ContainsAny(t.Name, "\\'\"`"):
		t.Name = identifier(t.Name)
	case v2:
		t.Name = string([]rune(t.Name))
	}
	for n, written := range t.Options {
		option := written
		if v2 {
			option = identifier(written)
		}
		argument, hasArgument := strings.CutPrefix(written, option+":")
		switch {
		case option == "omitempty":
			t.OmitEmpty = true
		case option == "omitzero":
			t.OmitZero = true
		case option == "string":
			t.Quoted = true
		case !v2:
		case option == "embed" && !jsonversion.Draft, option == "inline" && jsonversion.Draft:
			t.Embed = true
		case option == "case" && hasArgument:
			t.CaseStrict = t.CaseStrict || identifier(argument) == "strict"
			t.CaseIgnore = t.CaseIgnore || identifier(argument) == "ignore"
		case option == "format" && hasArgument:
			// A format in quotes may hold commas.
			t.Format = t.Format || startsFormat(strings.Join(t.Options[n:], ",")[len("format:"):])
		}
		t.Draft = t.Draft || option == "unknown" || option == "format" || strings.HasPrefix(written, "'")
	}
	t.CaseStrict, t.CaseIgnore = t.CaseStrict && !t.CaseIgnore, t.CaseIgnore && !t.CaseStrict
	t.Draft = jsonversion.Draft && v2 && (t.Draft || strings.HasPrefix(text, "'"))
	return t
}

// startsFormat reports whether s starts with an argument that v2 accepts for the format option: an identifier, or text
// in single quotes.
func startsFormat(s string) bool {
	rest, quoted := strings.CutPrefix(s, "'")
	if !quoted {
		return identifier(s) != ""
	}
	var err error
	for rest = strings.ReplaceAll(rest, `\"`, `"`); err == nil && !strings.HasPrefix(rest, "'"); {
		_, _, rest, err = strconv.UnquoteChar(rest, '\'')
	}
	return err == nil && !strings.HasPrefix(s, "''")
}

func invalidInName(r rune) bool {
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
		if r < utf8.RuneSelf { // the capital is the least form of every ASCII letter
			dst = append(dst, byte(unicode.ToUpper(r)))
			continue
		}
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		dst = utf8.AppendRune(dst, least)
	}
	return dst
}
