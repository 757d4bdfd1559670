package conformance

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/released/format2"
	"github.com/briskjson/briskjson/internal/test/released/format2/other"
	"github.com/briskjson/briskjson/json"
)

// generatedTypes have generated code, with and without options.
var generatedTypes = []reflect.Type{
	reflect.TypeFor[other.Containers](), reflect.TypeFor[other.Account](), reflect.TypeFor[other.Easy](), reflect.TypeFor[other.Fast](),
	reflect.TypeFor[format2.Scalars](), reflect.TypeFor[format2.Parts](), reflect.TypeFor[format2.Account](), reflect.TypeFor[format2.Easy](),
	reflect.TypeFor[format2.Fast](), reflect.TypeFor[format2.List](), reflect.TypeFor[format2.Page[map[int]any]](),
}

// firstRepeatedKey walks the next value, which is valid. Keys are the same if normal makes them so.
func firstRepeatedKey(dec *std.Decoder, normal func(string) string) (key string, found bool) {
	opening, _ := dec.Token()
	if opening != std.Delim('{') && opening != std.Delim('[') {
		return "", false
	}
	for seen := map[string]bool{}; dec.More(); {
		if opening == std.Delim('{') {
			token, _ := dec.Token()
			name, _ := token.(string)
			if seen[normal(name)] {
				return name, true
			}
			seen[normal(name)] = true
		}
		if key, found = firstRepeatedKey(dec, normal); found {
			return key, true
		}
	}
	_, _ = dec.Token() // the closing bracket
	return "", false
}

// refusal returns what the message of the strict flags must have for valid JSON, or "".
func refusal(doc []byte, flags json.ParseFlags) string {
	if flags&json.RejectInvalidUTF8 != 0 && !utf8.Valid(doc) {
		return json.ErrInvalidUTF8.Error()
	}
	dec := std.NewDecoder(bytes.NewReader(doc))
	dec.UseNumber()
	if key, found := firstRepeatedKey(dec, strings.Clone); found && flags&json.RejectDuplicateKeys != 0 {
		return fmt.Sprintf("%v %q", json.ErrDuplicateKey, key)
	}
	return ""
}

// mayShareATarget reports whether two keys of an object in valid JSON could set one field or entry of a t.
func mayShareATarget(doc []byte, t reflect.Type) bool {
	dec := std.NewDecoder(bytes.NewReader(doc))
	dec.UseNumber()
	_, found := firstRepeatedKey(dec, func(key string) string {
		if number, err := strconv.ParseFloat(key, 32); err == nil || key == "null" {
			return fmt.Sprint(number + 0) // adding zero drops the sign of a zero
		}
		return strings.ToLower(strings.ToUpper(key))
	})
	return found || keysWithMethods.MatchString(t.String())
}

// keysWithMethods finds the map types whose keys may make one of any two texts.
var keysWithMethods = regexp.MustCompile(`map\[\*?\w+\.`)

var keyPattern = regexp.MustCompile(`"[^"\\]*"\s*:`)

// withExtraKey puts a copy of one key before itself, or before one nearby, which may be in another object.
func withExtraKey(s random.Source, doc []byte) []byte {
	keys := keyPattern.FindAllIndex(doc, -1)
	if keys == nil {
		return doc
	}
	n := s.IntN(len(keys))
	key, at := doc[keys[n][0]:keys[n][1]], keys[min(n+random.Pick(s, 0, 0, 1, 2, 5), len(keys)-1)][0]
	if key[1] != '"' && key[1] < utf8.RuneSelf && s.OneIn(4) {
		key = fmt.Appendf(nil, `"\u%04x%s`, key[1], key[2:])
	}
	return slices.Concat(doc[:at], key, []byte("null,"), doc[at:])
}

func checkStrictly(s random.Source, typ reflect.Type) error {
	seed, isZero := s.Uint64(), !s.OneIn(3)
	fresh := func() reflect.Value {
		if isZero {
			return reflect.New(typ)
		}
		pointer, _ := random.New(seed).Value(typ)
		return pointer
	}
	doc := s.Document(fresh().Elem())
	doc = bytes.TrimSpace(random.Pick(s, doc, withExtraKey(s, doc), withExtraKey(s, doc), s.Damage(doc)))
	flags := random.Pick(s, json.RejectDuplicateKeys, json.RejectDuplicateKeys, json.RejectInvalidUTF8, json.RejectDuplicateKeys|json.RejectInvalidUTF8)
	others := random.Pick(s, 0, 0, json.DontMatchCaseInsensitiveStructFields, json.DisallowUnknownFields)

	got, want := fresh(), fresh()
	var err, wantErr error
	if panics(func() { _, wantErr = json.Parse(doc, want.Interface(), others) }) {
		return nil // a specimen's method was promoted through a nil pointer
	}
	_, err = json.Parse(doc, got.Interface(), flags|others)
	var first std.RawMessage // which is all that Parse takes
	if std.NewDecoder(bytes.NewReader(doc)).Decode(&first) == nil && refusal(first, flags) != "" {
		if want, wantErr = fresh(), errors.New(refusal(first, flags)); err != nil && strings.Contains(err.Error(), wantErr.Error()) {
			wantErr = err
		}
	} else if errors.Is(err, json.ErrDuplicateKey) && flags&json.RejectDuplicateKeys != 0 && mayShareATarget(first, typ) {
		return nil // see TestKeysWithOneTargetAreDuplicates
	}
	if a, b := dump.Error(wantErr)+dump.Value(want.Interface()), dump.Error(err)+dump.Value(got.Interface()); a != b {
		return fmt.Errorf("%v, flags %b, input %#q\n%s", typ, flags|others, doc, dump.Contrast(a, b))
	}
	return nil
}

