package decode

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// spaces are on both sides of the length that one look at the bitmap can skip.
var spaces = []string{"", " ", "\n\t", strings.Repeat(" ", scan.MaxRun), strings.Repeat(" ", 3*scan.MaxRun+1)}

func TestOpen(t *testing.T) {
	for _, space := range spaces {
		for _, c := range []struct {
			read, rest string
			want       opening
		}{
			{"_[_", "1]", nonEmpty}, {"_[_]", ",", empty}, {"_null", ",", null}, {`_{"a":[]}`, ",", mismatched},
		} {
			read := strings.ReplaceAll(c.read, "_", space)
			d := newDecoder(t, read+c.rest, 0)
			if i, found := d.open(0, '[', new([]int)); i != len(read) || found != c.want {
				t.Errorf("open(%q) = %d, %d", read+c.rest, i, found)
			}
			if entered := d.depthLeft < scan.MaxDepth; entered != (c.want == nonEmpty) {
				t.Errorf("open(%q) leaves depth %d", read+c.rest, d.depthLeft)
			}
		}
	}
}

func TestMore(t *testing.T) {
	for _, space := range spaces {
		for input, want := range map[string]struct {
			more  bool
			state state
		}{",1": {true, running}, "]": {false, running}, "}": {false, broken}, "1": {false, broken}, "": {false, broken}} {
			d := newDecoder(t, space+input, 0)
			i, more := d.more(0, ']')
			if more != want.more || d.state != want.state || i != min(len(space)+1, d.text.Len) {
				t.Errorf("more(%q) = %d, %t in state %d", space+input, i, more, d.state)
			}
		}
	}
}

func TestKeyBefore(t *testing.T) {
	for _, key := range []string{`""`, `"a"`, `"\""`, `"a\\"`, `"\\\":\""`} {
		input := `{"x":"y", ` + key + ` :`
		if got := newDecoder(t, input, 0).keyBefore(len(input)); got != len(`{"x":"y", `) {
			t.Errorf("keyBefore(%s) = %d", input, got)
		}
	}
}
