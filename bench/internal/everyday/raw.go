package everyday

import (
	"encoding/json"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// An envelope passes on a payload that it does not look into.
type envelope struct {
	ID      string          `json:"id"`
	Topic   string          `json:"topic"`
	Attempt int             `json:"attempt,omitempty"`
	Payload json.RawMessage `json:"payload"`
}

func newEnvelope(f fake.Source) envelope {
	return envelope{f.UUID(), f.Words(2, "."), f.IntN(3), newPayload(f)}
}

func newPayload(f fake.Source) json.RawMessage {
	payloads := []any{newOrder(f), newAccount(f), newRepository(f), newAttributes(f)}
	return raw(payloads[f.IntN(len(payloads))])
}

// newRawMap has mostly short values, as an object does that is split up to be decoded later.
func newRawMap(f fake.Source) map[string]json.RawMessage {
	return mapOf(f, 4, 12, func(f fake.Source) json.RawMessage {
		if f.Percent(15) {
			return newPayload(f)
		}
		return raw(newAttribute(f))
	})
}

func raw(v any) json.RawMessage {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // every value drawn here can be encoded
	}
	return text
}
