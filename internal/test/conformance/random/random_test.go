package random_test

import (
	"encoding/json"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

func TestSeedDecidesEverything(t *testing.T) {
	sample := func(seed uint64) string {
		s := random.New(seed)
		pointer, inside := s.Value(s.Type())
		return dump.Value(pointer.Interface()) + dump.Value(inside) + dump.Value(s.ExtendedFamily("1", 3))
	}
	for seed := range uint64(200) {
		if first, second := sample(seed), sample(seed); first != second {
			t.Fatalf("seed %d:\n%s", seed, dump.Contrast(first, second))
		}
	}
}

// A generator whose every case failed at once, or never, would test little.
func TestOutcomesAreMixed(t *testing.T) {
	const rounds = 1000
	s := random.New(1)
	successes := map[string]int{}
	count := func(name string, call func() error) {
		defer func() { _ = recover() }() // Methods promoted through nil pointers panic.
		if call() == nil {
			successes[name]++
		}
	}
	for range rounds {
		pointer, _ := s.Value(s.Type())
		doc := s.Document(pointer.Elem())
		if !json.Valid(doc) {
			t.Fatalf("invalid document %q", doc)
		}
		count("Marshal", func() error {
			_, err := json.Marshal(pointer.Interface())
			return err
		})
		count("Unmarshal", func() error { return json.Unmarshal(doc, pointer.Interface()) })
		count("damaged", func() error { return json.Unmarshal(s.Damage(doc), new(json.RawMessage)) })
	}
	t.Logf("successes in %d: %v", rounds, successes)
	for name, percent := range map[string][2]int{"Marshal": {60, 95}, "Unmarshal": {40, 85}, "damaged": {2, 40}} {
		if got := 100 * successes[name] / rounds; got < percent[0] || got > percent[1] {
			t.Errorf("%s succeeds in %d%% of cases, want %d%% to %d%%", name, got, percent[0], percent[1])
		}
	}
}
