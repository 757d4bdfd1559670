package call

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/json"
)

// Parse has briskjson's Parse read each document, and others their Unmarshal.
func Parse[T any](documents [][]byte) (Work, error) {
	return againstUnmarshal[T](documents, decoding[T](documents, func(document []byte, v any) error {
		_, err := json.Parse(document, v, 0)
		return err
	})), nil
}

// Decoder is like [Parse], for a new Decoder on each document.
func Decoder[T any](documents [][]byte) (Work, error) {
	var body reader
	return againstUnmarshal[T](documents, decoding[T](documents, func(document []byte, v any) error {
		return json.NewDecoder(body.of(document)).Decode(v)
	})), nil
}

// Lines is like [Parse], for Lines on a stream of all documents.
func Lines[T any](documents [][]byte) (Work, error) {
	return againstUnmarshal[T](documents, iterating(lines(documents), json.Lines[T])), nil
}

// Elements is like [Parse], for Elements on an array of all documents.
func Elements[T any](documents [][]byte) (Work, error) {
	array := slices.Concat([]byte("["), bytes.Join(documents, []byte(",")), []byte("]"))
	return againstUnmarshal[T](documents, iterating(array, json.Elements[T])), nil
}

// ElementsAt is like [Elements], for that array under two keys.
func ElementsAt[T any](documents [][]byte) (Work, error) {
	page := slices.Concat([]byte(`{"data":{"items":[`), bytes.Join(documents, []byte(",")), []byte(`]},"next":null}`))
	return againstUnmarshal[T](documents, iterating(page, json.Elements[T], json.At("/data/items"))), nil
}

func againstUnmarshal[T any](documents [][]byte, ours Pass) Work {
	return Work{For: func(lib library.Library) Pass {
		if lib.Ours {
			return ours
		}
		return decoding[T](documents, lib.Unmarshal)
	}}
}

func iterating[T any](stream []byte, values func(io.Reader, ...json.StreamOption) iter.Seq2[T, error], options ...json.StreamOption) Pass {
	return func(emit func(Result)) error {
		var v T
		var err error
		for v, err = range values(new(reader).of(stream), options...) {
			if err != nil {
				return err
			}
			emit(Result{Value: &v})
		}
		return nil
	}
}
