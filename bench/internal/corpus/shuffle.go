package corpus

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
)

// Shuffled returns a function that gives load's document, indented by two
// spaces, with each object's keys in a seeded random order of its own.
func Shuffled(load func() ([]byte, error)) func() ([]byte, error) {
	return func() ([]byte, error) {
		document, err := load()
		if err != nil {
			return nil, err
		}
		s := shuffler{random: rand.New(rand.NewPCG(1, 1))}
		if err := s.value(bytes.TrimSpace(document)); err != nil {
			return nil, err
		}
		var indented bytes.Buffer
		err = json.Indent(&indented, s.out.Bytes(), "", "  ")
		return indented.Bytes(), err
	}
}

// A shuffler rewrites raw values, so that numbers and escapes keep their spelling.
type shuffler struct {
	random *rand.Rand
	out    bytes.Buffer
}

func (s *shuffler) value(raw []byte) error {
	switch {
	case bytes.HasPrefix(raw, []byte("{")):
		return s.object(raw)
	case bytes.HasPrefix(raw, []byte("[")):
		return s.array(raw)
	}
	s.out.Write(raw)
	return nil
}

func (s *shuffler) object(raw []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(raw, &members); err != nil {
		return err
	}
	keys := slices.Sorted(maps.Keys(members))
	s.random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	s.out.WriteByte('{')
	for i, key := range keys {
		if i > 0 {
			s.out.WriteByte(',')
		}
		if err := json.NewEncoder(&s.out).Encode(key); err != nil {
			return err
		}
		s.out.WriteByte(':')
		if err := s.value(members[key]); err != nil {
			return err
		}
	}
	s.out.WriteByte('}')
	return nil
}

func (s *shuffler) array(raw []byte) error {
	var elements []json.RawMessage
	if err := json.Unmarshal(raw, &elements); err != nil {
		return err
	}
	s.out.WriteByte('[')
	for i, element := range elements {
		if i > 0 {
			s.out.WriteByte(',')
		}
		if err := s.value(element); err != nil {
			return err
		}
	}
	s.out.WriteByte(']')
	return nil
}
