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
	for text, want := range map[string]bool{
		recorded: true, strings.Join(keysOnly, " "): true, "_ _ _ _ _ _": true, "_ _ _ _ _": false,
		strings.Replace(recorded, "when=", "then=", 1):        false,
		strings.Replace(recorded, ":IsZero", "", 1):           false,
		strings.Replace(recorded, "Needed:", "Needed:Int", 1): false,
	} {
		if got := fingerprint.Matches(text, p, typ, &members); got != want {
			t.Errorf("%q matches: %t", text, got)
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
