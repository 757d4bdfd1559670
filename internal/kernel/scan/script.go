package scan

// scriptMask tests for '<', '>', '&' and the first byte of U+2028 and U+2029.
func scriptMask(w uint64) uint64 {
	return bytesEqual(w, '&') | bytesEqual(w|2*ones, '>') | bytesEqual(w, 0xE2)
}

// ScriptUnsafe returns the character at the start of b and its size if that is U+2028 or
// U+2029, or with html set '<', '>' or '&'. Otherwise the size is 0.
func ScriptUnsafe(b []byte, html bool) (r rune, size int) {
	switch c := b[0]; {
	case html && (c == '&' || c|2 == '>'):
		return rune(c), 1
	case c == 0xE2 && len(b) > 2 && b[1] == 0x80 && b[2]|1 == 0xA9:
		return 0x2028 | rune(b[2]&1), 3
	}
	return 0, 0
}

// AppendScriptSafe appends src with all that is [ScriptUnsafe] escaped.
func AppendScriptSafe(dst, src []byte) []byte {
	copied := 0
	for i := 0; i < len(src); i++ {
		for i+9 <= len(src) && scriptMask(load64(src, i)) == 0 {
			i += 8
		}
		if r, size := ScriptUnsafe(src[i:], true); size > 0 {
			dst = appendEscape(append(dst, src[copied:i]...), r)
			copied = i + size
		}
	}
	return append(dst, src[copied:]...)
}
