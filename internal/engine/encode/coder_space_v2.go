//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import "github.com/briskjson/briskjson/internal/kernel/scan"

// appendSpaced gives the coder some of the names and values of its innermost container, with the space that its options ask for.
// If name is 0, the text starts with the object's latest name.
func (c *coderCall) appendSpaced(text []byte, count, name int) {
	// Below this length, the set-up of addSpace costs more than its vectors save.
	const short = 96
	switch style := c.settings.spacing; {
	case count == 1 && !scan.IsOpener(text[0]):
		c.state.BriskAppend(text, count, name)
	case len(text) < short:
		c.spaced = style.appendTo(c.spaced[:0], text, c.coder.StackDepth())
		c.state.BriskAppend(c.spaced, count, name)
	default:
		e := Get()
		c.state.BriskAppend(e.output(e.addSpace(0, text, style, c.coder.StackDepth())), count, name)
		Release(e)
	}
}

// appendTo is [Encoder.addSpace] for a short, compact text of whole names and values.
func (s *spacing) appendTo(dst, text []byte, depth int) []byte {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			end := scan.StringEnd(text, i)
			dst, i = append(dst, text[i:end]...), end-1
		case c == ':' && s.afterColon:
			dst = append(dst, ": "...)
		case c == ',' && s.afterComma:
			dst = s.appendLineBreak(append(dst, ", "...), depth)
		case c == ',':
			dst = s.appendLineBreak(append(dst, c), depth)
		case scan.IsOpener(c) && scan.IsCloser(text[i+1]):
			dst, i = append(dst, c, text[i+1]), i+1
		case scan.IsOpener(c):
			depth++
			dst = s.appendLineBreak(append(dst, c), depth)
		case scan.IsCloser(c):
			depth--
			dst = append(s.appendLineBreak(dst, depth), c)
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

func (s *spacing) appendLineBreak(dst []byte, depth int) []byte {
	if !s.multiline {
		return dst
	}
	dst = append(append(dst, '\n'), s.prefix...)
	for range depth {
		dst = append(dst, s.indent...)
	}
	return dst
}
