package call

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/briskjson/briskjson/bench/internal/library"
)

// Unmarshal decodes each document into a new T.
func Unmarshal[T any](documents [][]byte) (Work, error) {
	return Work{For: func(lib library.Library) Pass { return decoding[T](documents, lib.Unmarshal) }}, nil
}

// UnmarshalInto decodes each document into what destination returns. That is
// given the previous destination, or at first a new T.
func UnmarshalInto[T any](destination func(previous *T) *T) Call {
	return func(documents [][]byte) (Work, error) {
		return Work{For: func(lib library.Library) Pass {
			v := new(T)
			return each(documents, func(document []byte) (any, []byte, error) {
				v = destination(v)
				return v, nil, lib.Unmarshal(document, v)
			})
		}}, nil
	}
}

// Refuse decodes each document into a new T. The result says only whether that has failed, since errors differ.
func Refuse[T any](documents [][]byte) (Work, error) {
	return Each(documents, func(lib *library.Library, n int) (any, error) {
		return lib.Unmarshal(documents[n], new(T)) != nil, nil
	}), nil
}

// DecodeBody makes a decoder for each document, as an HTTP handler does.
func DecodeBody[T any](documents [][]byte) (Work, error) {
	return Work{For: func(lib library.Library) Pass {
		var body reader
		return decoding[T](documents, func(document []byte, v any) error {
			return lib.NewDecoder(body.of(document)).Decode(v)
		})
	}}, nil
}

// DecodeStream reads all documents, one on each line, with one decoder.
func DecodeStream[T any](documents [][]byte) (Work, error) {
	stream := lines(documents)
	return Work{For: func(lib library.Library) Pass {
		return func(emit func(Result)) error {
			decoder := lib.NewDecoder(new(reader).of(stream))
			return untilEOF(emit, func() (any, error) {
				v := new(T)
				return v, decoder.Decode(v)
			})
		}
	}}, nil
}

type tokenizer interface{ Token() (json.Token, error) }

// Tokens reads each document token by token, with a decoder of its own.
func Tokens(documents [][]byte) (Work, error) {
	return Work{For: func(lib library.Library) Pass {
		var body reader
		_, ok := lib.NewDecoder(&body).(tokenizer)
		if !ok {
			return nil
		}
		return func(emit func(Result)) error {
			for _, document := range documents {
				decoder := lib.NewDecoder(body.of(document)).(tokenizer)
				err := untilEOF(emit, func() (any, error) { return decoder.Token() })
				if err != nil {
					return err
				}
			}
			return nil
		}
	}}, nil
}

func decoding[T any](documents [][]byte, decode func(document []byte, v any) error) Pass {
	return each(documents, func(document []byte) (any, []byte, error) {
		v := new(T)
		return v, nil, decode(document, v)
	})
}

func untilEOF(emit func(Result), next func() (any, error)) error {
	for {
		v, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		emit(Result{Value: v})
	}
}

func lines(documents [][]byte) []byte { return append(bytes.Join(documents, []byte("\n")), '\n') }

// A reader has only Read, like a request's body, so that no library can learn its size or take its bytes whole.
type reader struct{ rest bytes.Reader }

func (r *reader) Read(p []byte) (int, error) { return r.rest.Read(p) }

func (r *reader) of(text []byte) io.Reader {
	r.rest.Reset(text)
	return r
}
