package scan

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

var rounds = flag.Int("rounds", 4, "random texts for each length and alignment")

var stringPieces = []string{
	"a", "bc", "plain text ", "0123456789abcdef", " ", "\t", "\n", "\r", "\x00", "\x1f", "\x7f", `"`, `\`, "<", ">", "&",
	"é", "ࠀ", "€", "\u2027", "\u2028", "\u2029", "\u202a", "\ud7ff", "\ufffd", "😀", "\U0010ffff",
}

var brokenPieces = []string{
	"\x80", "\xbf", "\xc0\x80", "\xc1\xbf", "\xc3", "\xe0\x9f\xbf", "\xe2", "\xe2\x80", "\xed\xa0\x80",
	"\xf0\x8f\xbf\xbf", "\xf0\x9f\x98", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80", "\xff",
}

// randomText returns n bytes that are plain, or valid UTF-8, or have one flaw.
func randomText(r *rand.Rand, n int) []byte {
	pieces := stringPieces[:[]int{4, 16, len(stringPieces), len(stringPieces)}[r.IntN(4)]]
	if r.IntN(4) == 0 { // as in JSON within a string, with another piece now and then
		pieces = append(slices.Repeat([]string{"a", "bc", "plain text ", `"`, `"`, `\`, "\n", "\r", "\t"}, 1+r.IntN(9)), stringPieces[r.IntN(len(stringPieces))])
	}
	var b []byte
	for sparse := r.IntN(3) == 0; len(b) < n; {
		choices := len(pieces)
		if sparse && r.IntN(12) > 0 { // as in running text, whole blocks are then plain
			choices = 4
		}
		if piece := pieces[r.IntN(choices)]; len(b)+len(piece) <= n {
			b = append(b, piece...)
		}
	}
	if n > 0 && r.IntN(3) == 0 {
		copy(b[max(0, n-1-r.IntN(n)*r.IntN(2)):], brokenPieces[r.IntN(len(brokenPieces))])
	}
	return b
}

// everyPlacement calls check with texts of every short length at every alignment,
// the first ending at an unreadable page, and with one that starts at such a page.
func everyPlacement(t *testing.T, text func(*rand.Rand, int) []byte, check func([]byte)) {
	r := rand.New(rand.NewPCG(1, 2))
	page, tries := guardedPage(t), *rounds
	if testing.Short() {
		tries = 1
	}
	for n := range 260 {
		for gap := range 65 {
			start := len(page) - gap - n
			if gap == 64 {
				start = 0
			}
			for range tries {
				placed := page[start : start+n : start+n]
				copy(placed, text(r, n))
				check(placed)
			}
		}
	}
}

func TestIndexMatchesItsTwin(t *testing.T) {
	var got, want Text
	got.grow(300)
	want.grow(300)
	everyPlacement(t, randomText, func(src []byte) {
		size := len(src)&^63 + 64
		if index(&got, 0, src) != indexWords(&want, 0, src) || !bytes.Equal(got.Bytes.Slice(0, size), want.Bytes.Slice(0, size)) {
			t.Fatalf("copy or encoding differs for %q", src)
		}
		for i, c := range want.Bytes.Slice(0, size) {
			for _, text := range []*Text{&got, &want} {
				if text.NonSpace.Bits(i)&1 == 0 != IsSpace(c) || text.StringSpecial.Bits(i)&1 == 1 != (c < ' ' || c == '"' || c == '\\') {
					t.Fatalf("wrong bit for byte %d of %q", i, src)
				}
			}
		}
	})
}

// sameText reports whether a and b agree on their first n bytes.
func sameText(a, b *Text, n int) bool {
	for i := range n {
		if a.Bytes.At(i) != b.Bytes.At(i) || (a.StringSpecial.Bits(i)^b.StringSpecial.Bits(i)|a.NonSpace.Bits(i)^b.NonSpace.Bits(i))&1 != 0 {
			return false
		}
	}
	return true
}

func TestIndexInPieces(t *testing.T) {
	var got, want Text
	got.grow(300)
	want.grow(300)
	everyPlacement(t, randomText, func(src []byte) {
		if got.indexInPieces(src, 64) != indexWords(&want, 0, src) || !sameText(&got, &want, len(src)+1) {
			t.Fatalf("pieces change the result for %q", src)
		}
	})
}

func TestEscapeMatchesItsTwin(t *testing.T) {
	page := guardedPage(t)
	everyPlacement(t, randomText, func(src []byte) {
		for _, set := range []*EscapeSet{PlainEscapes, HTMLEscapes} {
			var want bytes.Buffer
			oracle := json.NewEncoder(&want)
			oracle.SetEscapeHTML(set == HTMLEscapes)
			if err := oracle.Encode(string(src)); err != nil {
				t.Fatal(err)
			}
			out := page[len(page)-MaxEscapedLen(len(src)):]
			for _, escape := range []func(mem.Bytes, int, string, *EscapeSet) int{Escape, escapeWords} {
				if got := out[1:escape(mem.View(out), 1, mem.String(src), set)]; `"`+string(got)+"\"\n" != want.String() {
					t.Fatalf("%q became %s, want %s", src, got, &want)
				}
			}
		}
	})
}

