// Package fingerprint checks that a generated function still fits its struct.
//
// A generated function handles a struct's keys and plain scalars itself, and calls the engine for other
// values. Its fingerprint is a text that records what it assumes, with one word for each member, such as
// "id=ID:Int:Int64 name=Name:String:String:notext". The engine checks each word against the running
// program, and uses the function only if all hold. So stale code is slower, but never wrong.
package fingerprint

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// Member is what a generated function can do for one member without calling the engine.
type Member struct {
	// Field is the Go selector of the field, such as "Base.ID".
	Field string
	// Key is empty if the key needs escapes or is too long for the function to spell.
	Key string
	// Decode and Encode are the methods that handle the value, or are empty.
	Decode, Encode Primitive
	// Indirect says that the field is a pointer that is omitted if nil, and that Encode is for its target.
	Indirect bool
	// Omit is the test that leaves the member out. It is empty if there is none, and [Unknown] if only the engine can tell.
	Omit Test
}

// leftToEngine is a member of which the function assumes nothing.
var leftToEngine = Member{Omit: Unknown}

// Primitive names a method of briskcode.Decoder or briskcode.Encoder, such as "Int64".
type Primitive string

// Test is a condition that generated code can spell.
type Test string

// The tests.
const (
	Unknown   Test = "?"
	Nil       Test = "nil"
	Length    Test = "len"
	False     Test = "false"
	Zero      Test = "0"
	NoText    Test = "notext"
	IsZero    Test = "IsZero"
	IsDefined Test = "IsDefined"
)

// Of returns what a generated function can do itself for the member f of the struct t.
func Of(p *schema.Profile, t schema.Type, f schema.Field) Member {
	m := placeOf(t, f)
	if m == leftToEngine {
		return m
	}
	if m.Decode = decoderOf(p, f); m.Key != "" {
		m.Omit = testOf(f)
	}
	if m.Omit != Unknown {
		m.Encode, m.Indirect = encoderOf(p, f, m.Omit == Nil)
	}
	return m
}

// placeOf returns the member with only its field and its key, or [leftToEngine].
func placeOf(t schema.Type, f schema.Field) Member {
	m := leftToEngine
	if f.Type.Kind() == reflect.Invalid || f.Use.Has(schema.IgnoreMethods) {
		return m
	}
	for n, i := range f.Index {
		if t.Kind() == reflect.Pointer {
			return leftToEngine
		}
		d := t.Field(i)
		if t = d.Type; n == 0 {
			m.Field = d.Name
		} else {
			m.Field += "." + d.Name
		}
	}
	if IsPlain(f.Key, maxKey) && f.Key != "" && !strings.Contains(f.Key, " ") {
		m.Key = f.Key
	}
	return m
}

// maxKey is the longest key, with its quotes and colon, that briskcode's Key32 methods take.
const maxKey = 32

// IsPlain reports whether a key needs no escapes, and has at most the given length with its quotes and colon.
func IsPlain(key string, length int) bool {
	return len(key)+len(`"":`) <= length && (scan.IsPlain(key) || len(scan.AppendQuoted(nil, key, scan.HTMLEscapes)) == len(key)+2)
}

// plainKind returns the kind of t if it is a scalar to which no method or option applies, and otherwise
// reflect.Invalid.
func plainKind(p *schema.Profile, dir schema.Direction, t schema.Type, use schema.Use) reflect.Kind {
	// Having an address can only bring in more methods.
	if shape := p.Shape(dir, t, use|schema.Addressable); shape.Form != schema.Scalar || shape.Steps != 0 {
		return reflect.Invalid
	}
	return t.Kind()
}

func decoderOf(p *schema.Profile, f schema.Field) Primitive {
	if f.Required || f.Access.Has(schema.ReadOnly) || p.ResetFields {
		return ""
	}
	switch plainKind(p, schema.Decoding, f.Type, f.Use) {
	case reflect.Bool:
		return "Bool"
	case reflect.Int:
		return "Int"
	case reflect.Int32:
		return "Int32"
	case reflect.Int64:
		return "Int64"
	case reflect.Float64:
		return "Float64"
	case reflect.String:
		return "String"
	}
	return ""
}

