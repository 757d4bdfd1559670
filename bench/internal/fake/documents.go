package fake

import "encoding/json"

// Documents returns a function that encodes n results of next, the same on every call.
func Documents[T any](n int, next func(Source) T) func() ([][]byte, error) {
	return func() ([][]byte, error) {
		f := New()
		documents := make([][]byte, n)
		for i := range documents {
			document, err := json.Marshal(next(f))
			if err != nil {
				return nil, err
			}
			documents[i] = document
		}
		return documents, nil
	}
}