// The escape sets of json/v2 have no oracle in every toolchain, so the Go twin is that.
func TestOtherEscapeSetsMatchTheirTwin(t *testing.T) {
	page, want := guardedPage(t), make([]byte, MaxEscapedLen(300))
	all := []*EscapeSet{NewEscapeSet(false, false, true), NewEscapeSet(true, false, false), NewEscapeSet(true, true, true)}
	everyPlacement(t, randomText, func(src []byte) {
		set, out := all[len(src)%len(all)], page[len(page)-MaxEscapedLen(len(src)):]
		end, wantEnd := Escape(mem.View(out), 1, mem.String(src), set), escapeWords(mem.View(want), 1, mem.String(src), set)
		if end != wantEnd || (end < 0) != (set.strict && !utf8.Valid(src)) || end > 0 && !bytes.Equal(out[1:end], want[1:end]) {
			t.Fatalf("%q became %s, want %s", src, out[:max(end, 0)], want[:max(wantEnd, 0)])
		}
	})
}

var scalars = []string{
	"0", "-0", "7", "-12", "0.5", "-0.25", "10.01", "1e5", "0E-07", "2.5e+10", "123456789012345678901234567890",
	"true", "false", "null", `""`, `"k"`, `"\\"`, `"\\\"\\"`, `"\u00e9\n\/"`, `"[{,:}] é"`, `"` + strings.Repeat("long ", 28) + `"`,
}

func appendValue(b []byte, r *rand.Rand, depth int) []byte {
	space := func() { b = append(b, []string{"", "", "", " ", "\r\n\t  "}[r.IntN(5)]...) }
	if depth > 0 && r.IntN(7-min(depth, 6)) < 3 {
		return append(b, scalars[r.IntN(len(scalars))]...)
	}
	open := "[{"[r.IntN(2)]
	b = append(b, open)
	for i := range r.IntN(4) {
		if i > 0 {
			b = append(b, ',')
		}
		if space(); open == '{' {
			b = append(b, scalars[len(scalars)-2-r.IntN(6)]...)
			space()
			b = append(b, ':')
		}
		space()
		b = appendValue(b, r, depth+1)
		space()
	}
	return append(b, open+2)
}

// randomDocument returns n bytes that start with a bracket; about half are damaged.
func randomDocument(r *rand.Rand, n int) []byte {
	b := appendValue(nil, r, 0)
	if len(b)+2 <= n {
		b = append(append([]byte("["+strings.Repeat(" ", r.IntN(n-len(b)-1))), b...), ']')
	}
	for r.IntN(2) == 0 {
		at, c := 1+r.IntN(len(b)-1), "[]{},:\"\\ 0019.-+eEtuf\x00\n\xff"[r.IntN(24)]
		if r.IntN(2) == 0 {
			b = append(b[:at+1], b[at:]...)
		}
		b[at] = c
	}
	return append(b, randomText(r, n)...)[:n]
}

