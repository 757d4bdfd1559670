//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import (
	"slices"
	"strings"
	"testing"
)

func TestSkipResumesAtAnyBlock(t *testing.T) {
	if !Vectorised {
		t.Skip("needs AVX2")
	}
	everyPlacement(t, randomDocument, func(src []byte) {
		if len(src) < 16 {
			return
		}
		wantEnd, wantOpen, _ := skipAVX2(src, 1, nil)
		for _, piece := range []uint64{0, 64} {
			if end, open, _ := skipInPieces(src, 1, piece); end != wantEnd || open != wantOpen {
				t.Fatalf("%q in pieces of %d: %d, %b; whole: %d, %b", src, piece, end, open, wantEnd, wantOpen)
			}
		}
	})
}

func TestFindKeysResumesAtAnyBlock(t *testing.T) {
	everyPlacement(t, randomObject, func(src []byte) {
		if len(src) == 0 || src[0] != '{' {
			return
		}
		got, want := keyCandidates{first: 'a'}, keyCandidates{first: 'a', short: 1}
		end := findKeysInPieces(src, &got, 0)
		if end != findKeysVector(src, &want) || !slices.Equal(got.blocks[:got.count], want.blocks[:want.count]) {
			t.Fatalf("%q: got %v, want %v", src, got, want)
		}
		if Vectorised && len(src) >= 16 && end != Skip(src, 0, MaxDepth) {
			t.Fatalf("%q ends at %d", src, end)
		}
	})
}

func TestSkipKeepsToItsBudget(t *testing.T) {
	if !Vectorised {
		t.Skip("needs AVX2")
	}
	for _, item := range []string{"1,", "[],", " "} {
		pause := [7]uint64{pauseBudget: 640}
		skipAVX2([]byte("["+strings.Repeat(item, 2000)+"0]"), 1, &pause)
		if next := pause[pauseNext]; next != 640+64 {
			t.Errorf("a run of %q: paused at %d", item, next)
		}
	}
}
