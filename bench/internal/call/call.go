// Package call has the ways in which programs call a JSON library, each over many documents.
package call

import "github.com/briskjson/briskjson/bench/internal/library"

// A Call does, once for all libraries, what is not to be timed.
type Call func(documents [][]byte) (Work, error)

// Work is a [Call] on certain documents.
type Work struct {
	// For returns a library's pass over the documents, or nil if it lacks the call.
	For func(lib library.Library) Pass

	// Fresh returns a pointer to a new value that a text can be decoded into. It is nil if results are values.
	Fresh func() any
}

// A Pass goes through all documents once, and emits each result.
type Pass func(emit func(Result)) error

// A Result is a decoded value or an encoded text. It is good only until emit returns.
type Result struct {
	Value any
	Text  []byte
}

// each returns a pass that has one result for each input. A step returns the result in parts:
// copying it whole waits for the library's last stores, which added a tenth to short calls.
func each[T any](inputs []T, step func(T) (value any, text []byte, err error)) Pass {
	return func(emit func(Result)) error {
		for _, input := range inputs {
			value, text, err := step(input)
			if err != nil {
				return err
			}
			emit(Result{value, text})
		}
		return nil
	}
}

// Each is the work of a row that knows its own calls: step gives a library's value for document n.
func Each(documents [][]byte, step func(lib *library.Library, n int) (any, error)) Work {
	numbers := make([]int, len(documents))
	for n := range numbers {
		numbers[n] = n
	}
	return Work{For: func(lib library.Library) Pass {
		return each(numbers, func(n int) (any, []byte, error) {
			v, err := step(&lib, n)
			return v, nil, err
		})
	}}
}
