package jsonpath

import (
	"regexp"
	"strings"
	"testing"
)

func TestTranslatePattern(t *testing.T) {
	for _, c := range []struct {
		pattern, want string
		size          int
	}{
		{"a|.", `\x{61}|[^\n\r]`, 3},
		{"^a$", `\A\x{61}\z`, 3},
		{`[-a-c\n-]`, `[\-\x{61}-\x{63}\x{a}\-]`, 1},
		{`\P{Lu}+`, `\P{Lu}+`, 2 + categorySize},
		{"(a){02,3}", `(\x{61}){2,3}`, 10},
	} {
		got, err := translatePattern([]byte(c.pattern), false)
		if got == nil {
			t.Errorf("%s: refused, with the error %v", c.pattern, err)
		} else if got.out.String() != c.want || got.size != c.size {
			t.Errorf("%s: got %s of size %d, want %s of size %d", c.pattern, got.out.String(), got.size, c.want, c.size)
		}
	}
}

func TestTranslatePatternTakesOnlyIRegexp(t *testing.T) {
	for _, pattern := range []string{`\d`, `\`, "(?i)a", "a*?", "*", "(a", "a)", "[]", "[a", "[b-a]", "a{2,1}", "a{,1}", `\p{Greek}`, `\p{Lx}`} {
		if got, err := translatePattern([]byte(pattern), false); got != nil || err != nil {
			t.Errorf("%s: got a translation, or the error %v", pattern, err)
		}
	}
	if _, err := translatePattern([]byte("(a{1000}){1000}"), false); err == nil {
		t.Error("a pattern with a million parts: no error")
	}
}

func TestMatcherAgreesWithPackageRegexp(t *testing.T) {
	d := documentPatterns{matcher: matcher{stepsLeft: baseSteps}}
	for _, pattern := range []string{"", "a", "a*b", "(a|ab)(c|bc)", "^a", "a$", "[^a]é?", "(a*)*", "a{2,3}", `\p{Ll}.`} {
		for _, whole := range []bool{false, true} {
			translated, _ := translatePattern([]byte(pattern), whole)
			oracle := regexp.MustCompile(translated.out.String())
			program, err := d.compile([]byte(pattern), whole)
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range []string{"", "a", "b", "ba", "aab", "abc", "aaaa", "bé", "a\n"} {
				if got := d.match(program, []byte(text)); got != oracle.MatchString(text) {
					t.Errorf("%s on %q with whole=%t: got %t", pattern, text, whole, got)
				}
			}
		}
	}
}

func TestMatcherStopsWhenItsStepsAreSpent(t *testing.T) {
	d := documentPatterns{matcher: matcher{stepsLeft: baseSteps}}
	program, err := d.compile([]byte("a*b"), false)
	if err != nil {
		t.Fatal(err)
	}
	d.stepsLeft = 100
	d.match(program, []byte(strings.Repeat("a", 1000)))
	// One round may overdraw, by at most a step for each instruction.
	if d.stepsLeft >= 0 || d.stepsLeft < -int64(len(program.Inst)) {
		t.Errorf("%d steps are left", d.stepsLeft)
	}
}
