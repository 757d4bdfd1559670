package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

var (
	errWrong    = errors.New("the data differs from that of encoding/json")
	errInexact  = errors.New("the data is that of encoding/json, but in another form")
	errRejected = errors.New("rejects the document")
	errAccepted = errors.New("accepts half of the document")
)

// A task sets up a job on a document. Plain returns a pointer to a new value
// of a type that encoding/json handles by reflection.
type task func(document []byte, plain func() any) (job, error)

// A job is a task on a row's documents, for any library.
type job struct {
	size      int // bytes read or written by one operation
	documents int // how many those bytes are

	// enter checks one library, on the copy of the type that fresh makes.
	enter func(lib library.Library, fresh func() any) (entry, error)
}

// An entry is a library that has done a job once.
type entry struct {
	inexact bool // its result had the data of encoding/json's in another form

	// newOp makes the operation for one goroutine. It must not refer to what
	// the check expected, which would then stay in the heap.
	newOp func() measure.Op
}

func shared(op measure.Op) func() measure.Op { return func() measure.Op { return op } }

func decode(document []byte, plain func() any) (job, error) {
	want := plain()
	if err := json.Unmarshal(document, want); err != nil {
		return job{}, err
	}
	enter := func(lib library.Library, fresh func() any) (entry, error) {
		got, input := fresh(), bytes.Clone(document)
		next := destinations(lib.Destination, fresh)
		op := func() error { return lib.Unmarshal(document, next()) }
		var err error
		if lib.UnmarshalString != nil {
			text := string(document)
			op = func() error { return lib.UnmarshalString(text, fresh()) }
			err = lib.UnmarshalString(text, got)
		} else {
			err = lib.Unmarshal(input, got)
		}
		if err != nil {
			return entry{}, err
		}
		if !lib.Relaxed {
			clear(input) // exposes a library that does not copy its strings
		}
		if got, err = workload.View(got, want); err != nil {
			return entry{}, err
		}
		inexact, fault := compareValues(got, want)
		return entry{inexact, shared(op)}, fault
	}
	return job{len(document), 1, enter}, nil
}

// destinations returns a function that gives the value for each call.
func destinations(kind library.Destination, fresh func() any) func() any {
	if kind == library.New {
		return fresh
	}
	v := fresh()
	return func() any {
		if kind == library.Cleared {
			reflect.ValueOf(v).Elem().SetZero()
		}
		return v
	}
}

// An output is a way to encode a value. It returns the text, and what makes the operation.
type output func(lib library.Library, value any) ([]byte, func() measure.Op, error)

// encode has each library return a new slice.
func encode(document []byte, plain func() any) (job, error) {
	return encodeTo(document, plain, json.Marshal, marshal)
}

// encodeLike is encode with the output of another library as the right one.
func encodeLike(oracle library.Library) task {
	return func(document []byte, plain func() any) (job, error) {
		return encodeTo(document, plain, oracle.Marshal, marshal)
	}
}

func marshal(lib library.Library, value any) ([]byte, func() measure.Op, error) {
	text, err := lib.Marshal(value)
	return text, shared(func() error {
		_, err := lib.Marshal(value)
		return err
	}), err
}

// encodeInPlace has each library append to one buffer with room to spare.
func encodeInPlace(document []byte, plain func() any) (job, error) {
	buffer := make([]byte, 0, 2*len(document)+4096)
	return encodeTo(document, plain, json.Marshal, func(lib library.Library, value any) ([]byte, func() measure.Op, error) {
		text, err := lib.Append(buffer, value)
		return text, shared(func() error {
			_, err := lib.Append(buffer, value)
			return err
		}), err
	})
}

// write has each library encode to a writer.
func write(document []byte, plain func() any) (job, error) {
	return encodeTo(document, plain, json.Marshal, func(lib library.Library, value any) ([]byte, func() measure.Op, error) {
		var text bytes.Buffer
		err := lib.NewEncoder(&text).Encode(value)
		return bytes.TrimSuffix(text.Bytes(), []byte("\n")), func() measure.Op {
			encoder := lib.NewEncoder(io.Discard)
			return func() error { return encoder.Encode(value) }
		}, err
	})
}

func encodeTo(document []byte, plain func() any, oracle func(any) ([]byte, error), out output) (job, error) {
	source := plain()
	if err := json.Unmarshal(document, source); err != nil {
		return job{}, err
	}
	want, err := oracle(source)
	if err != nil {
		return job{}, err
	}
	enter := func(lib library.Library, fresh func() any) (entry, error) {
		// All libraries read the same memory. A value for each copy of the
		// type would be as many times the work for the collector.
		value, err := workload.View(source, fresh())
		if err != nil {
			return entry{}, err
		}
		if boxed, ok := value.(*any); ok {
			value = *boxed
		}
		got, newOp, err := out(lib, value)
		if err != nil {
			return entry{}, err
		}
		inexact, fault := compareTexts(got, want, plain)
		return entry{inexact, newOp}, fault
	}
	return job{len(want), 1, enter}, nil
}

func validate(document []byte, _ func() any) (job, error) {
	enter := func(lib library.Library, _ func() any) (entry, error) {
		if lib.Valid(document[:len(document)/2]) {
			return entry{}, errAccepted
		}
		op := func() error {
			if !lib.Valid(document) {
				return errRejected
			}
			return nil
		}
		return entry{newOp: shared(op)}, op()
	}
	return job{len(document), 1, enter}, nil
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
