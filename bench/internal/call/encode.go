package call

import (
	"bytes"
	"encoding/json"

	"github.com/briskjson/briskjson/bench/internal/library"
)

// Marshal encodes each document's T into a new slice.
func Marshal[T any](documents [][]byte) (Work, error) {
	return encoding[T](documents, func(lib library.Library) encoder { return lib.Marshal })
}

// MarshalValue is like [Marshal], but passes the T itself and not a pointer.
func MarshalValue[T any](documents [][]byte) (Work, error) {
	return encoding[T](documents, func(lib library.Library) encoder {
		return func(v any) ([]byte, error) { return lib.Marshal(*v.(*T)) }
	})
}

// MarshalIndent is like [Marshal], with two spaces for each level.
func MarshalIndent[T any](documents [][]byte) (Work, error) {
	return encoding[T](documents, func(lib library.Library) encoder {
		return func(v any) ([]byte, error) { return lib.MarshalIndent(v, "", "  ") }
	})
}

// EncodeBody makes an encoder for each document's T, as an HTTP handler does.
func EncodeBody[T any](documents [][]byte) (Work, error) {
	return encoding[T](documents, func(lib library.Library) encoder {
		var out writer
		return func(v any) ([]byte, error) {
			err := lib.NewEncoder(&out).Encode(v)
			return out.take(), err
		}
	})
}

// EncodeStream writes every document's T with one encoder.
func EncodeStream[T any](documents [][]byte) (Work, error) {
	return encoding[T](documents, func(lib library.Library) encoder {
		var out writer
		stream := lib.NewEncoder(&out)
		return func(v any) ([]byte, error) {
			err := stream.Encode(v)
			return out.take(), err
		}
	})
}

type encoder func(v any) ([]byte, error)

// encoding has all libraries read the same values, which encoding/json decodes from the documents.
func encoding[T any](documents [][]byte, encoderOf func(library.Library) encoder) (Work, error) {
	values := make([]*T, len(documents))
	for i, document := range documents {
		values[i] = new(T)
		err := json.Unmarshal(document, values[i])
		if err != nil {
			return Work{}, err
		}
	}
	return Work{Fresh: func() any { return new(T) }, For: func(lib library.Library) Pass {
		encode := encoderOf(lib)
		return each(values, func(v *T) (any, []byte, error) {
			text, err := encode(v)
			return nil, text, err
		})
	}}, nil
}

// A writer has only Write, like a response, so that no library can encode straight into its buffer.
type writer struct{ text bytes.Buffer }

func (w *writer) Write(p []byte) (int, error) { return w.text.Write(p) }

// take returns what was written since the last call, good until the next write.
func (w *writer) take() []byte { return w.text.Next(w.text.Len()) }
