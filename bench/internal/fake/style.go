package fake

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Style is the way in which another system writes JSON. The zero value changes nothing.
type Style struct {
	// Members may reorder the members of each object, and add to them.
	Members func(Source, []Member) []Member
	// Spaced puts a space after each comma and colon.
	Spaced bool
	// ASCII writes all other characters as escapes.
	ASCII bool
	// Newline, if set, ends each line of text that is indented by two spaces.
	Newline string
}

// A Member is a key with the text of its value.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Sorted orders members by their keys, as a Go map is written.
func Sorted(_ Source, members []Member) []Member {
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.Key, b.Key) })
	return members
}

// ShortestFirst orders members as PostgreSQL's jsonb does.
func ShortestFirst(f Source, members []Member) []Member {
	slices.SortStableFunc(Sorted(f, members), func(a, b Member) int { return cmp.Compare(len(a.Key), len(b.Key)) })
	return members
}

// Shuffled gives the members of each object a random order of its own.
func Shuffled(f Source, members []Member) []Member {
	Sorted(f, members)
	f.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return members
}

// Rewrite returns a valid document in the style. Numbers and escapes keep their spelling.
func (s Style) Rewrite(f Source, document []byte) ([]byte, error) {
	text, err := s.appendValue(f, nil, bytes.TrimSpace(document))
	if err != nil || s.Newline == "" {
		return text, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, text, "", "  ")
	return bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte(s.Newline)), err
}

func (s Style) appendValue(f Source, out, value []byte) ([]byte, error) {
	if value[0] != '{' && value[0] != '[' {
		return s.appendText(out, value), nil
	}
	members, err := membersOf(value)
	if value[0] == '{' && s.Members != nil {
		members = s.Members(f, members)
	}
	out = append(out, value[0])
	for n := 0; n < len(members) && err == nil; n++ {
		if n > 0 {
			out = s.appendSeparator(out, ',')
		}
		if value[0] == '{' {
			key, _ := json.Marshal(members[n].Key) // a string never fails
			out = s.appendSeparator(s.appendText(out, key), ':')
		}
		out, err = s.appendValue(f, out, members[n].Value)
	}
	return append(out, value[len(value)-1]), err
}

// membersOf returns the members of an object in their order, or the elements of an array with no keys.
func membersOf(value []byte) (members []Member, err error) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var m Member
		if value[0] == '{' {
			key, _ := decoder.Token() // Decode fails after an error
			m.Key, _ = key.(string)
		}
		err = decoder.Decode(&m.Value)
		members = append(members, m)
	}
	return members, err
}

func (s Style) appendSeparator(out []byte, c byte) []byte {
	if s.Spaced {
		return append(out, c, ' ')
	}
	return append(out, c)
}

func (s Style) appendText(out, text []byte) []byte {
	if !s.ASCII {
		return append(out, text...)
	}
	for _, unit := range utf16.Encode(bytes.Runes(text)) {
		if unit < utf8.RuneSelf {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
