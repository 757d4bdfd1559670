//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	jsonv2 "encoding/json/v2"
	"fmt"
	"testing"

	"github.com/briskjson/briskjson/json/v2"
)

// formatOption is the standard package's experimental option, which anyone can declare.
type formatOption struct{ json.Options }

func (formatOption) ExperimentalSupportFormatTag() bool { return true }

func TestFormatTag(t *testing.T) {
	v := struct {
		B []byte `json:",format:hex"`
	}{[]byte{0xab}}
	_, want := jsonv2.Marshal(v)
	if _, err := json.Marshal(v); err == nil || fmt.Sprint(err) != fmt.Sprint(want) {
		t.Errorf("without the option: got %v, want %v", err, want)
	}
	for _, option := range []json.Options{formatOption{}, json.JoinOptions(formatOption{})} {
		err := json.Unmarshal([]byte(`{"B":"cd"}`), &v, option)
		if out, _ := json.Marshal(v, option); err != nil || string(out) != `{"B":"cd"}` {
			t.Errorf("with a %T: got %s, %v", option, out, err)
		}
	}
}
