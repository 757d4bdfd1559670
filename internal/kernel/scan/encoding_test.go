package scan

import (
	"testing"
	"unicode/utf8"
)

func TestWholeCharacters(t *testing.T) {
	text := []byte("aé€😀😀€éa")
	for cut := range len(text) + 1 {
		want := cut
		for !utf8.Valid(text[:want]) {
			want--
		}
		if got := len(WholeCharacters(text[:cut])); got != want {
			t.Errorf("of %d bytes: got %d, want %d", cut, got, want)
		}
	}
	for _, invalid := range []string{"\x80", "a\xff", "\xe2a", "\x80\x80\x80\x80", "\xed\xa0"} {
		if got := WholeCharacters([]byte(invalid)); string(got) != invalid {
			t.Errorf("%q: got %q", invalid, got)
		}
	}
}
