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

// Changed returns a function that gives what change makes of each document of load, the same on every call.
func Changed(load func() ([][]byte, error), change func(Source, []byte) ([]byte, error)) func() ([][]byte, error) {
	return func() ([][]byte, error) {
		f := New()
		documents, err := load()
		for i := 0; i < len(documents) && err == nil; i++ {
			documents[i], err = change(f, documents[i])
		}
		return documents, err
	}
}