func TestSkipMatchesItsTwin(t *testing.T) {
	valid := 0
	everyPlacement(t, randomDocument, func(src []byte) {
		if len(src) < 16 {
			return
		}
		var raw json.RawMessage
		oracle, want := json.NewDecoder(bytes.NewReader(src)), 0
		if oracle.Decode(&raw) == nil {
			want = len(raw)
			valid++
		}
		s := Scanner{MaxDepth: MaxDepth}
		if end, status := s.scan(src, 0, true, false); status == Done != (want > 0) || status == Done && end != want {
			t.Fatalf("Scan(%q) = %d, %d; want %d", src, end, status, want)
		}
		// The vector routine declines an exponent of over eight digits.
		if Vectorised && want > 0 && !longExponent.Match(src) {
			if got, open, _ := skipVector(src, 1); got != want || open != 1 {
				t.Fatalf("skipVector(%q) = %d, %b; want %d", src, got, open, want)
			}
		}
		if got := Skip(src, 0, MaxDepth); got != want {
			t.Fatalf("Skip(%q) = %d, want %d", src, got, want)
		}
	})
	if valid < 2500 {
		t.Errorf("only %d documents were valid", valid)
	}
}

var longExponent = regexp.MustCompile(`[eE][-+]?\d{9}`)

func TestUnfinishedIsNeverWrong(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	unfinished, seen := 0, 0
	for range 50000 * *rounds {
		src := randomDocument(r, 400)[:64*(1+r.IntN(4))]
		if r.IntN(2) == 0 { // an error is easiest to miss at the very end
			src[len(src)-1-r.IntN(6)] = "[]{},:\"\\ 01.-+eEtu"[r.IntN(18)]
		}
		s := Scanner{MaxDepth: MaxDepth}
		if _, status := s.scan(src, 0, false, false); status == More {
			unfinished++
		} else if Unfinished(src, MaxDepth) {
			t.Fatalf("%q is taken for unfinished; the scanner says %d", src, status)
		}
		if Unfinished(src, MaxDepth) {
			seen++
		}
	}
	if Vectorised && seen < unfinished*3/4 {
		t.Errorf("only %d of %d unfinished texts were seen to be", seen, unfinished)
	}
}

func TestScanResumesAtAnyByte(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 * *rounds {
		src, step := randomDocument(r, 400), []int{1, 1 + r.IntN(150)}[r.IntN(2)]
		whole, pieces := Scanner{MaxDepth: MaxDepth}, Scanner{MaxDepth: MaxDepth}
		wantEnd, want := whole.scan(src, 0, false, false)
		end, status := 0, More
		for n := 0; n < len(src)+step && status == More; n += step {
			end, status = pieces.Scan(src[:min(n, len(src))], end, false)
		}
		if status != want || status == Done && end != wantEnd {
			t.Fatalf("%q in pieces: %d, %d; whole: %d, %d", src, end, status, wantEnd, want)
		}
	}
}

func TestDepth(t *testing.T) {
	for _, depth := range []int{1, 61, 62, 63, 64, 65, 128, 129, 500, MaxDepth, MaxDepth + 1} {
		open, shut := "", ""
		for i := range depth {
			open, shut = open+[]string{"[", "[", `{"":`}[i%3], "]]}"[i%3:i%3+1]+shut
		}
		for _, doc := range []string{open + "1" + shut, open + "1" + shut[:depth-1] + "}"} {
			if Valid([]byte(doc)) != json.Valid([]byte(doc)) {
				t.Errorf("wrong verdict at depth %d", depth)
			}
		}
	}
}

func TestLayoutMatchesItsTwin(t *testing.T) {
	var got, want Layout
	for _, text := range []func(*rand.Rand, int) []byte{randomText, randomDocument} {
		everyPlacement(t, text, func(src []byte) {
			if len(src) == 0 {
				return
			}
			// What is carried over from the last text tests the start inside a string.
			layOut(&got, src)
			layOutWords(&want, src)
			if got != want {
				t.Fatalf("layouts differ for %q:\n%x\n%x", src, got.blocks, want.blocks)
			}
		})
	}
}

func TestSeekMatchesItsTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	brackets := func(r *rand.Rand, n int) []byte {
		const alphabet = `[]{}[]{},,""\ab `
		b := make([]byte, n)
		for i := range b {
			b[i] = alphabet[r.IntN(len(alphabet))]
		}
		return b
	}
	for _, text := range []func(*rand.Rand, int) []byte{brackets, randomDocument} {
		everyPlacement(t, text, func(src []byte) {
			got := seeker{next: r.IntN(3), depth: r.IntN(3) * r.IntN(4), target: "\x00,\""[r.IntN(3)], first: 'a', second: `b"`[r.IntN(2)]}
			for want := got; got.next < len(src) && got.depth >= 0; {
				if a, b := seek(&got, src), seekByBlocks(&want, src); a != b || got.next != want.next || got.depth != want.depth {
					t.Fatalf("%q: got %x and %+v, want %x and %+v", src, a, got, b, want)
				}
			}
		})
	}
}

