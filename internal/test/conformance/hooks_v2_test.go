//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
)

type declining struct {
	Price cents
	List  []int
}

func (declining) MarshalJSONTo(*jsontext.Encoder) error      { return errors.ErrUnsupported }
func (*declining) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

func TestDecliningHookLeavesTheValueToUs(t *testing.T) {
	var v declining
	// The input is long enough to be given up during the hook.
	_, err := json.Parse([]byte(`{"list":[1],`+strings.Repeat(" ", 9000)+`"Price":"abc"}`), &v, json.DontMatchCaseInsensitiveStructFields)
	must(t, err)
	if out, err := json.Append(nil, v, json.NilSliceAsEmpty); string(out) != `{"Price":"3c","List":[]}` {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestHooksSeeFlagsAsOptions(t *testing.T) {
	var v specimen.OptionsStream
	_, err := json.Parse([]byte("0"), &v, json.DisallowUnknownFields|json.DontMatchCaseInsensitiveStructFields)
	if v != "ftfttttt" {
		t.Errorf("decoding: got %s, %v", v, err)
	}
	if out, err := json.Append(nil, v, json.NilMapAsEmpty); string(out) != `"fftfftft"` {
		t.Errorf("encoding: got %s, %v", out, err)
	}
}

type (
	shielding struct{}
	exploding struct{}
)

func (exploding) MarshalJSONTo(*jsontext.Encoder) error      { panic("boom") }
func (*exploding) UnmarshalJSONFrom(*jsontext.Decoder) error { panic("boom") }

func (shielding) MarshalJSONTo(e *jsontext.Encoder) (err error) {
	defer func() {
		_ = recover()
		err = e.WriteToken(jsontext.Null)
	}()
	return jsonv2.MarshalEncode(e, exploding{})
}

func (*shielding) UnmarshalJSONFrom(d *jsontext.Decoder) (err error) {
	defer func() {
		_ = recover()
		err = d.SkipValue()
	}()
	return jsonv2.UnmarshalDecode(d, new(exploding))
}

func TestHooksMayRecover(t *testing.T) {
	for range 2 {
		var v []shielding
		must(t, json.Unmarshal([]byte("[1,2]"), &v))
		if out, err := json.Marshal(v); string(out) != "[null,null]" {
			t.Errorf("got %s, %v", out, err)
		}
	}
}

type keptValue []byte

func (k *keptValue) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	*k = keptValue(value)
	d.PeekKind()
	return err
}

func TestHooksMayKeepTheirBytes(t *testing.T) {
	var first, second []keptValue
	must(t, json.Read(strings.NewReader(`["a","b","c"]`), &first, 0, 0))
	must(t, json.Read(strings.NewReader(`["x","y","z"]`), &second, 0, 0))
	if fmt.Sprintf("%s", first) != `["a" "b" "c"]` {
		t.Errorf("got %s", first)
	}
}
