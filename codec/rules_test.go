package codec_test

import (
	"encoding"
	"errors"
	"math"
	"net/netip"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/codec/internal/fixture"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/query"
	"github.com/briskjson/briskjson/wire"
)

// This file crosses every rule with every position. In each, the rule acts and the output reads back equal, or the call fails.

// relay hands its value on from hand-written code.
type relay[T any] struct{ v T }

func (r relay[T]) MarshalWire(w *wire.Writer)     { w.Value(r.v) }
func (r *relay[T]) UnmarshalWire(in *wire.Reader) { in.Value(&r.v) }

type (
	namedList[T any]    []T
	namedPointer[T any] *T
	outer[T any]        struct {
		in[T]
		Other int
	}
	// Inner is exported, so that decoding can allocate it behind an embedded pointer.
	Inner[T any]         struct{ V T }
	behindPointer[T any] struct{ *Inner[T] }
	leftover[T any]      struct {
		Rest map[string]T `json:"-" briskjson:"unknown"`
	}
)

// positions returns values that hold v, by where it stands.
func positions[T any](v T) map[string]any {
	return map[string]any{
		"whole value": v, "pointer": &v, "two pointers": new(&v), "named pointer": in[namedPointer[T]]{&v},
		"field": in[T]{v}, "field behind two pointers": in[**T]{new(&v)},
		"promoted field": outer[T]{in: in[T]{v}}, "field of an embedded pointer": behindPointer[T]{&Inner[T]{v}},
		"slice": []T{v}, "named slice": namedList[T]{v}, "array": [1]T{v}, "map value": map[int]T{1: v},
		"optional": in[opt.Value[T]]{opt.Of(v)}, "unknown member": leftover[T]{map[string]T{"more": v}},
		"wire method": relay[T]{v}, "generated code": fixture.Holder[T]{V: v}, "slice in generated code": fixture.Holder[[]*T]{V: []*T{&v}},
	}
}

// withKeys is positions, and the position of a map's key.
func withKeys[T comparable](v T) map[string]any {
	all := positions(v)
	all["map key"], all["map key in generated code"] = map[T]bool{v: true}, fixture.Holder[map[T]bool]{V: map[T]bool{v: true}}
	return all
}

// A rule acts if the output has all that it shows, and nothing that it hides. The parts have spaces between.
type rule struct {
	options      []codec.Option
	shows, hides string
	// refusal is part of the error, where the rule cannot act.
	refusal string
}

func (r rule) check(t *testing.T, values ...map[string]any) {
	t.Helper()
	c := newCodec(t, r.options...)
	for _, all := range values {
		for position, v := range all {
			// An interface is the last position, which can only be written.
			for _, written := range []any{v, []any{v}} {
				text, err := c.Marshal(written)
				if r.refusal != "" {
					if err == nil || !strings.Contains(err.Error(), r.refusal) {
						t.Errorf("%s, %T: wrote %s, %v; want an error with %q", position, v, text, err, r.refusal)
					}
				} else if err != nil || !r.acts(string(text)) {
					t.Errorf("%s, %T: wrote %s, %v; want %s, and not %s", position, v, text, err, r.shows, r.hides)
				}
			}
			if text, err := c.Marshal(v); err == nil {
				back := reflect.New(reflect.TypeOf(v))
				if err := c.Unmarshal(text, back.Interface()); err != nil || dump.Value(back.Elem().Interface()) != dump.Value(v) {
					t.Errorf("%s: %s was read as %s, %v", position, text, dump.Value(back.Elem().Interface()), err)
				}
			}
		}
	}
}