func encoderOf(p *schema.Profile, f schema.Field, notNil bool) (primitive Primitive, indirect bool) {
	t, use := f.Type, f.Use
	if shape := p.Shape(schema.Encoding, t, use); notNil && shape.Form == schema.Pointer {
		t, use, indirect = t.Elem(), shape.Use, true
	}
	switch kind := plainKind(p, schema.Encoding, t, use); {
	case kind == reflect.Bool:
		return "Bool", indirect
	case kind == reflect.String:
		return "String", indirect
	case schema.IsInt(kind):
		return "Int64", indirect
	case schema.IsUint(kind):
		return "Uint64", indirect
	}
	return "", indirect
}

func testOf(f schema.Field) Test {
	// A method that needs an address is left to the engine, so the use does not matter.
	tests, kind := f.Omit.Tests(f.Type, 0), f.Type.Kind()
	onValue := f.Type.Methods().OnValue
	switch first := tests.First; {
	case tests.Second != schema.NoTest:
	case first == schema.NoTest:
		return ""
	case first == schema.IsNil:
		return Nil
	case first == schema.HasNoLength:
		return Length
	case first == schema.IsZeroScalar && kind == reflect.Bool:
		return False
	case first == schema.IsZeroScalar && kind == reflect.String:
		return NoText
	case first == schema.IsZeroScalar:
		return Zero
	case first == schema.CallIsZero && kind != reflect.Interface && onValue.Has(schema.IsZero):
		return IsZero
	case first == schema.CallIsDefined && onValue.Has(schema.IsDefined):
		return IsDefined
	}
	return Unknown
}

// String returns the member's word in a fingerprint. Generated files have recorded this text, so if its form changes,
// the functions of earlier releases are no longer used.
func (m Member) String() string {
	if m.Field == "" {
		return "_"
	}
	encode := string(m.Encode)
	if m.Indirect {
		encode = "*" + encode
	}
	return m.Key + "=" + strings.TrimRight(m.Field+":"+string(m.Decode)+":"+encode+":"+string(m.Omit), ":")
}

// Supports reports whether a struct with the given members can have generated functions at all.
func Supports(all *schema.Members) bool {
	return len(all.Fields) > 0 && all.Unknown == 0 && all.UnsupportedTag == nil && all.Err == nil
}

// parse is the inverse of [Member.String]. A key may hold any character, but what follows it has no equals sign.
func parse(word string) Member {
	at := strings.LastIndexByte(word, '=')
	if at < 0 {
		return leftToEngine
	}
	field, rest, _ := strings.Cut(word[at+1:], ":")
	decode, rest, _ := strings.Cut(rest, ":")
	encode, omit, _ := strings.Cut(rest, ":")
	encode, indirect := strings.CutPrefix(encode, "*")
	return Member{Field: field, Key: word[:at], Decode: Primitive(decode), Encode: Primitive(encode), Indirect: indirect, Omit: Test(omit)}
}

// Check returns the members of a recorded fingerprint, if all that the function of one direction assumes holds
// for the struct t. Otherwise it returns nil. What the function leaves to the engine needs no check.
func Check(fingerprint string, dir schema.Direction, p *schema.Profile, t schema.Type, all *schema.Members) []Member {
	if strings.Count(fingerprint, " ")+1 != len(all.Fields) || !Supports(all) {
		return nil
	}
	members := make([]Member, 0, len(all.Fields))
	for word := range strings.SplitSeq(fingerprint, " ") {
		m := parse(word)
		if word != leftToEngine.String() && !m.holds(dir, p, t, all.Fields[len(members)]) {
			return nil
		}
		members = append(members, m)
	}
	return members
}

func (m Member) holds(dir schema.Direction, p *schema.Profile, t schema.Type, f schema.Field) bool {
	switch place := placeOf(t, f); {
	case m.Field == "" || m.Field != place.Field || m.Key != place.Key:
		return false
	case dir == schema.Decoding:
		return m.Decode == "" || m.Decode == decoderOf(p, f)
	case m.Omit == Unknown:
		return true
	case m.Omit != testOf(f):
		return false
	case m.Encode == "" && !m.Indirect:
		return true
	}
	encode, indirect := encoderOf(p, f, m.Omit == Nil)
	return m.Encode == encode && m.Indirect == indirect
}

// KeyOnly returns m without what depends on the type of its field.
func (m Member) KeyOnly() Member {
	if m.Omit != "" {
		m.Omit = Unknown
	}
	return Member{Field: m.Field, Key: m.Key, Omit: m.Omit}
}
