package scan

// AppendCompact appends the valid JSON text src without its insignificant space.
func AppendCompact(dst, src []byte) []byte {
	copied := 0
	for i := 0; i < len(src); {
		switch c := src[i]; {
		case c == '"':
			i = StringEnd(src, i)
		case IsSpace(c):
			dst = append(dst, src[copied:i]...)
			i = SkipSpace(src, i)
			copied = i
		default:
			i++
		}
	}
	return append(dst, src[copied:]...)
}

// NeedsRewriting reports whether src may change under [AppendCompact] or [AppendScriptSafe].
func NeedsRewriting(src []byte) bool {
	i := 0
	for ; i+8 <= len(src); i += 8 {
		if w := word(src, i); below(w, ' '+1)|scriptMarks(w) != 0 {
			return true
		}
	}
	for _, c := range src[i:] {
		if c <= ' ' || c == '&' || c|2 == '>' || c == 0xE2 {
			return true
		}
	}
	return false
}

// scriptMarks marks '<', '>', '&' and the first byte of U+2028 and U+2029.
func scriptMarks(w uint64) uint64 { return equal(w, '&') | equal(w|2*ones, '>') | equal(w, 0xE2) }

// AppendScriptSafe appends src with U+2028 and U+2029 escaped, and if html is set
// '<', '>' and '&' too.
func AppendScriptSafe(dst, src []byte, html bool) []byte {
	copied := 0
	for i := 0; i < len(src); i++ {
		for i+9 <= len(src) && scriptMarks(word(src, i)) == 0 {
			i += 8
		}
		switch c := src[i]; {
		case html && (c == '&' || c|2 == '>'):
			dst = appendEscape(append(dst, src[copied:i]...), rune(c))
			copied = i + 1
		case c == 0xE2 && i+2 < len(src) && src[i+1] == 0x80 && src[i+2]|1 == 0xA9:
			dst = appendEscape(append(dst, src[copied:i]...), 0x2028|rune(src[i+2]&1))
			copied = i + 3
		}
	}
	return append(dst, src[copied:]...)
}

// AppendIndent appends the valid JSON text src with each element on a line of its
// own. Space after the value is kept.
func AppendIndent(dst, src []byte, prefix, indent string) []byte {
	var room [128]byte
	margin := append(append(room[:0], '\n'), prefix...)
	for i, depth := 0, 0; ; {
		i = SkipSpace(src, i)
		end := i + 1
		switch c := src[i]; c {
		case '[', '{':
			if end = SkipSpace(src, end); src[end] == c+2 {
				dst = append(dst, c, c+2)
				end++
				break
			}
			margin, depth = append(margin, indent...), depth+1
			dst = append(append(dst, c), margin...)
		case ']', '}':
			margin, depth = margin[:len(margin)-len(indent)], depth-1
			dst = append(append(dst, margin...), c)
		case ',':
			dst = append(append(dst, c), margin...)
		case ':':
			dst = append(dst, ": "...)
		case '"':
			end = StringEnd(src, i)
			dst = append(dst, src[i:end]...)
		default:
			for end < len(src) && src[end] > ' ' && src[end] != ',' && src[end]|0x20 != '}' {
				end++
			}
			dst = append(dst, src[i:end]...)
		}
		if i = end; depth == 0 {
			return append(dst, src[i:]...)
		}
	}
}
