package main

import (
	std "encoding/json"
	"runtime/debug"
	"strings"
	"testing"
)

type stackWitness struct{ stack string }

func (w *stackWitness) MarshalJSON() ([]byte, error) { return []byte("0"), w.UnmarshalJSON(nil) }

func (w *stackWitness) UnmarshalJSON([]byte) error {
	w.stack = string(debug.Stack())
	return nil
}

// Without this, the tests of encoding/json might pass by testing that package as it is.
func TestEngineIsInUse(t *testing.T) {
	for name, call := range map[string]func(*stackWitness){
		"Marshal":       func(w *stackWitness) { _, _ = std.Marshal(w) },
		"MarshalIndent": func(w *stackWitness) { _, _ = std.MarshalIndent(w, "", " ") },
		"Unmarshal":     func(w *stackWitness) { _ = std.Unmarshal([]byte("0"), w) },
		"Encode":        func(w *stackWitness) { _ = std.NewEncoder(new(strings.Builder)).Encode(w) },
		"Decode":        func(w *stackWitness) { _ = std.NewDecoder(strings.NewReader("0")).Decode(w) },
	} {
		var w stackWitness
		if call(&w); !strings.Contains(w.stack, "briskjson/internal/") {
			t.Errorf("%s does not use the engine:\n%s", name, w.stack)
		}
	}
}
