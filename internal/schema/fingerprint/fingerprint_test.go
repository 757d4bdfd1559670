package fingerprint_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

type (
	Base   struct{ Inner bool }
	Far    struct{ Behind int }
	sample struct {
		Base
		*Far
		Count   *uint8    `json:"count,omitempty"`
		When    time.Time `json:"when,omitzero"`
		Escaped string    `json:"<a>"`
		Needed  int       `json:"needed,required"`
	}
)

// Released files hold such texts.
const recorded = "Inner=Base.Inner:Bool:Bool _ count=Count::*Uint64:nil when=When:::IsZero =Escaped:String::? needed=Needed::Int64"

func TestFingerprint(t *testing.T) {
	p, typ := schema.Generated().With(schema.Options{}, false, 1), typeinfo.SchemaType(reflect.TypeFor[sample]())
	members := p.Members(typ)
	var whole, keysOnly []string
	for _, f := range members.Fields {
		m := fingerprint.Of(p, typ, f)
		whole, keysOnly = append(whole, m.String()), append(keysOnly, m.KeyOnly().String())
	}
	if got := strings.Join(whole, " "); got != recorded {
		t.Errorf("got %s", got)
	}
	changed := func(from, to string) string { return strings.Replace(recorded, from, to, 1) }
	for text, want := range map[string]struct{ decoding, encoding bool }{
		recorded: {true, true}, strings.Join(keysOnly, " "): {true, true}, "_ _ _ _ _ _": {true, true}, "_ _ _ _ _": {},
		changed("when=", "then="):             {},
		changed("=Count", "=Other"):           {},
		changed(" _ ", " Behind=Far.Behind "): {},
		changed(":IsZero", ""):                {decoding: true},
		changed("*Uint64", "*Int64"):          {decoding: true},
		changed("*Uint64", "Uint64"):          {decoding: true},
		changed("Needed:", "Needed:Int"):      {encoding: true},
		changed("Inner:Bool", "Inner:Int"):    {encoding: true},
	} {
		decoding, encoding := fingerprint.Check(text, schema.Decoding, p, typ, &members), fingerprint.Check(text, schema.Encoding, p, typ, &members)
		if (decoding != nil) != want.decoding || (encoding != nil) != want.encoding {
			t.Errorf("%q holds for decoding: %t, and for encoding: %t", text, decoding != nil, encoding != nil)
		}
	}
	for n, m := range fingerprint.Check(recorded, schema.Decoding, p, typ, &members) {
		if m.String() != whole[n] {
			t.Errorf("%s is read back as %s", whole[n], m)
		}
	}
}

func TestParameters(t *testing.T) {
	page := fingerprint.ParseParameters("Items=1 Next=2; elem=?; elem=0")
	if page.IsParameter || page.In("Other") != nil || page.In("Other").In(fingerprint.Elem) != nil {
		t.Error("a parameter is found where none stands")
	}
	if !page.In("Next").In(fingerprint.Elem).In("Items").In(fingerprint.Elem).IsParameter {
		t.Error("the items of the next page are no parameters")
	}
}
