package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestGrowKeepsTheOutputAndTheSlack(t *testing.T) {
	r, e := rand.New(rand.NewPCG(5, 6)), newEncoder()
	var want []byte
	for i := 0; i < 8*maxOwnBuffer; {
		text := strings.Repeat(string(rune('a'+r.IntN(26))), r.IntN(3000))
		i, want = e.Put(i, text), append(want, text...)
		if len(e.storage)-i < slack || !bytes.Equal(e.storage[:i], want) {
			t.Fatalf("after %d bytes the buffer has %d, or other content", i, len(e.storage))
		}
	}
	e.returnBuffer()
	if len(e.storage) > maxOwnBuffer {
		t.Errorf("the Encoder keeps %d bytes as its own", len(e.storage))
	}
}

func TestLongValuesAreWrittenInPieces(t *testing.T) {
	for _, n := range []int{minPieceLen - 1, minPieceLen + 1, 3*minPieceLen + 1, 50_000} {
		checkMarshal(t, strings.Repeat("\x00", n), strings.Repeat("é€\u2028", n), bytes.Repeat([]byte{0xfb}, n))
	}
}

// recorder keeps what it is given, and fails once it has been called failAfter times, unless that is 0.
type recorder struct {
	bytes.Buffer
	calls, longest, failAfter int
}

func (r *recorder) Write(p []byte) (int, error) {
	r.calls, r.longest = r.calls+1, max(r.longest, len(p))
	if r.failAfter > 0 && r.calls > r.failAfter {
		return 0, io.ErrClosedPipe
	}
	return r.Buffer.Write(p)
}

func TestStreamSendsBoundedPieces(t *testing.T) {
	long := strings.Repeat("a", 10*streamChunk)
	for _, v := range []any{sliceOf(1000, sampleOrder), long, json.Number("1" + strings.Repeat("0", len(long)))} {
		var w recorder
		want, _ := json.Marshal(v)
		if err := Stream(&w, v, Standard); err != nil || !bytes.Equal(w.Bytes(), want) || w.longest > 2*streamChunk {
			t.Errorf("%T: %d of %d bytes, up to %d at once, with error %v", v, w.Len(), len(want), w.longest, err)
		}
		w = recorder{failAfter: 2}
		if err := Stream(&w, v, Standard); !errors.Is(err, io.ErrClosedPipe) || w.calls != 3 {
			t.Errorf("%T: %d writes, with error %v", v, w.calls, err)
		}
	}
}

func TestStreamEncoderKeepsOnlyTheWritersError(t *testing.T) {
	w := recorder{failAfter: 1}
	s := StreamEncoder{Writer: &w}
	if s.Encode(failing{}) == nil || s.Encode(1) != nil || w.String() != "1\n" {
		t.Errorf("after a value that cannot be encoded, the output is %q", &w)
	}
	if s.Encode(2) == nil || s.Encode(3) == nil || w.calls != 2 {
		t.Errorf("the writer was called %d times", w.calls)
	}
}
