package limits

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/briskjson/briskjson/json"
)

// onOpenPipe sends text in pieces and leaves the pipe open. It fails if receive then waits for more.
func onOpenPipe(t *testing.T, text string, piece int, receive func(*json.Decoder) error) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		defer func() { _ = w.Close() }()
		go func() {
			for rest := text; rest != ""; rest = rest[min(piece, len(rest)):] {
				_, _ = io.WriteString(w, rest[:min(piece, len(rest))]) // The test may close the pipe first.
			}
		}()
		done := make(chan error, 1)
		go func() { done <- receive(json.NewDecoder(r)) }()
		synctest.Wait()
		select {
		case err := <-done:
			must(t, err)
		default:
			t.Errorf("still waiting after %.40q (%d bytes) came in pieces of %d", text, len(text), piece)
		}
	})
}

func TestDecodeReturnsOnOpenPipe(t *testing.T) {
	texts := []string{`{}`, `[]`, ` {"a":[1,"]}\"\\"]}`, "1\n", "-1.5e3 ", "true\n", "null\n", "\"s\"\n"}
	for _, size := range []int{64, 512, 4096, 32 << 10, 64 << 10} { // A value that just fills a buffer.
		texts = append(texts, `["`+strings.Repeat("x", size-4)+`"]`)
	}
	for _, text := range texts {
		for _, piece := range []int{1 + len(text)/100, len(text)} {
			onOpenPipe(t, text, piece, func(dec *json.Decoder) error { return dec.Decode(new(any)) })
			onOpenPipe(t, text+text, piece, func(dec *json.Decoder) error {
				return errors.Join(dec.Decode(new(json.RawMessage)), dec.Decode(new(any)))
			})
		}
	}
}

func TestTokensReturnOnOpenPipe(t *testing.T) {
	onOpenPipe(t, `[{"a":1},[`, 1, func(dec *json.Decoder) error {
		_, opening := dec.Token()
		element := dec.Decode(new(struct{ A int }))
		if !dec.More() {
			return errors.New("no more after a comma")
		}
		_, inner := dec.Token()
		return errors.Join(opening, element, inner)
	})
}

func TestSyntaxErrorReturnsOnOpenPipe(t *testing.T) {
	for _, text := range []string{`{"a":[1 2`, `[x`, `{1`, `[1,]`, `[tx`, "[\"\n", `[01`, `]`} {
		onOpenPipe(t, text, 1, func(dec *json.Decoder) error {
			if _, ok := errors.AsType[*json.SyntaxError](dec.Decode(new(any))); !ok {
				return errors.New("no SyntaxError for " + text)
			}
			return nil
		})
	}
}

// The toolchain tests count the statements. This test covers what they cannot
// see: allocation, and copying that would take hours if it were quadratic.
func TestOneByteReader(t *testing.T) {
	guardAgainstHang(t)
	size := 4 * mb
	if testing.Short() {
		size /= 16
	}
	for _, input := range [][]byte{repeated(`{"a":"`, `x\\`, `"}`, size), repeated(`{"a":[`, `{"b":1}, `, `1]}`, size)} {
		before := allocated()
		must(t, json.NewDecoder(iotest.OneByteReader(bytes.NewReader(input))).Decode(new(struct{})))
		if total := allocated() - before; total > 8*int64(size) {
			t.Errorf("%d KB of input allocated %d KB", size>>10, total>>10)
		}
	}
}

func TestLongStreamNeedsLittleMemory(t *testing.T) {
	dec := json.NewDecoder(bytes.NewReader(repeated("[", entryText+",", "{}]", 8*mb)))
	before := heapWithoutPools()
	_, err := dec.Token()
	must(t, err)
	for dec.More() {
		must(t, dec.Decode(new(entry)))
	}
	if held := liveHeap() - before; held > mb {
		t.Errorf("the Decoder holds %d KB", held>>10)
	}
	_, err = dec.Token()
	must(t, err)
}

var errBroken = errors.New("broken")

func TestReadErrorsComeThrough(t *testing.T) {
	const text = ` {"a": [1.5, "x\u00e9", true]}`
	for at := range len(text) {
		broken := func() *json.Decoder {
			return json.NewDecoder(io.MultiReader(strings.NewReader(text[:at]), iotest.ErrReader(errBroken)))
		}
		wantBroken(t, "Decode after "+text[:at], broken().Decode(new(any)))
		var err error
		for dec, calls := broken(), 0; err == nil && calls < len(text); calls++ {
			_, err = dec.Token()
		}
		wantBroken(t, "Token after "+text[:at], err)
	}
}

type brokenWriter struct{ writes int }

func (w *brokenWriter) Write([]byte) (int, error) {
	w.writes++
	return 0, errBroken
}

func TestWriteErrorsComeThroughAndStick(t *testing.T) {
	for _, indent := range []string{"", " "} {
		var w brokenWriter
		enc := json.NewEncoder(&w)
		enc.SetIndent("", indent)
		wantBroken(t, "Encode", enc.Encode([]int{1}))
		wantBroken(t, "the next Encode", enc.Encode(2))
		if w.writes != 1 {
			t.Errorf("%d writes, want 1", w.writes)
		}
	}
}

func wantBroken(t *testing.T, call string, err error) {
	t.Helper()
	if err != errBroken { //nolint:errorlint // Wrapping would be a change.
		t.Errorf("%s: got %#v, want the very error of the stream", call, err)
	}
}
