package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// A Scanner that is driven by tokens must stay in step with one that is given their text.
func TestTokenMethodsAgreeWithScan(t *testing.T) {
	tokens := []string{"[", "]", "{", "}", ",", ":", `"s"`, "null"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var byToken Scanner
		text := ""
		for step := 0; step < 200 && !byToken.IsDone(); step++ {
			token, byText := tokens[r.IntN(len(tokens))], Scanner{MaxDepth: MaxDepth}
			_, status := byText.Scan([]byte(text+token), 0, false)
			switch c := token[0]; {
			case byToken.Expects(c) != (status != Invalid):
				t.Fatalf("after %s, Expects(%q) = %t", text, c, status == Invalid)
			case status == Invalid:
				continue
			case c == ',' || c == ':':
				byToken.PassSeparator()
			case IsOpener(c) || IsCloser(c):
				byToken.PassBracket(c)
			default:
				byToken.PassValue()
			}
			text += token
			if got, want := byToken.SyntheticPrefix(), byText.SyntheticPrefix(); string(got) != string(want) || byText.IsDone() != (status == Done) {
				t.Fatalf("after %s, the prefix is %s by tokens and %s by text, where IsDone is %t", text, got, want, byText.IsDone())
			}
		}
	}
}

func TestPassBracketRemembersDeepNesting(t *testing.T) {
	var s Scanner
	openers := strings.Repeat("[[{", 100)
	for i := range len(openers) {
		s.PassBracket(openers[i])
	}
	for i := len(openers) - 1; i >= 0; i-- {
		closer := openers[i] + 2
		if !s.Expects(closer) || s.Expects(closer^0x20) {
			t.Fatalf("at depth %d, %c is not the one closing bracket", s.Depth(), closer)
		}
		s.PassBracket(closer)
	}
}
