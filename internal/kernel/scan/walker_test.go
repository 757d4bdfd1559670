package scan

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomObject returns n bytes that mostly are an object, with keys that start alike at two depths.
func randomObject(r *rand.Rand, n int) []byte {
	b := []byte("{")
	for {
		member := []string{`"ab"`, `"ab"`, `"a"`, `"abc"`, `"\u0061b"`, `"a\u0062"`, `"b"`, `"\"ab"`}[r.IntN(8)] + ":" +
			[]string{`1`, `"ab"`, `{"ab":[{"ab":0}]}`, `["ab",{}]`, `"\\"`, `"\",\"ab\":"`, strings.Repeat(" ", r.IntN(70)) + "null"}[r.IntN(7)]
		if len(b)+len(member) >= n {
			break
		}
		b = append(append(b, member...), ',')
	}
	b = append(append(bytes.TrimSuffix(b, []byte(",")), '}'), strings.Repeat(" ", n)...)[:n]
	if n > 0 && r.IntN(4) == 0 {
		b[r.IntN(n)] = `[]{},:"\ `[r.IntN(9)]
	}
	return b
}

// finds lists the offsets that Find gives, down to the end of the object.
func finds(w *Walker) (offsets []int) {
	const key = "ab"
	at, found := w.Find(1, key)
	for ; found; at, found = w.Find(at, key) {
		offsets = append(offsets, at)
		if at = w.End(at); at == 0 {
			break
		}
	}
	return append(offsets, at)
}

// The twin of both vector routines is the walk from member to member, which a Walker takes once it has a list.
func TestFindingMatchesItsTwin(t *testing.T) {
	check := func(src []byte) {
		if len(src) == 0 || src[0] != '{' {
			return
		}
		got, valid := finds(&Walker{Text: src}), Valid(src)
		want := finds(&Walker{Text: src, ends: listValidEnds(src)})
		if valid && !slices.Equal(got, want) {
			t.Fatalf("%q: found %v, want %v", src, got, want)
		}
		at, ok := ValidMember(src, "ab")
		if ok && (!valid || at != append([]int{0}, want...)[len(want)-1]) || valid && !ok && findKeysVector(src, new(keyCandidates)) != 0 {
			t.Fatalf("%q: the last is at %d, %t; want that of %v", src, at, ok, want)
		}
	}
	everyPlacement(t, randomObject, check)
	r := rand.New(rand.NewPCG(1, 2))
	for n := range 300 {
		check(randomObject(r, 30*n))
		check(fmt.Appendf(nil, `{"ab":1,%s"b":2}`, strings.Repeat(`"another":"key with the same start",`, n)))
	}
}

func TestAdvanceMatchesItsTwin(t *testing.T) {
	everyPlacement(t, randomDocument, func(src []byte) {
		for n := 0; n < 5 && len(src) > 0 && src[0] == '['; n++ {
			vector, stepwise := Walker{Text: src}, Walker{Text: src, ends: listValidEnds(src)}
			got, found := vector.Advance(1, n)
			want, wanted := stepwise.Advance(1, n)
			if end := Skip(src, 0, MaxDepth); end != 0 && (got != want || found != wanted || vector.Leave(1) != end || stepwise.Leave(1) != end) {
				t.Fatalf("%q: element %d is at %d, %t; want %d, %t", src, n, got, found, want, wanted)
			}
		}
	})
}

func TestWalkingGoesOnAcrossPieces(t *testing.T) {
	src := []byte(`{"a":["` + strings.Repeat(`\"]`, MaxPiece) + `"],"ab":1}`)
	want := len(src) - len("1}")
	if at, ok := ValidMember(src, "ab"); ok && at != want || !slices.Equal(finds(&Walker{Text: src}), []int{want, len(src)}) {
		t.Errorf("got %d and %v, want %d", at, finds(&Walker{Text: src}), want)
	}
}

func TestSyntheticPrefixLeadsToTheSameState(t *testing.T) {
	deep := strings.Repeat(`[{"a":[`, 50)
	text := []byte(deep + `{}, {"k\n" : -1.5e+30, "":[true,"s",0 ]}` + strings.Repeat(`]}]`, 50))
	for _, text := range [][]byte{text, []byte(`"string"`), []byte(`12.5e10`)} {
		for cut := range text {
			whole, twin := Scanner{MaxDepth: MaxDepth}, Scanner{MaxDepth: MaxDepth}
			at, _ := whole.Scan(text[:cut], 0, false)
			prefix := whole.SyntheticPrefix()
			if twin.Scan(prefix, 0, false); twin.state != whole.state || twin.depth != whole.depth || !Valid(append(prefix, text[at:]...)) {
				t.Fatalf("%s became %s", text[:cut], prefix)
			}
		}
	}
}
