package format2

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/briskcode"
	"github.com/briskjson/briskjson/internal/engine/encode"
)

// What files of format 2 rely on. These numbers can never be lowered, so they are not taken from the encoder.
const (
	membersPerRoom = 16
	longestKey     = `"a_key_of_twenty_nine_bytes_in":`
	// memberSize has a separator, a key, and as much as writing a number may reach, whatever its length.
	memberSize = len(",") + len(longestKey) + 48
)

// A probe is encoded by its own function, as if that were generated code.
type probe struct {
	Text   string
	encode func(e *briskcode.Encoder, i int, text func(int) int) int
}

var probeFile briskcode.File

func (*probe) BriskJSON(*probe) briskcode.Codec {
	members := make([]briskcode.Member, 1)
	return briskcode.Codec{
		File: &probeFile, Outline: "Text=Text", Members: members,
		Encode: func(e *briskcode.Encoder, i int, p *probe) int {
			return p.encode(e, i, func(i int) int { return members[0].Encode(e, i, briskcode.StructAt(p)) })
		},
	}
}

// TestRoom has to look at the buffer: in the default build a write past the end is not noticed, and damages other memory.
func TestRoom(t *testing.T) {
	calls := 0
	for length := range 3 * membersPerRoom * memberSize {
		p := probe{Text: strings.Repeat("a", length)}
		p.encode = func(e *briskcode.Encoder, i int, text func(int) int) int {
			for _, step := range []func(int) int{e.Room, text, func(i int) int { return e.String(i, p.Text) }} {
				i = step(i)
				if room := reflect.ValueOf(e).Elem().FieldByName("storage").Len() - i; room < membersPerRoom*memberSize {
					t.Fatalf("with a text of %d bytes, offset %d has only %d bytes of room", length, i, room)
				}
				for range membersPerRoom - 1 {
					i = e.Int64(e.Key32(i, ',', longestKey), math.MinInt64)
				}
				calls++
			}
			return i
		}
		// An encoder that is never released cannot come back with its buffer already grown.
		if _, err := encode.Run(encode.Get(), &p, encode.Standard); err != nil {
			t.Fatal(err)
		}
	}
	if calls == 0 {
		t.Error("the probe's function is not used")
	}
}
