package jsonpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// maxRepeat is the greatest count that package regexp takes.
	maxRepeat = 1000
	// maxPatternSize keeps a compiled pattern to a few megabytes.
	maxPatternSize = 100_000
	// categorySize is what \p{…} adds to the size, since it stands for hundreds of ranges of characters.
	categorySize = 32
	// maxSequence is the most parts in a row before translate inserts an empty group. It is longer than most words, so
	// that package regexp can still merge the common starts in a list of words.
	maxSequence = 32
)

// A translator checks an I-Regexp (RFC 9485), measures it, and rewrites it in the syntax of package regexp. Its
// methods report whether what they have read is valid.
type translator struct {
	rest string
	out  strings.Builder

	// size counts the characters, classes and operators, with the repeats written out. That is about the number of
	// instructions that the pattern compiles to. Past maxPatternSize, repeats are ignored so that it cannot overflow.
	size       int
	categories int
}

// categories has the letter of each major class of Unicode, and those of its parts.
var categories = [...]string{"Llmotu", "Mcen", "Ndlo", "Pcdefios", "Zlps", "Sckmo", "Ccfno"}

func (t *translator) take(s, translation string) (found bool) {
	if t.rest, found = strings.CutPrefix(t.rest, s); found {
		t.out.WriteString(translation)
	}
	return found
}

// translate reads the whole pattern. It writes each group as a capturing one, and breaks up long sequences with an
// empty group. Otherwise package regexp would merge groups, and factor the common start out of alternatives one part
// at a time. Both take quadratic time.
func (t *translator) translate() bool {
	var open []int // the size at the start of each open group
	for ok, sequence := true, 0; t.rest != ""; sequence++ {
		if sequence == maxSequence {
			t.out.WriteString("()")
			sequence = 0
		}
		switch start := t.size; {
		case t.take("|", "|"):
			t.size, sequence = start+1, 0
		case t.take("(", "("):
			t.size, open = start+1, append(open, start)
		case t.take(")", ")"):
			if len(open) == 0 {
				return false
			}
			t.size++
			ok, open = t.quantifier(open[len(open)-1]), open[:len(open)-1]
		default:
			t.size++
			ok = t.atom() && t.quantifier(start)
		}
		if !ok {
			return false
		}
	}
	return len(open) == 0
}

// atom reads a character, a class or an anchor. ^ and $ stay anchors, as in the mapping to RE2 in RFC 9485.
func (t *translator) atom() bool {
	if t.take("[", "[") {
		return t.class()
	}
	if t.take(".", `[^\n\r]`) || t.take("^", `\A`) || t.take("$", `\z`) || t.category() {
		return true
	}
	return t.character("*+?]{}") >= 0
}

// quantifier reads the quantifier, if any, of the part that began when the size was start.
func (t *translator) quantifier(start int) bool {
	if !t.take("{", "{") {
		if t.take("*", "*") || t.take("+", "+") || t.take("?", "?") {
			t.size++
		}
		return true
	}
	least := t.bound()
	most := least
	if t.take(",", ",") {
		most = least + 1
		if !strings.HasPrefix(t.rest, "}") {
			most = t.bound()
		}
	}
	// Each optional copy needs an operator of its own. A count over maxRepeat is refused later.
	copies, optional := min(max(most, 1), maxRepeat), min(most-least, maxRepeat)
	if t.size <= maxPatternSize {
		t.size = start + (t.size-start)*copies + optional
	}
	return 0 <= least && least <= most && t.take("}", "}")
}

// bound reads a count, or returns -1. Package regexp would take a very long one as plain text, so that is lowered to
// one that it refuses.
func (t *translator) bound() int {
	digits := t.rest[:len(t.rest)-len(strings.TrimLeft(t.rest, "0123456789"))]
	if digits == "" {
		return -1
	}
	n, _ := strconv.Atoi(digits) // the largest int if it is out of range
	n = min(n, 1e6)
	t.take(digits, strconv.Itoa(n))
	return n
}

func (t *translator) category() bool {
	if !strings.HasPrefix(t.rest, `\p{`) && !strings.HasPrefix(t.rest, `\P{`) {
		return false
	}
	name, _, closed := strings.Cut(t.rest[len(`\p{`):], "}")
	for _, c := range categories {
		if closed && len(name) <= 2 && strings.HasPrefix(name, c[:1]) && strings.Contains(c[1:], name[1:]) {
			whole := t.rest[:len(`\p{}`)+len(name)]
			t.size += categorySize
			t.categories++
			return t.take(whole, whole)
		}
	}
	return false
}

func (t *translator) class() bool {
	const special = "-[]"
	t.take("^", "^")
	for isEmpty := !t.take("-", `\-`); isEmpty || !t.take("]", "]") && !t.take("-]", `\-]`); isEmpty = false {
		if t.category() {
			continue
		}
		low := t.character(special)
		if low < 0 || !strings.HasPrefix(t.rest, "-]") && t.take("-", "-") && t.character(special) < low {
			return false
		}
	}
	return true
}

// character reads a literal or escaped character and returns it. It returns -1 for a bad escape, or for one of
// special.
func (t *translator) character(special string) rune {
	const escapable, meanings = `()*+-.?[\]^{|}nrt`, "()*+-.?[\\]^{|}\n\r\t"
	r, size := utf8.DecodeRuneInString(t.rest)
	if size == 0 || strings.ContainsRune(special, r) {
		return -1
	}
	if r == '\\' {
		at := strings.IndexAny(escapable, t.rest[1:min(2, len(t.rest))])
		if at < 0 {
			return -1
		}
		r, size = rune(meanings[at]), 2
	}
	t.take(t.rest[:size], fmt.Sprintf(`\x{%x}`, r))
	return r
}