func randomBytes(r *rand.Rand, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(r.Uint32())
	}
	return b
}

func TestBase64EncodingMatchesItsTwin(t *testing.T) {
	page := guardedPage(t)
	everyPlacement(t, randomBytes, func(src []byte) {
		want := base64.StdEncoding.EncodeToString(src)
		got := page[len(page)-len(want):]
		if EncodeBase64(got, src); string(got) != want {
			t.Fatalf("%x became %s, want %s", src, got, want)
		}
	})
}

// randomBase64 returns n characters, now and then with padding or with any other byte among them.
func randomBase64(r *rand.Rand, n int) []byte {
	b := base64.StdEncoding.AppendEncode(nil, randomBytes(r, n))[:n]
	if n > 2 && r.IntN(2) == 0 {
		copy(b[n-1-r.IntN(2):], "==")
	}
	if n > 0 && r.IntN(3) == 0 {
		b[r.IntN(n)] = []byte{byte(r.Uint32()), '\n', '='}[r.IntN(3)]
	}
	return b
}

func checkBase64Decoding(t *testing.T, src, buf []byte) {
	t.Helper()
	clear(buf)
	want, wantErr := base64.StdEncoding.AppendDecode(make([]byte, 0, len(buf)), src)
	got, err := AppendBase64Decoded(buf[:0], src)
	if !bytes.Equal(got, want) || !errors.Is(err, wantErr) || cap(want) == len(buf) && !bytes.Equal(buf, want[:len(buf)]) {
		t.Fatalf("%.300q became %.200x, %v; want %.200x, %v", src, got, err, want, wantErr)
	}
}

func TestBase64DecodingMatchesItsTwin(t *testing.T) {
	page := guardedPage(t)
	everyPlacement(t, randomBase64, func(src []byte) {
		size := base64.RawStdEncoding.DecodedLen(len(bytes.TrimRight(src, "=")))
		checkBase64Decoding(t, src, page[len(page)-size:])
	})
}

func TestBase64InPieces(t *testing.T) {
	src := randomBytes(rand.New(rand.NewPCG(7, 8)), 2*MaxPiece+100)
	text := make([]byte, base64.StdEncoding.EncodedLen(len(src)))
	if EncodeBase64(text, src); string(text) != base64.StdEncoding.EncodeToString(src) {
		t.Fatal("wrong encoding")
	}
	checkBase64Decoding(t, text, nil)
	text[MaxPiece+70] = '!'
	checkBase64Decoding(t, text, nil)
}

func FuzzBase64(f *testing.F) {
	f.Add(randomBase64(rand.New(rand.NewPCG(1, 2)), 200))
	f.Fuzz(func(t *testing.T, src []byte) {
		text := make([]byte, base64.StdEncoding.EncodedLen(len(src)))
		if EncodeBase64(text, src); string(text) != base64.StdEncoding.EncodeToString(src) {
			t.Fatalf("%x became %s", src, text)
		}
		checkBase64Decoding(t, text, nil)
		checkBase64Decoding(t, src, make([]byte, len(src)))
	})
}

// Long texts go back and forth between the loops of the vector routine, which must not lose a flaw on the way.
func TestEscapeAcrossRunsOfEachKind(t *testing.T) {
	r, strict := rand.New(rand.NewPCG(3, 4)), NewEscapeSet(true, true, true)
	for range 1000 * *rounds {
		var src []byte
		for range 2 + r.IntN(4) {
			src = append(src, randomText(r, r.IntN(200))...)
		}
		got, want := make([]byte, MaxEscapedLen(len(src))), make([]byte, MaxEscapedLen(len(src)))
		for _, set := range []*EscapeSet{HTMLEscapes, strict} {
			end, wantEnd := Escape(mem.View(got), 1, mem.String(src), set), escapeWords(mem.View(want), 1, mem.String(src), set)
			if end != wantEnd || end > 0 && !bytes.Equal(got[1:end], want[1:end]) {
				t.Fatalf("%q became %s, want %s", src, got[:max(end, 0)], want[:max(wantEnd, 0)])
			}
		}
	}
}
