package buffer_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson/buffer"
)

func Example() {
	var b buffer.Buffer
	b.AppendString("id=")
	b.EnsureSpace(20)
	b.Buf = strconv.AppendInt(b.Buf, 42, 10)
	fmt.Println(string(b.BuildBytes()))
	// Output: id=42
}

func fill(r *rand.Rand, b *buffer.Buffer) (want []byte) {
	for range r.IntN(12) {
		s := strings.Repeat(string(rune('a'+r.IntN(26))), 1+r.IntN(1<<r.IntN(14)))
		switch r.IntN(5) {
		case 0:
			s = s[:1]
			b.AppendByte(s[0])
		case 1:
			b.AppendBytes([]byte(s))
		case 2:
			b.AppendString(s)
		case 3:
			b.EnsureSpace(len(s))
			b.Buf = b.Buf[:len(b.Buf)+copy(b.Buf[len(b.Buf):cap(b.Buf)], s)]
		default:
			b.Buf = append(b.Buf, s...)
		}
		want = append(want, s...)
	}
	return want
}

// Results are compared only at the end, when any that share pooled memory have been overwritten.
func TestResultsOutliveTheBuffer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var b buffer.Buffer
	var wants [][]byte
	var results []io.Reader
	for range 1000 {
		want := fill(r, &b)
		if b.Size() != len(want) {
			t.Fatalf("Size is %d, want %d", b.Size(), len(want))
		}
		var result io.Reader
		switch r.IntN(4) {
		case 0:
			result = bytes.NewReader(b.BuildBytes())
		case 1:
			result = bytes.NewReader(b.BuildBytes(make([]byte, 3, 2000)))
		case 2:
			result = b.ReadCloser()
		default:
			out := new(bytes.Buffer)
			if n, err := b.DumpTo(out); n != len(want) || err != nil {
				t.Fatalf("DumpTo gave %d, %v, want %d", n, err, len(want))
			}
			result = out
		}
		wants, results = append(wants, want), append(results, result)
	}
	for i, result := range results {
		if got, err := io.ReadAll(result); err != nil || !bytes.Equal(got, wants[i]) {
			t.Fatalf("result %d has changed (%v)", i, err)
		}
	}
}

func TestBuildBytesReusesTheSlice(t *testing.T) {
	var b buffer.Buffer
	b.AppendString("abc")
	spare := make([]byte, 3)
	if b.BuildBytes(spare); string(spare) != "abc" {
		t.Errorf("the spare slice holds %q", spare)
	}
}

func TestClosedReaderIsEmpty(t *testing.T) {
	var b buffer.Buffer
	b.AppendString("abc")
	r := b.ReadCloser()
	for range 2 {
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := io.ReadAll(r); len(got) != 0 || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
}
