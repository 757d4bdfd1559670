package scan

import "bytes"

// Leniency is a set of the things that people write in JSON, and that a [Blanker] can turn into space.
type Leniency uint8

// The bits of a Leniency.
const (
	// Comments are those of JavaScript. One that starts with // ends at LF or CR.
	Comments Leniency = 1 << iota
	// TrailingCommas stand between a value and a closing bracket.
	TrailingCommas
)

// A Blanker copies text, with spaces in place of comments and trailing commas. It keeps line ends and the length, so all
// positions stay as they were. It checks nothing else: what was no JSON for another reason is still none.
//
// The text may come in pieces. The caller passes the same output each time, and may drop its start with [Blanker.Drop].
type Blanker struct {
	Leniency
	// Offset is the position of the output in the whole text, Depth counts the open brackets, and AfterValue says that
	// the last token has ended a value. To start in the middle of a text, set them.
	Offset     int64
	Depth      int
	AfterValue bool

	state blankerState
	// inScalar says that the last byte was part of a number or a literal.
	inScalar bool
	// hasComma says that the output has a comma at the offset comma, and only space after it.
	hasComma bool
	comma    int
	// comment is the position in the whole text at which the last comment starts.
	comment int64
}

type blankerState uint8

const (
	betweenTokens blankerState = iota
	withinString
	afterBackslash
	afterSlash
	inLineComment
	inBlockComment
	afterStar
)

// Append appends text to out. It stops before a value that follows another at the top level, and so may append
// nothing. It goes on there when it is called again.
func (b *Blanker) Append(out, text []byte) []byte {
	for len(text) > 0 {
		// Most bytes need no decision, and are copied in runs.
		n := 0
		if b.state == withinString {
			for n < len(text) && text[n] != '"' && text[n] != '\\' {
				n++
			}
		} else if b.state == betweenTokens && IsSpace(text[0]) {
			n, b.inScalar = SkipSpace(text, 0), false
		}
		out = append(out, text[:n]...)
		if n == len(text) {
			break
		}
		c := text[n]
		if b.state == afterSlash && c != '/' && c != '*' { // The slash was no comment, and so is bad syntax.
			b.state, b.hasComma = betweenTokens, false
		}
		if b.startsAnotherValue(c) {
			b.Depth, b.AfterValue = 0, false
			break
		}
		out, text = append(out, b.next(out, c)), text[n+1:]
	}
	return out
}

func isInScalar(c byte) bool { return c != '"' && c != ',' && c != ':' && !IsOpener(c) && !IsCloser(c) }

func (b *Blanker) startsAnotherValue(c byte) bool {
	return b.Depth <= 0 && b.AfterValue && b.state == betweenTokens && !IsSpace(c) && !b.mayStartComment(c) && (!b.inScalar || !isInScalar(c))
}

func (b *Blanker) mayStartComment(c byte) bool { return c == '/' && b.Leniency&Comments != 0 }

// next returns what to append to out for c.
func (b *Blanker) next(out []byte, c byte) byte {
	isLineEnd := c == '\n' || c == '\r'
	switch b.state {
	case withinString: // The caller has passed over all but a quote and a backslash.
		if b.state = betweenTokens; c == '\\' {
			b.state = afterBackslash
		}
		return c
	case afterBackslash:
		b.state = withinString
		return c
	case afterSlash:
		out[len(out)-1], b.comment, b.state = ' ', b.Offset+int64(len(out)-1), inLineComment
		if c == '*' {
			b.state = inBlockComment
		}
	case inLineComment:
		if isLineEnd {
			b.state = betweenTokens
		}
	case inBlockComment, afterStar:
		switch {
		case c == '/' && b.state == afterStar:
			b.state = betweenTokens
		case c == '*':
			b.state = afterStar
		default:
			b.state = inBlockComment
		}
	default:
		b.token(out, c)
		return c
	}
	if isLineEnd {
		return c
	}
	return ' '
}

// token takes c outside strings and comments.
func (b *Blanker) token(out []byte, c byte) {
	switch {
	case IsSpace(c):
		b.inScalar = false
		return
	case b.mayStartComment(c):
		b.state, b.inScalar = afterSlash, false
		return
	case c == '"':
		b.state = withinString
	case IsOpener(c):
		b.Depth++
	case IsCloser(c):
		b.Depth--
		if b.hasComma {
			out[b.comma] = ' '
		}
	}
	b.hasComma, b.comma = c == ',' && b.AfterValue && b.Leniency&TrailingCommas != 0, len(out)
	b.AfterValue, b.inScalar = c != ',' && c != ':' && !IsOpener(c), isInScalar(c)
}

// maxHeld bounds the space after a comma that [Blanker.Settled] holds back. It is far more than people write as comments.
const maxHeld = 1 << 20

// Settled returns how much of out can no longer change. The rest is a slash that may start a comment, or a comma that may prove
// to be trailing. If much space follows that comma, it is moved to the end of that space, which gives the same JSON.
func (b *Blanker) Settled(out []byte) int {
	end := len(out)
	if b.state == afterSlash {
		end--
	}
	if !b.hasComma {
		return end
	}
	if end-b.comma > maxHeld {
		out[b.comma], out[end-1], b.comma = ' ', ',', end-1
	}
	return b.comma
}

// Drop records that the caller has removed n settled bytes from the start of the output.
func (b *Blanker) Drop(n int) { b.Offset, b.comma = b.Offset+int64(n), b.comma-n }

// End settles all of the output, since no more text will come. It returns the offset of a comment that is not closed, or -1.
func (b *Blanker) End() (unclosed int64) {
	b.hasComma = false
	switch b.state {
	case afterSlash:
		b.state = betweenTokens
	case inBlockComment, afterStar:
		return b.comment
	}
	return -1
}

// Blank returns a copy of text with spaces in place of what l allows, and of a byte-order mark. It leaves the start of
// a comment that is not closed, so that the result is no JSON.
func (l Leniency) Blank(text []byte) []byte {
	out, _ := l.BlankLine(text)
	return out
}

// BlankLine is [Leniency.Blank] for a text whose last comment may go on. It also returns where that starts, or else the length.
func (l Leniency) BlankLine(text []byte) (out []byte, unclosed int) {
	return l.blank(make([]byte, 0, len(text)), text, true)
}

// BlankFirst is [Leniency.Blank] for the first value of text, and the space and comments after it.
func (l Leniency) BlankFirst(text []byte) []byte {
	out, _ := l.blank(nil, text, false)
	return out
}

func (l Leniency) blank(out, text []byte, wantsAll bool) (_ []byte, unclosed int) {
	if bytes.HasPrefix(text, []byte(ByteOrderMark)) {
		out = append(out, "   "...)
	}
	b := Blanker{Leniency: l}
	for more := true; more; more = wantsAll && len(out) < len(text) {
		out = b.Append(out, text[len(out):])
	}
	if at := b.End(); at >= 0 {
		copy(out[at:], "/*")
		return out, int(at)
	}
	return out, len(out)
}
