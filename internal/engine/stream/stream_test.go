package stream

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// describe prints a result with the offset of any syntax error.
func describe(v any, err error) string {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprint(e, " at ", e.Offset)
	}
	return fmt.Sprint(v, " ", err)
}

// Every state of the grammar is followed by every kind of token, for Token and for Decode.
func TestReplayGivesTheStandardErrorInEveryState(t *testing.T) {
	tokensIn := map[string]int{
		``: 0, `1 `: 1, `[`: 1, `[1`: 2, `[1,`: 2, `{`: 1, `{"k"`: 2, `{"k":`: 2, `{"k":1`: 3, `{"k":1,`: 3, `[{"k":[[]`: 6,
		strings.Repeat("[", scan.MaxDepth) + "1": scan.MaxDepth + 1,
	}
	for start, tokens := range tokensIn {
		for _, next := range []string{"", "[", "]", "{", "}", ",", ":", `"s"`, "2", "x"} {
			for _, withDecode := range []bool{false, true} {
				text := start + " " + next
				got, want := &Decoder{Reader: strings.NewReader(text)}, json.NewDecoder(strings.NewReader(text))
				for call := range tokens + 2 {
					var a, b string
					if withDecode && call >= tokens {
						a, b = describe(nil, got.Decode(new(any))), describe(nil, want.Decode(new(any)))
					} else {
						a, b = describe(got.Token()), describe(want.Token())
					}
					if a != b {
						t.Fatalf("call %d on …%s, with Decode %t: got %s, want %s", call, text[max(len(text)-20, 0):], withDecode, a, b)
					}
				}
			}
		}
	}
}

func TestFastTokenChangesNothingWhenItDeclines(t *testing.T) {
	for rest, isFast := range map[string]bool{
		`,"s"]`: true, ` , 12]`: true, `]`: true, `,{}]`: true, `,null]`: true,
		`,"\n"]`: false, `,"é"]`: false, `,12`: false, `,]`: false, `"s"]`: false, `}`: false, `:1]`: false, `,tru`: false,
	} {
		d := &Decoder{Reader: strings.NewReader("[true" + rest)}
		for range 2 {
			if _, err := d.Token(); err != nil {
				t.Fatal(err)
			}
		}
		before := fmt.Sprint(d.Offset(), d.grammar)
		if _, ok := d.fastToken(); ok != isFast || (before == fmt.Sprint(d.Offset(), d.grammar)) == ok {
			t.Errorf("at %s: ok is %t, and the state went from %s to %d %v", rest, ok, before, d.Offset(), d.grammar)
		}
	}
}

func TestFillReadsAsEncodingJSONDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range 200 {
		fmt.Fprintf(&text, "[%q]\n", strings.Repeat("x", r.IntN(1<<r.IntN(13))))
	}
	ours, theirs := strings.NewReader(text.String()), strings.NewReader(text.String())
	got, want := &Decoder{Reader: ours}, json.NewDecoder(theirs)
	for n := range 200 {
		if err := errors.Join(got.Decode(new(any)), want.Decode(new(any))); err != nil || ours.Len() != theirs.Len() {
			t.Fatalf("after value %d, %d bytes are left in the reader, want %d; error %v", n, ours.Len(), theirs.Len(), err)
		}
	}
}

func TestReleaseKeepsMemoryThatIsStillNeeded(t *testing.T) {
	for _, c := range []struct {
		text          string
		exposes, kept bool
	}{{"{}", false, false}, {"{}\r\n", false, false}, {"{} {}", false, true}, {"{}", true, true}} {
		d := &Decoder{Reader: strings.NewReader(c.text)}
		if c.exposes {
			d.Buffered()
		}
		if err := d.Decode(new(any)); err != nil || d.borrowed != nil != c.kept || string(d.Unread()) != c.text[2:] {
			t.Errorf("%+v: kept is %t, with %q unread and error %v", c, d.borrowed != nil, d.Unread(), err)
		}
	}
}

func TestMemoryOfAFailedReadIsNotPooled(t *testing.T) {
	d := &Decoder{Reader: iotest.ErrReader(os.ErrDeadlineExceeded)}
	if err := d.Decode(new(any)); err == nil || d.borrowed == nil {
		t.Errorf("kept is %t, with error %v", d.borrowed != nil, err)
	}
}

func TestGrowingDoesNotPoolMemoryThatIsStillNeeded(t *testing.T) {
	for _, b := range []buffer{{exposed: true}, {activeDecodes: 1}} {
		b.borrow(minCapacity)
		first, pool := b.borrowed, &buffers[b.class]
		b.borrow(2 * minCapacity)
		for pooled := pool.Get(); pooled != nil; pooled = pool.Get() {
			if pooled == first {
				t.Errorf("another Decoder could get the memory, with exposed %t and %d active", b.exposed, b.activeDecodes)
			}
		}
	}
}

func TestSkipDropsTextButNotOffsets(t *testing.T) {
	const size = 1 << 20
	space, long := strings.Repeat(" ", size), `"`+strings.Repeat("x", size)+`"`
	for n, text := range []string{space + "x", "[" + long + "x]", space + "[" + long + "," + space + "]", long + " 1"} {
		got, want := &Decoder{Reader: iotest.HalfReader(strings.NewReader(text))}, json.NewDecoder(strings.NewReader(text))
		if a, b := describe(nil, got.Skip()), describe(nil, want.Decode(new(any))); a != b || got.stdCap > size/2 {
			t.Errorf("text %d: got %s with a buffer of %d bytes, want %s", n, a, got.stdCap, b)
		}
	}
}

func TestMoveToKeepsTheOffset(t *testing.T) {
	w := Window{Buf: []byte("abcdef"), Pos: 2, ReadErr: io.EOF}
	for _, buf := range [][]byte{w.Buf, make([]byte, 8)} {
		w.MoveTo(buf)
		if string(w.Buf) != "cdef" || &w.Buf[0] != &buf[0] || w.Pos != 0 || w.Offset() != 2 {
			t.Errorf("got %q from %d, at offset %d", w.Buf, w.Pos, w.Offset())
		}
	}
}

func TestUnmarshalBufferedLeavesNoValueInTheBuffer(t *testing.T) {
	for _, flags := range []decode.Flags{0, decode.ZeroCopy} {
		var got struct {
			S string
			R json.RawMessage
		}
		buf := []byte(`{"S":"text","R":[1]}`)
		err := UnmarshalBuffered(decode.StandardEngine, buf, &got, flags, 0, nil)
		clear(buf)
		if err != nil || got.S != "text" || string(got.R) != "[1]" {
			t.Errorf("with flags %b: got %q, %v", flags, got, err)
		}
	}
}
