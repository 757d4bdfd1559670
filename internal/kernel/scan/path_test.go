package scan

import (
	"strings"
	"testing"
)

func listOfUsers(n int) []byte {
	const user = `{"id":12345,"name":"Ada Lovelace","roles":["admin","editor"],"active":true}`
	return []byte(`{"users":[` + strings.Repeat(user+",", n-1) + user + `]}`)
}

// In each text, @ stands before the offset. Each step is its key or index, and the first byte of its value.
func TestPathTo(t *testing.T) {
	for text, want := range map[string]string{
		`@[1]`:                           "",
		`[@]`:                            "0=",
		`{@}`:                            "",
		`[1, [2, @[3]]]`:                 "1=[ 1=[",
		`[1,@ 2]`:                        "1=",
		`[1@,2]`:                         "0=1",
		`[[1],@]`:                        "1=",
		`{"a":{},@"b":1}`:                "b=",
		`{"a\u0062" @: 1}`:               "ab=",
		`{"k@ey":1}`:                     "key=",
		`{"a" : "x,[@{"}`:                `a="`,
		`{"a\"]":[{"b":1},{"c":12@3}]}`:  `a"]=[ 1={ c=1`,
		`{"a":1,@x`:                      "=",
		`{"a":[1]@`:                      "a=[",
		strings.Repeat(`[`, 9) + `0,@1]`: strings.Repeat("0=[ ", 8) + "1=1",
	} {
		for _, indent := range []int{0, 60, LayoutPiece - 3} {
			before, after, _ := strings.Cut(strings.Repeat(" ", indent)+text, "@")
			var got []string
			for _, step := range PathTo([]byte(before+after), len(before)) {
				got = append(got, step.String()+"="+(before + after)[step.Start:][:min(step.Start, 1)])
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s after %d spaces: got %q, want %q", text, indent, got, want)
			}
		}
	}
}

// However a text is cut, the prefix and the rest must give the pointer that the whole text gives.
func TestAdvanceKeepsThePath(t *testing.T) {
	text := []byte(`{"a,b" : [1, {"x":[]}, {"y":2, "z\"" : [3, 4, {"w":true}]}]}`)
	offset := strings.Index(string(text), "true")
	want := Pointer(PathTo(text, offset))
	for size := 1; size < offset; size++ {
		var stack PathStack
		start := 0
		for end := 0; end < offset; {
			end = min(end+size, offset)
			start += stack.Advance(text[start:end])
		}
		rest := append(stack.SyntheticPrefix(), text[start:]...)
		if got := stack.Restore(Pointer(PathTo(rest, len(rest)-len(text)+offset))); got != want || !Valid(rest) {
			t.Fatalf("in pieces of %d: %s has the pointer %s, want %s", size, rest, got, want)
		}
	}
}

func BenchmarkPathTo(b *testing.B) {
	for name, text := range map[string][]byte{"Tiny": []byte(`{"id":1,"active":true}`), "Short": listOfUsers(1), "Long": listOfUsers(100)} {
		b.Run(name, func(b *testing.B) {
			offset := strings.LastIndex(string(text), "true")
			for b.Loop() {
				PathTo(text, offset)
			}
		})
	}
}

func BenchmarkPathStackAdvance(b *testing.B) {
	var stack PathStack
	text := listOfUsers(100)
	for b.Loop() {
		stack.Reset()
		stack.Advance(text)
	}
}
