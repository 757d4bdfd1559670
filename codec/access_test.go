package codec_test

import (
	std "encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/codec/internal/fixture"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
)

// account is left to the engine.
type account fixture.Account

var (
	stored = fixture.Account{ID: 7, Name: "a", Password: "s3cret", Created: time.Unix(0, 0).UTC(), Keys: []fixture.APIKey{{Label: "l", Secret: []byte{0x53}}}}
	sent   = `{"id":7,"name":"a","created":"1970-01-01","keys":[{"label":"l"}]}`
)

func TestWriteOnlyFieldsStayIn(t *testing.T) {
	c := newCodec(t)
	for name, marshal := range map[string]func(any) ([]byte, error){"Codec": c.Marshal, "json": json.Marshal, "encoding/json": std.Marshal} {
		all := []map[string]any{positions(stored)}
		if name == "Codec" {
			all = append(all, positions(account(stored)))
		}
		for _, values := range all {
			for position, v := range values {
				// Only a Codec knows wire methods and kept members on every type.
				isKnown := name == "Codec" || position != "wire method" && position != "unknown member"
				if text, err := marshal([]any{v}); err != nil || isKnown != strings.Contains(string(text), sent) && isKnown || strings.Contains(string(text), "s3cret") {
					t.Errorf("%s, %s: wrote %s, %v", name, position, text, err)
				}
			}
		}
	}
}

func TestReadOnlyFieldsAreNeverSet(t *testing.T) {
	const input = `{"id":1,"ID":"x","\u0069D":[{}],"created":5,"name":"b","password":"p","keys":[{"label":"l","secret":"ff"}]}`
	want := stored
	want.Name, want.Password, want.Keys = "b", "p", []fixture.APIKey{{Label: "l", Secret: []byte{0xff}}}
	strict := newCodec(t, codec.ParseFlags(json.DisallowUnknownFields))
	exact := newCodec(t, codec.ParseFlags(json.DisallowUnknownFields|json.DontMatchCaseInsensitiveStructFields))
	for name, unmarshal := range map[string]func([]byte, *fixture.Account) error{
		"generated":     func(b []byte, v *fixture.Account) error { return strict.Unmarshal(b, v) },
		"engine":        func(b []byte, v *fixture.Account) error { return strict.Unmarshal(b, (*account)(v)) },
		"exact keys":    func(b []byte, v *fixture.Account) error { return exact.Unmarshal(b, (*account)(v)) },
		"json":          func(b []byte, v *fixture.Account) error { return json.Unmarshal(b, v) },
		"encoding/json": func(b []byte, v *fixture.Account) error { return std.Unmarshal(b, v) },
	} {
		got := fixture.Account{ID: 7, Created: stored.Created}
		if err := unmarshal([]byte(input[:len(input)-1]), &got); err == nil || got.ID != 7 || got.Name != "" {
			t.Errorf("%s: bad syntax has left %+v, %v", name, got, err)
		}
		if err := unmarshal([]byte(input), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		if err := unmarshal([]byte(`{}`), &got); err != nil || got.ID != 7 {
			t.Errorf("%s: an empty object has left %+v, %v", name, got, err)
		}
	}
	for _, values := range []map[string]any{positions(stored), positions(account(stored))} {
		for position, v := range values {
			text, _ := strict.Marshal(v)
			back := reflect.New(reflect.TypeOf(v))
			err := strict.Unmarshal(text, back.Interface())
			if text, _ = strict.Marshal(back.Interface()); err != nil || !strings.Contains(string(text), `{"id":0,"name":"a","created":"0001-01-01"`) {
				t.Errorf("%s: read %s, %v", position, text, err)
			}
		}
	}
}

func TestAccessAndEmbedding(t *testing.T) {
	type (
		Meta   struct{ ID int }
		record struct {
			*Meta       `briskjson:"readonly"`
			Credentials `briskjson:"writeonly"`
			Rest        map[string]any `json:"-" briskjson:"unknown"`
		}
	)
	c := newCodec(t, codec.ParseFlags(json.DontMatchCaseInsensitiveStructFields))
	writes(t, c, record{Meta: &Meta{1}, Credentials: Credentials{"s3cret"}}, `{"ID":1}`)
	reads(t, c, `{"ID":1,"id":2,"Password":"p"}`, record{Credentials: Credentials{"p"}})

	fails(t, marshalError(c, record{Rest: map[string]any{"PASSWORD": "s3cret"}}), "belongs to a field")

	rule{refusal: "give the field a name"}.check(t, positions(struct {
		Sealed `briskjson:"writeonly"`
	}{Sealed{"s3cret"}}))
	rule{refusal: "embedded as readonly"}.check(t, positions(struct {
		open `briskjson:"readonly"`
	}{}))
	rule{refusal: "one of readonly and writeonly"}.check(t, positions(struct {
		N int `briskjson:"readonly,writeonly"`
	}{}))

	type twin struct{ Password string }
	rule{refusal: "another embedded field has its key"}.check(t, positions(struct {
		Credentials `briskjson:"writeonly"`
		twin
		Rest map[string]any `json:"-" briskjson:"unknown"`
	}{}))

	// The generator refuses such a struct in its own module, so these are made at run time.
	for _, holder := range []any{fixture.Holder[account]{}, fixture.Holder[opt.Value[account]]{}, fixture.Holder[struct{ opt.Value[account] }]{}} {
		outer := reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "Holder", Type: reflect.TypeOf(holder), Anonymous: true}, {Name: "More", Type: reflect.TypeFor[int]()},
		})).Interface()
		_, err := json.Marshal(outer)
		fails(t, err, "embedded in a struct without generated code")
		fails(t, json.Unmarshal([]byte("{}"), outer), "embedded in a struct without generated code")
	}
}

func TestALayoutCannotSwallowAnAccessTag(t *testing.T) {
	for _, tag := range []reflect.StructTag{"2006,writeonly,omitempty", "2006,writeOnly", "2006 readonly"} {
		v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "At", Type: reflect.TypeFor[time.Time](), Tag: `briskjson:"format:` + tag + `"`}}))
		fails(t, marshalError(newCodec(t), v.Interface()), "its format has the word")
	}
}

func TestAccessTagsMeanNothingToPackageJSON(t *testing.T) {
	got, err := json.Marshal(account(stored))
	if want, _ := std.Marshal(account(stored)); err != nil || string(got) != string(want) {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
