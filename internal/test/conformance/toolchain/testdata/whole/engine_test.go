package json

import (
	std "encoding/json"
	"runtime/debug"
	"strings"
	"testing"
)

type witness struct{ stack string }

func (w *witness) MarshalJSON() ([]byte, error) { return []byte("0"), w.UnmarshalJSON(nil) }

func (w *witness) UnmarshalJSON([]byte) error {
	w.stack = string(debug.Stack())
	return nil
}

// Without this, the other tests might pass by testing encoding/json as it is.
func TestEngineIsInUse(t *testing.T) {
	for name, call := range map[string]func(*witness){
		"Marshal":       func(w *witness) { _, _ = std.Marshal(w) },
		"MarshalIndent": func(w *witness) { _, _ = std.MarshalIndent(w, "", " ") },
		"Unmarshal":     func(w *witness) { _ = std.Unmarshal([]byte("0"), w) },
		"Encode":        func(w *witness) { _ = std.NewEncoder(new(strings.Builder)).Encode(w) },
		"Decode":        func(w *witness) { _ = std.NewDecoder(strings.NewReader("0")).Decode(w) },
	} {
		var w witness
		if call(&w); !strings.Contains(w.stack, "briskjson/internal/") {
			t.Errorf("%s does not use the engine:\n%s", name, w.stack)
		}
	}
}
