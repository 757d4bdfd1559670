package briskcode_test

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/briskcode"
	"github.com/briskjson/briskjson/json"
)

type fromLaterRelease struct{ N int }

func (*fromLaterRelease) BriskJSON(*fromLaterRelease) briskcode.Codec {
	return briskcode.Codec{File: &briskcode.File{Name: "later.go", Options: "-snake_case -not_yet"}}
}

func TestUnknownOptionIsAnError(t *testing.T) {
	_, marshaling := json.Marshal(fromLaterRelease{})
	for _, err := range []error{marshaling, json.Unmarshal([]byte("{}"), new(fromLaterRelease))} {
		if err == nil || !strings.Contains(err.Error(), "later.go needs a newer briskjson module: the option -not_yet") {
			t.Errorf("got %v", err)
		}
	}
}

// renamed has a function for a field that it no longer has.
type renamed struct{ NewName int }

func (*renamed) BriskJSON(*renamed) briskcode.Codec {
	return briskcode.Codec{
		File: &file, Outline: "old_name=OldName:Int:Int64",
		Encode: func(e *briskcode.Encoder, i int, _ *renamed) int { return e.Byte(e.Room(i), '0') },
	}
}

func TestStaleFunctionIsIgnored(t *testing.T) {
	if out, err := json.Marshal(renamed{1}); err != nil || string(out) != `{"new_name":1}` {
		t.Errorf("got %s, %v", out, err)
	}
}