// A strict flag refuses just what it should, and then changes nothing. Otherwise it makes no difference.
func TestStrictFlags(t *testing.T) {
	repeat(t, 3000, func(s random.Source) error { return checkStrictly(s, s.Type()) })
	repeat(t, 1500, func(s random.Source) error { return checkStrictly(s, random.Pick(s, generatedTypes...)) })
}

// wideStruct returns a struct of integers, and a member for each.
func wideStruct(width int) (typ reflect.Type, members []string) {
	var fields []reflect.StructField
	for n := range width {
		fields, members = append(fields, field(fmt.Sprint("F", n), intType, "")), append(members, fmt.Sprintf(`"F%d":1`, n))
	}
	return structOf(fields...), members
}

func TestStrictFlagsInAWideStruct(t *testing.T) {
	for _, width := range []int{64, 65, 256, 257, 600} {
		typ, members := wideStruct(width)
		all := "{" + strings.Join(members, ",")
		for end, want := range map[string]error{"}": nil, "," + members[width-1] + "}": json.ErrDuplicateKey} {
			if _, err := json.Parse([]byte(all+end), reflect.New(typ).Interface(), json.RejectDuplicateKeys); !errors.Is(err, want) {
				t.Errorf("%d fields and %s: %v", width, end, err)
			}
		}
	}
}

type lowerKey string

func (k *lowerKey) UnmarshalText(text []byte) error {
	*k = lowerKey(bytes.ToLower(text))
	return nil
}

// Two keys for one field or entry are duplicates however they are spelt, and the second never replaces the first.
func TestKeysWithOneTargetAreDuplicates(t *testing.T) {
	type role struct{ Role, Other string }
	wide, members := wideStruct(300)
	for _, c := range []struct {
		to           any
		before, rest string
	}{
		{new(role), `{"role":"user",`, `"Role":"admin"}`},
		{new(role), `{"Role":"user","Other":"x", `, `"\u0052OLE" :"admin"}`},
		{new([]role), `[{},{"role":"user",`, `"ROLE":"admin"}]`},
		{new(map[string]*role), `{"a":{"role":"user",`, `"ROLE":"admin"}}`},
		{new(format2.Scalars), `{"wide":1,`, `"WIDE":2}`},
		{new(format2.Account), `{"user_id":1,"other":{},`, `"USER_ID":2}`},
		{reflect.New(wide).Interface(), "{" + strings.Join(members, ",") + ",", `"f299":2}`},
		{new(map[int]string), `{"1":"user",`, `"01":"admin"}`},
		{new(map[lowerKey]string), `{"a\"b":"user", `, `"A\"B":"admin"}`},
	} {
		before := dump.Value(c.to)
		_, err := json.Parse([]byte(c.before+c.rest), c.to, json.RejectDuplicateKeys)
		if !errors.Is(err, json.ErrDuplicateKey) || !strings.HasSuffix(err.Error(), fmt.Sprint("offset ", len(c.before))) {
			t.Errorf("%.40s…%s: %v", c.before, c.rest, err)
		}
		if after := dump.Value(c.to); after != before && mem.Unsafe {
			t.Errorf("%s has changed the destination: %s", c.rest, dump.Contrast(before, after))
		}
	}

	// Overwriting a value that is not zero cannot be undone, so then the members before the second key stay stored.
	used := role{Other: "old"}
	if _, err := json.Parse([]byte(`{"Role":"user","Other":"x","ROLE":"admin"}`), &used, json.RejectDuplicateKeys); !errors.Is(err, json.ErrDuplicateKey) || used.Role == "admin" {
		t.Errorf("got %v, %v", used, err)
	}
	filled := map[int]string{1: "old"}
	if _, err := json.Parse([]byte(`{"1":"new"}`), &filled, json.RejectDuplicateKeys); err != nil || filled[1] != "new" {
		t.Errorf("an entry from before the call counts as a duplicate: %v, %v", filled, err)
	}
	if _, err := json.Parse([]byte(`{"1":"user","+1":"admin"}`), &filled, json.RejectDuplicateKeys); err == nil || filled[1] == "admin" {
		t.Errorf("got %v, %v", filled, err)
	}
}
