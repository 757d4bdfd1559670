// Package legacy writes strings and floats as easyjson and ffjson spell them, which
// is not quite as encoding/json does.
package legacy

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Controls lists the control characters that a library writes as \u00XX although
// JSON has a shorter escape for them.
type Controls string

// The lists of the two libraries.
const (
	EasyJSON Controls = "\b\f"
	FFJSON   Controls = "\b\f\t"
)

// MaxPiece is how many bytes of a string to escape at a time. Escaping reserves six times
// the length, which would be a waste for a long string as a whole.
const MaxPiece = 512

// AppendEscaped appends s as the inside of a JSON string. It allocates only if the spare
// capacity of dst is less than [scan.MaxEscapedLen] of the length.
func AppendEscaped(dst []byte, s string, escapes *scan.EscapeSet, long Controls) []byte {
	dst = slices.Grow(dst, scan.MaxEscapedLen(len(s)))
	// If the length has not changed, nothing was escaped, so there is no spelling to correct.
	if end := scan.Escape(mem.View(dst), len(dst), s, escapes); end-len(dst) == len(s) || !long.differs(s) {
		return dst[:end]
	}
	return long.respell(dst, s, escapes)
}

// respell is AppendEscaped for a string that has characters to spell in the library's way.
func (c Controls) respell(dst []byte, s string, escapes *scan.EscapeSet) []byte {
	done := 0
	for i, r := range s {
		switch {
		case r < ' ' && strings.ContainsRune(string(c), r):
			dst = append(appendStandard(dst, s[done:i], escapes), `\u000`...)
			dst, done = strconv.AppendInt(dst, int64(r), 16), i+1
		case r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)):
			dst, done = append(appendStandard(dst, s[done:i], escapes), `\ufffd`...), i+1
		}
	}
	return appendStandard(dst, s[done:], escapes)
}

func appendStandard(dst []byte, s string, escapes *scan.EscapeSet) []byte {
	dst = slices.Grow(dst, scan.MaxEscapedLen(len(s)))
	return dst[:scan.Escape(mem.View(dst), len(dst), s, escapes)]
}

// differs reports whether scan.Escape spells some character of s in another way.
func (c Controls) differs(s string) bool {
	for i := range len(c) {
		if strings.IndexByte(s, c[i]) >= 0 {
			return true
		}
	}
	return jsonversion.InvalidUTF8 != `\ufffd` && !utf8.ValidString(s)
}

// AppendFloat appends f in the shortest 'g' format of strconv. It allocates only if
// the spare capacity of dst is less than [num.MaxLen].
func AppendFloat(dst []byte, f float64, bits int) []byte {
	// In this range the format has no exponent, and so agrees with encoding/json.
	if size := math.Abs(f); size == 0 || 1e-4 <= size && size < 999_999 {
		dst = slices.Grow(dst, num.MaxLen)
		switch bits {
		case 32:
			return dst[:num.PutFloat32(mem.View(dst), len(dst), float32(f))]
		case 64:
			return dst[:num.PutFloat64(mem.View(dst), len(dst), f)]
		}
	}
	return strconv.AppendFloat(dst, f, 'g', -1, bits)
}
