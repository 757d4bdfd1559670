package json

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Escape returns s as a JSON string, quotes included, as [Marshal] writes it.
func Escape(s string) []byte {
	const quotesAndAFewEscapes = 16
	return AppendEscape(make([]byte, 0, len(s)+quotesAndAFewEscapes), s, EscapeHTML)
}

// AppendEscape appends s to b as a JSON string, quotes included. Of the flags, only
// [EscapeHTML] matters.
func AppendEscape(b []byte, s string, flags AppendFlags) []byte {
	if flags&EscapeHTML != 0 {
		return scan.AppendQuoted(b, s, scan.HTMLEscapes)
	}
	return scan.AppendQuoted(b, s, scan.PlainEscapes)
}

// Unescape returns the content of the JSON string, quotes included, that s starts with.
// The result is nil only if there is none.
func Unescape(s []byte) []byte {
	content := AppendUnescape(make([]byte, 0, len(s)), s, 0)
	if len(content) == 0 && !bytes.HasPrefix(s, []byte(`""`)) {
		return nil
	}
	return content
}

var texts = sync.Pool{New: func() any { return new(scan.Text) }}

// AppendUnescape appends to b what [Unescape] returns. Of the flags, only
// [RejectInvalidUTF8] matters: with it, a string that is not UTF-8 counts as none.
func AppendUnescape(b, s []byte, flags ParseFlags) []byte {
	if !RawValue(s).String() {
		return b
	}
	s = s[:scan.Skip(s, 0, 0)]
	switch valid := utf8.Valid(s); {
	case len(s) == 0, !valid && flags&RejectInvalidUTF8 != 0:
		return b
	case valid && bytes.IndexByte(s, '\\') < 0:
		return append(b, s[1:len(s)-1]...)
	}
	text := texts.Get().(*scan.Text)
	text.Load(s)
	content, _ := text.Unquote(0)
	b = append(b, content...)
	if pool.Keeps(text.Size()) {
		texts.Put(text)
	}
	return b
}
