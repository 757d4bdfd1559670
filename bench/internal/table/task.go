package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
)

var (
	errWrong    = errors.New("the data differs from that of encoding/json")
	errInexact  = errors.New("the data is that of encoding/json, but in another form")
	errRejected = errors.New("rejects the document")
	errAccepted = errors.New("accepts half of the document")
)

// A task sets up a job on a document. Fresh returns a pointer to a new destination.
type task func(document []byte, fresh func() any) (job, error)

// A job is a task on one document and one type, for any library.
type job struct {
	size int // bytes read or written by one operation

	// check does the job once. A result is inexact if it has the data of
	// encoding/json's in another form.
	check func(library.Library) (inexact bool, fault error)

	// op must not refer to what check expects, which would then stay in the heap.
	op func(library.Library) measure.Op
}

func decode(document []byte, fresh func() any) (job, error) {
	want := fresh()
	if err := json.Unmarshal(document, want); err != nil {
		return job{}, err
	}
	return job{
		size: len(document),
		check: func(lib library.Library) (bool, error) {
			// Wiping the input exposes a library that does not copy its strings.
			got, input := fresh(), bytes.Clone(document)
			if err := lib.Unmarshal(input, got); err != nil {
				return false, err
			}
			clear(input)
			return compareValues(got, want)
		},
		op: func(lib library.Library) measure.Op {
			return func() error { return lib.Unmarshal(document, fresh()) }
		},
	}, nil
}

func encode(document []byte, fresh func() any) (job, error) {
	value := fresh()
	if err := json.Unmarshal(document, value); err != nil {
		return job{}, err
	}
	if boxed, ok := value.(*any); ok {
		value = *boxed
	}
	want, err := json.Marshal(value)
	if err != nil {
		return job{}, err
	}
	return job{
		size: len(want),
		check: func(lib library.Library) (bool, error) {
			got, err := lib.Marshal(value)
			if err != nil {
				return false, err
			}
			return compareTexts(got, want, fresh)
		},
		op: func(lib library.Library) measure.Op {
			return func() error {
				_, err := lib.Marshal(value)
				return err
			}
		},
	}, nil
}

func validate(document []byte, _ func() any) (job, error) {
	op := func(lib library.Library) measure.Op {
		return func() error {
			if !lib.Valid(document) {
				return errRejected
			}
			return nil
		}
	}
	return job{
		size: len(document),
		check: func(lib library.Library) (bool, error) {
			if lib.Valid(document[:len(document)/2]) {
				return false, errAccepted
			}
			return false, op(lib)()
		},
		op: op,
	}, nil
}

// compareValues calls values inexact if they differ but encode alike, as two
// representations of one time zone do.
func compareValues(got, want any) (inexact bool, fault error) {
	if reflect.DeepEqual(got, want) {
		return false, nil
	}
	gotText, gotErr := json.Marshal(got)
	wantText, wantErr := json.Marshal(want)
	if gotErr != nil || wantErr != nil || !bytes.Equal(gotText, wantText) {
		return false, errWrong
	}
	return true, nil
}

// compareTexts calls texts inexact if they differ but decode alike: both into
// any, which sees every member, and into their type, which sees every digit.
func compareTexts(got, want []byte, fresh func() any) (inexact bool, fault error) {
	if bytes.Equal(got, want) {
		return false, nil
	}
	for _, pair := range [][2]any{{new(any), new(any)}, {fresh(), fresh()}} {
		if json.Unmarshal(got, pair[0]) != nil || json.Unmarshal(want, pair[1]) != nil ||
			!reflect.DeepEqual(pair[0], pair[1]) {
			return false, errWrong
		}
	}
	return true, nil
}
