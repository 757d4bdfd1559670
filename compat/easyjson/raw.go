package easyjson

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

// RawMessage is JSON that is kept as text. An empty one is written as null.
type RawMessage []byte

// MarshalEasyJSON writes the text, unchecked.
func (m *RawMessage) MarshalEasyJSON(w *jwriter.Writer) { w.Raw(*m, nil) }

// UnmarshalEasyJSON makes m the next value's text, which is part of the lexer's input.
func (m *RawMessage) UnmarshalEasyJSON(l *jlexer.Lexer) { *m = l.Raw() }

// MarshalJSON returns the text.
func (m RawMessage) MarshalJSON() ([]byte, error) {
	if len(m) == 0 {
		return []byte("null"), nil
	}
	return m, nil
}

// UnmarshalJSON makes m a copy of data.
func (m *RawMessage) UnmarshalJSON(data []byte) error {
	*m = append(RawMessage{}, data...)
	return nil
}

// IsDefined reports whether there is any text.
func (m *RawMessage) IsDefined() bool { return len(*m) > 0 }

// UnknownFieldsProxy is embedded in a struct with generated code. It keeps the members that
// the struct has no field for, and writes them back.
type UnknownFieldsProxy struct {
	members map[string][]byte
}

// UnmarshalUnknown keeps a copy of key and of the next value.
func (p *UnknownFieldsProxy) UnmarshalUnknown(l *jlexer.Lexer, key string) {
	if p.members == nil {
		p.members = map[string][]byte{}
	}
	p.members[strings.Clone(key)] = bytes.Clone(l.Raw())
}

// MarshalUnknowns writes the kept members in order of key.
func (p UnknownFieldsProxy) MarshalUnknowns(w *jwriter.Writer, first bool) {
	if len(p.members) == 0 {
		return
	}
	for i, key := range slices.Sorted(maps.Keys(p.members)) {
		if i > 0 || !first {
			w.RawByte(',')
		}
		w.String(key)
		w.RawByte(':')
		w.Raw(p.members[key], nil)
	}
}