func (r rule) acts(text string) bool {
	for part := range strings.FieldsSeq(r.shows) {
		if !strings.Contains(text, part) {
			return false
		}
	}
	for part := range strings.FieldsSeq(r.hides) {
		if strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func options(all ...codec.Option) []codec.Option { return all }

// Credentials has a function in these tests.
type Credentials struct{ Password string }

// Sealed is Credentials with methods that embedding promotes.
type Sealed Credentials

func (s Sealed) MarshalText() ([]byte, error) { return []byte(s.Password), nil }

func (s *Sealed) UnmarshalText(text []byte) error {
	s.Password = string(text)
	return nil
}

func masking[T any](secret T) codec.Option {
	return codec.For(func(w *wire.Writer, _ T) { w.Text("masked") }, func(r *wire.Reader, p *T) {
		if r.Text() == "masked" {
			*p = secret
		}
	})
}

func TestFunctionsActEverywhere(t *testing.T) {
	const email = fixture.Email("s3cret@example.com")
	plain, sealed := Credentials{"s3cret"}, Sealed{"s3cret"}
	type (
		contact fixture.Contact
		wrapper struct{ Sealed }
		named   struct {
			Credentials `json:"login"`
		}
	)
	r := rule{options: options(masking(email), masking(plain), masking(sealed)), shows: "masked", hides: "s3cret"}
	generated := fixture.Contact{Plain: email, Quoted: email, Far: new(new(email)), Keys: map[fixture.Email]int{email: 1}}
	r.check(t, withKeys(email), withKeys(plain), withKeys(sealed), positions(generated), positions(contact(generated)))
	r.check(t, withKeys(wrapper{sealed}), positions(struct{ *Sealed }{&sealed}), positions(named{plain}))

	type maybe struct{ opt.Value[fixture.Email] }
	r.check(t, positions(maybe{opt.Of(email)}))
	// What an interface holds can only be written.
	c := newCodec(t, r.options...)
	writes(t, c, in[encoding.TextMarshaler]{&sealed}, `{"V":"masked"}`)
	writes(t, c, struct{ encoding.TextMarshaler }{sealed}, `"masked"`)
	writes(t, c, map[encoding.TextMarshaler]int{sealed: 1, netip.IPv6Loopback(): 2}, `{"::1":2,"masked":1}`)
	writes(t, c, map[**fixture.Email]int{new(new(email)): 1}, `{"masked":1}`)

	type flattened struct{ Credentials }
	r.refusal = "give the field a name"
	r.check(t, positions(flattened{plain}), positions(struct{ *Credentials }{&plain}), positions(struct{ flattened }{flattened{plain}}))
	r.check(t, positions(ownMethods{sealed}), positions(struct{ ownMethods }{ownMethods{sealed}}))
	r.check(t, positions(struct {
		Sealed
		Host string
	}{sealed, "db"}))

	r.refusal = `both written as "masked"`
	r.check(t, positions(map[fixture.Email]int{"a": 1, "b": 2}))

	// A number gets quotes as a key, and nothing else can be one.
	doubling := codec.For(func(w *wire.Writer, l fixture.Level) { w.Int(2 * int64(l)) }, func(r *wire.Reader, l *fixture.Level) { *l = fixture.Level(r.Int() / 2) })
	rule{options: options(doubling), shows: "42", hides: "21"}.check(t, withKeys(fixture.Level(21)))
	for _, read := range []func(*wire.Reader) int64{
		func(r *wire.Reader) (n int64) { r.Value(&n); return n },
		func(r *wire.Reader) (n int64) { _ = json.Unmarshal(r.Raw(), &n); return n },
	} {
		numeric := codec.For(func(w *wire.Writer, l fixture.Level) { w.Value(int(l)) }, func(r *wire.Reader, l *fixture.Level) { *l = fixture.Level(read(r)) })
		rule{options: options(numeric), shows: "21"}.check(t, withKeys(fixture.Level(21)))
	}
	digits := codec.For(func(w *wire.Writer, l fixture.Level) { w.Text(strings.Repeat("1", int(l))) }, func(r *wire.Reader, l *fixture.Level) {
		if r.Kind() == wire.String {
			*l = fixture.Level(len(r.Text()))
		}
	})
	rule{options: options(digits), shows: `"111"`}.check(t, withKeys(fixture.Level(3)))
	fails(t, newCodec(t, doubling).Unmarshal([]byte(`{"x":1}`), new(map[fixture.Level]int)), "string", "int64")
	listing := codec.For(func(w *wire.Writer, e fixture.Email) { w.Value([]string{string(e)}) }, nil)
	rule{options: options(listing), refusal: "cannot be the key"}.check(t, positions(map[fixture.Email]int{"a": 1}))
	rule{options: options(listing), refusal: "keeps unknown members"}.check(t, positions(struct {
		Rest map[fixture.Email]int `json:"-" briskjson:"unknown"`
	}{}))
}

func TestDefaultFormatsActEverywhere(t *testing.T) {
	when := time.Unix(1800000000, 0).UTC()
	type (
		clock   fixture.Clock
		digest  fixture.Digest
		day     time.Time
		Wrapper struct{ time.Time }
	)
	generated := fixture.Clock{Plain: when, Maybe: opt.Of(&when), Keys: map[time.Time]int{when: 1}}
	for format, shows := range map[string]string{"unix": "1800000000", "02.01.2006 15:04": "15.01.2027"} {
		r := rule{options: options(codec.TimeFormat(format)), shows: shows, hides: "2027-"}
		r.check(t, withKeys(when), withKeys(day(when)), withKeys(Wrapper{when}), positions(struct{ Wrapper }{Wrapper{when}}))
		r.check(t, positions(generated), positions(clock(generated)))
		r.refusal = "give the field a name"
		r.check(t, positions(struct {
			time.Time
			Note string
		}{Time: when}))
	}
	rule{options: options(codec.TimeFormat("DateOnly")), refusal: "both written"}.check(t, positions(map[time.Time]int{when: 1, when.Add(time.Hour): 2}))

	for format, shows := range map[string]string{"sec": "1.5", "string": "1.5s"} {
		rule{options: options(codec.DurationFormat(format)), shows: shows, hides: "1500"}.check(t, withKeys(1500*time.Millisecond))
	}

	type blob []byte
	sum := []fixture.Octet{0xca, 0xfe}
	r := rule{options: options(codec.BytesFormat("hex")), shows: `"cafe"`}
	r.check(t, positions([]byte{0xca, 0xfe}), positions(blob{0xca, 0xfe}), positions(sum), positions(fixture.Digest{Sum: sum}), positions(digest{sum}))
}

func TestTagsActEverywhere(t *testing.T) {
	when := time.Unix(1800000000, 0).UTC()
	type (
		stamped fixture.Stamped
		patch   fixture.Patch
	)
	generated := fixture.Stamped{At: when, Sum: []fixture.Octet{0xca, 0xfe}}
	rule{shows: `"2027-01-15 08:00:00" "cafe"`}.check(t, positions(generated), positions(stamped(generated)))
	rule{shows: "1800000000"}.check(t, positions(struct {
		time.Time `json:"at" briskjson:"format:unix"`
	}{when}))
	rule{refusal: "give the field a name"}.check(t, positions(struct {
		time.Time `briskjson:"format:unix"`
		Note      string
	}{Time: when}), positions(struct {
		Credentials `briskjson:"format:unix"`
	}{}))

	quoted := fixture.Patch{Owner: opt.Of[int64](7), Group: new(opt.Of[int64](8))}
	rule{shows: `"7" "8"`}.check(t, positions(quoted), positions(patch(quoted)))
	reads(t, newCodec(t), `{"Owner":7,"Group":8}`, quoted)
}

func TestKeyRulesActEverywhere(t *testing.T) {
	type (
		user  fixture.User
		twins fixture.Twins
	)
	rule{options: options(codec.SnakeCase()), shows: "user_id", hides: "UserID"}.check(t, positions(fixture.User{UserID: 1}), positions(user{UserID: 1}))

	for _, keys := range [][]string{{"db"}, {"db", "json"}, {"yaml"}} {
		c := newCodec(t, codec.TagKey(keys...))
		secret := fixture.User{UserID: 1, Hash: "s3cret", Salt: "s3cret"}
		type login struct {
			Credentials `json:"-"`
		}
		for _, all := range []map[string]any{positions(secret), positions(user(secret)), positions(login{Credentials{"s3cret"}})} {
			for position, v := range all {
				if text, err := c.Marshal(v); err != nil || strings.Contains(string(text), "s3cret") {
					t.Errorf("%v, %s: wrote %s, %v", keys, position, text, err)
				}
			}
		}
		reads(t, c, `{"Hash":"x","Salt":"x"}`, user{})
	}
	writes(t, newCodec(t, codec.TagKey("yaml")), fixture.Keyed{Note: "s3cret"}, `{"id":0,"name":"","maxWait":0}`)

	r := rule{options: options(codec.SnakeCase()), refusal: `the key "user_id"`}
	r.check(t, positions(fixture.Twins{}), positions(twins{}), positions(struct {
		user
		Owner int `json:"user_id"`
	}{}))
	fails(t, newCodec(t, codec.SnakeCase()).Unmarshal([]byte("{}"), new(twins)), "UserId", "UserID")
	rule{options: options(codec.TagKey("db")), refusal: `the key "id"`}.check(t, positions(struct {
		A int `db:"id"`
		B int `db:"id"`
	}{}))

	type (
		A struct{ ID int }
		B struct{ ID int }
	)
	rule{options: options(codec.TagKey("db")), refusal: `the key "ID"`}.check(t, positions(struct {
		A `json:"a"`
		B `json:"b"`
	}{}), positions(struct {
		A
		ID int `json:"id"`
	}{}))

	// A field that hides another in encoding/json is meant to.
	writes(t, newCodec(t, codec.SnakeCase()), struct {
		user
		UserID *int `json:",omitempty"`
	}{}, `{}`)
}

func TestUnknownMembersNeverRepeatAKey(t *testing.T) {
	type (
		item    fixture.Item
		rawItem fixture.RawItem
	)
	r := rule{refusal: "belongs to a field"}
	for _, key := range []string{"Price", "PRICE"} {
		inMap, inText := fixture.Item{Rest: map[string]int{"a": 1, key: 1}}, fixture.RawItem{Rest: []byte(`{ "a": {}, "\u0050` + key[1:] + `": 1 }`)}
		r.check(t, positions(inMap), positions(item(inMap)), positions(inText), positions(rawItem(inText)))
		for _, v := range []any{inMap, inText} {
			_, err := json.Marshal(v)
			fails(t, err, r.refusal)
		}
	}
	type Extra struct {
		Rest json.RawMessage `json:"-" briskjson:"unknown"`
	}
	rule{refusal: "behind an embedded pointer"}.check(t, positions(struct{ *Extra }{}))
	rule{refusal: "keeps the unknown members already"}.check(t, positions(struct {
		Extra
		item
	}{}))
	rule{refusal: "a briskjson tag gives a format"}.check(t, positions(struct {
		Extra
		At time.Time `briskjson:"fromat:unix"`
	}{}))
	exact := rule{options: options(codec.ParseFlags(json.DontMatchCaseInsensitiveStructFields)), shows: "PRICE"}
	exact.check(t, positions(item{Rest: map[string]int{"PRICE": 1}}), positions(rawItem{Rest: []byte(`{"a":{"Price":1},"PRICE":1}`)}))
	fails(t, marshalError(newCodec(t, things), open{map[string]any{"kind": "bag"}}), r.refusal)
}

func TestRequiredKeysActEverywhere(t *testing.T) {
	type login fixture.Login
	c := newCodec(t)
	for _, all := range []map[string]any{positions(fixture.Login{User: "a"}), positions(login{"a"})} {
		for position, v := range all {
			text, _ := c.Marshal(v)
			for _, lacking := range []string{"{}", "null"} {
				input := []byte(strings.Replace(string(text), `{"user":"a"}`, lacking, 1))
				err := c.Unmarshal(input, reflect.New(reflect.TypeOf(v)).Interface())
				// Null is a value of its own for a pointer and for an opt.Value.
				takesNull := strings.Contains(position, "pointer") && position != "field of an embedded pointer" || position == "optional" || position == "slice in generated code"
				if lacking == "null" && takesNull {
					if err != nil {
						t.Errorf("%s: %s gave %v", position, input, err)
					}
				} else if e, ok := errors.AsType[*json.MissingKeyError](err); !ok || e.Offset != int64(strings.Index(string(input), lacking)) {
					t.Errorf("%s: %s gave %#v", position, input, err)
				}
			}
		}
	}
	fails(t, json.Unmarshal([]byte("null"), new(fixture.Login)), "required")
}

func TestKeyStylesActEverywhere(t *testing.T) {
	type (
		user  fixture.User
		twins fixture.Twins
	)
	calls := map[string]int{}
	shouting := codec.KeyStyle(func(field string) string {
		calls[field]++
		// A new type has package json build a function, which it could not do while the Codec builds one.
		_, _ = json.Marshal(reflect.New(reflect.ArrayOf(len(calls), reflect.TypeFor[word]())).Interface())
		return strings.ToUpper(field) + "!"
	})
	rule{options: options(shouting), shows: `"USERID!"`, hides: "UserID"}.check(t, positions(fixture.User{UserID: 1}), positions(user{UserID: 1}))
	if calls["UserID"] != 1 || calls["Hash"] != 0 {
		t.Errorf("the style was asked for %v", calls)
	}
	rule{options: options(shouting), refusal: `the key "USERID!"`}.check(t, positions(fixture.Twins{}), positions(twins{}))
	rule{options: options(codec.KeyStyle(func(string) string { return "" })), refusal: "is empty"}.check(t, positions(user{}))
	bothWays(t, newCodec(t, codec.KeyStyle(func(field string) string { return `é"` + field })), user{UserID: 1}, `{"é\"UserID":1}`)
	writes(t, newCodec(t, codec.KeyStyle(strings.ToUpper)), fixture.Keyed{}, `{"pk":0,"title":"","hash":"","MAXWAIT":0}`)
}

// edited decodes each position of v after replacing old in its JSON. It passes on the input, a pointer to the result, and the error.
func edited[T any](c *codec.Codec, v T, old, replacement string, check func(position, input string, got any, err error)) {
	for position, held := range positions(v) {
		text, _ := c.Marshal(held)
		input, got := strings.Replace(string(text), old, replacement, 1), reflect.New(reflect.TypeOf(held)).Interface()
		check(position, input, got, c.Unmarshal([]byte(input), got))
	}
}

func TestLenientInputActsEverywhere(t *testing.T) {
	c := newCodec(t, codec.TimeFormat("unix"), codec.ParseFlags(json.AllowComments|json.AllowTrailingCommas|json.AllowQuotedNumbers))
	same := func(position, input string, got any, err error) {
		if text, _ := c.Marshal(got); err != nil || !strings.Contains(string(text), "42") {
			t.Errorf("%s: %s was read as %s, %v", position, input, text, err)
		}
	}
	type quoted struct {
		N *int `json:",string"`
	}
	edited(c, 42, "42", `"42"`, same)
	edited(c, uint16(42), "42", ` "42"`, same)
	edited(c, float32(42), "42", `"4.2e1"`, same)
	edited(c, 42*time.Nanosecond, "42", `"42"`, same)
	edited(c, time.Unix(42, 0), "42", `"42"`, same)
	edited(c, fixture.User{UserID: 42}, "42", `"42"`, same)
	edited(c, quoted{new(42)}, `"42"`, `42`, same)
	edited(c, []int{42}, "42", "/* 1, */ 42, // ]\n", same)
	edited(c, in[json.RawMessage]{[]byte("[42]")}, "42", "42/**/,", same)
	edited(c, delegating{42}, "42", "42/**/,", same)
}

func TestNaNIsNullEverywhere(t *testing.T) {
	type quoted struct {
		F float64 `json:",string"`
	}
	c := newCodec(t, codec.AppendFlags(json.NaNAsNull))
	for _, all := range []map[string]any{positions(math.NaN()), positions(float32(math.Inf(1))), positions[any](math.Inf(-1)), positions(quoted{math.NaN()})} {
		for position, v := range all {
			if text, err := c.Marshal(v); err != nil || !strings.Contains(string(text), "null") || strings.Contains(string(text), `"null"`) {
				t.Errorf("%s, %T: wrote %s, %v", position, v, text, err)
			}
		}
	}
	if text, err := c.Marshal(map[float64]int{math.NaN(): 1}); err == nil {
		t.Errorf("wrote %s", text)
	}
}

func TestErrorsHaveTheirPointerEverywhere(t *testing.T) {
	c := newCodec(t, codec.AllErrors(), codec.ParseFlags(json.DisallowUnknownFields))
	check := func(position, input string, _ any, err error) {
		pointers := pointersOf(err)
		if len(pointers) != 2 || pointers[1] != strings.TrimSuffix(pointers[0], "typo")+"user" {
			t.Errorf("%s: %s gave %v", position, input, err)
		} else if value, err := query.Get([]byte(input), pointers[0]); err != nil || string(value.Raw()) != "17" {
			t.Errorf("%s: %s has no fault at %s", position, input, pointers[0])
		}
	}
	type login fixture.Login
	edited(c, fixture.Login{}, `"user":""`, `"typo":17`, check)
	edited(c, login{}, `"user":""`, `"typo":17`, check)
}

func TestEveryShapeOfUnionActsEverywhere(t *testing.T) {
	inner := &nest{}
	rule{options: options(byNumber), shows: `{"op":10,"Inner":null}`}.check(t, positions[thing](inner))
	rule{options: options(byBool), shows: `{"ok":false,"Inner":null}`}.check(t, positions[thing](inner))
	rule{options: options(adjacent), shows: `{"t":"nest","d":{"Inner":null}}`}.check(t, positions[thing](inner))
	rule{options: options(adjacent), shows: `{"t":"count","d":2}`}.check(t, positions[thing](count(2)))
	rule{options: options(external), shows: `{"nest":{"Inner":null}}`}.check(t, positions[thing](inner))
	rule{options: options(external), shows: `{"count":2}`}.check(t, positions[thing](count(2)))
	rule{options: options(untagged), shows: `{"Inner":["a",2]}`}.check(t, positions(nest{list{word("a"), count(2)}}))

	// The other rules reach into an envelope, and into generated code there.
	users := map[string]thing{"user": fixture.User{}, "secret": Credentials{}}
	for _, union := range options(codec.AdjacentUnion("t", "d", users), codec.ExternalUnion(users)) {
		rule{options: options(union, codec.SnakeCase()), shows: `"user" "user_id"`}.check(t, positions[thing](fixture.User{UserID: 1}))
		rule{options: options(union, masking(Credentials{"s3cret"})), shows: `"secret" "masked"`}.check(t, positions[thing](Credentials{"s3cret"}))
	}
}

func TestUnionsActEverywhere(t *testing.T) {
	r := rule{options: options(things), shows: `{"kind":"`}
	for _, v := range []thing{empty{}, &declared{Kind: "declared"}, bag{"kind": "bag"}, verbatim{[]byte(`{"kind":"verbatim"}`)}} {
		r.check(t, positions(v))
	}
	c := newCodec(t, things)
	for _, all := range []map[string]any{positions(empty{}), positions(bag{})} {
		for position, v := range all {
			text, _ := c.Marshal(v)
			input := regexp.MustCompile(`\{("kind":"\w+")?\}`).ReplaceAll(text, []byte(`{"kind":"single"}`))
			if err := c.Unmarshal(input, reflect.New(reflect.TypeOf(v)).Interface()); !errors.Is(err, codec.ErrUnknownTag) {
				t.Errorf("%s: %s gave %v", position, input, err)
			}
		}
	}
	// A refused object has not been written, so bad syntax after it must not zero what it names.
	filled := outer[declared]{in: in[declared]{declared{N: 7}}}
	if err := c.Unmarshal([]byte(`{"V":{"N":1,"kind":"single"},"Other":1,`), &filled); err == nil || filled.V.N != 7 {
		t.Errorf("got %+v, %v", filled, err)
	}

	p := &declared{Kind: "declared"}
	r.check(t, map[string]any{"whole value": *p, "pointer": p, "two pointers": &p, "named pointer": namedPointer[*declared](&p)})
	r.check(t, map[string]any{"two pointers": new(&empty{})})
}
