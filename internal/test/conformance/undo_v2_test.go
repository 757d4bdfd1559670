//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"encoding/json/jsontext"
	"strings"
	"sync"
	"testing"

	jsonv2 "github.com/briskjson/briskjson/json/v2"
)

// lengthHook takes the length of the text of its value.
type lengthHook int

func (h *lengthHook) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	*h = lengthHook(len(value))
	return err
}

// The race detector fails this test if a call reads the field that another goroutine writes.
func TestV2UnnamedFieldsAreNotRead(t *testing.T) {
	var v struct {
		Name  string
		Extra any
	}
	var wg sync.WaitGroup
	wg.Go(func() { v.Extra = 1 })
	must(t, jsonv2.UnmarshalRead(strings.NewReader(`{"Name":"a"}`), &v), jsonv2.UnmarshalDecode(jsontext.NewDecoder(strings.NewReader(`{"Name":"b"}`)), &v))
	if wg.Wait(); v.Name != "b" || v.Extra != 1 {
		t.Errorf("got %+v", v)
	}
}

func TestV2MethodInAnInterfaceLateInAStream(t *testing.T) {
	var hook lengthHook
	var v struct {
		Early []int
		Late  any
		Last  string
	}
	early := `{"Early":[` + strings.Repeat("1,", 500_000) + `1],"Late":[1, 2]`
	v.Late = &hook
	if err := jsonv2.UnmarshalRead(strings.NewReader(early+`,"Last":"z"}`), &v); err != nil || hook != 6 || v.Last != "z" || len(v.Early) != 500_001 {
		t.Errorf("got %d, %q, %v", hook, v.Last, err)
	}
	for _, rest := range []string{`,"Last":}`, `,"Late":1}`, `,"Last":1}`} {
		if err := jsonv2.UnmarshalRead(strings.NewReader(early+rest), &v); err == nil {
			t.Errorf("%s gave no error", rest)
		}
	}
}
