// Package synthetic makes up documents, in compact JSON and the same on every run.
package synthetic

import (
	"bytes"
	"encoding/json"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// compact encodes v as most servers would: without escaping HTML.
func compact(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(out.Bytes()), err
}

// A faker has a method for each part of a document.
type faker struct{ fake.Source }

func newFaker() faker { return faker{fake.New()} }
