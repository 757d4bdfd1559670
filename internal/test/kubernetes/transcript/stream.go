package main

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"sigs.k8s.io/json"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

// randomStream mixes the methods of a Decoder on a few values, which arrive in pieces and with errors.
func randomStream(s random.Source) {
	var input []byte
	for range 1 + s.IntN(4) {
		document := s.JSON()
		if s.OneIn(2) {
			document = s.Document(reflect.ValueOf(Object{}))
		}
		if s.OneIn(4) {
			document = s.Damage(document)
		}
		input = append(append(input, document...), random.Pick(s, "", "\n", " ", strings.Repeat(" ", 600))...)
	}
	calls, reader := random.New(s.Uint64()), &erraticReader{s: random.New(s.Uint64()), rest: input, most: random.Pick(s, 1, 7, 100, 1<<20)}
	printLine("a stream of "+dump.Clip(fmt.Sprintf("%q", input)), func() string {
		decoder := json.NewDecoderCaseSensitivePreserveInts(reader)
		var log strings.Builder
		var results []any
		for range 12 {
			var result any
			var err error
			switch calls.IntN(6) {
			case 0:
				result, err = decoder.Token()
			case 1:
				result = decoder.More()
			default:
				result = random.Pick[any](calls, new(any), new(Object), new(Logged), new([]string), 0)
				err = decoder.Decode(result)
			}
			buffered, _ := io.ReadAll(decoder.Buffered())
			fmt.Fprintf(&log, "%s at %d, buffered %q, reads %v; ", describe(err), decoder.InputOffset(), buffered, reader.sizes)
			results, reader.sizes = append(results, result), nil
		}
		// The results are read last, in case one points into the Decoder's buffer.
		return log.String() + dump.Value(results)
	})
}

var errRead = errors.New("the read has failed")

// erraticReader logs the size of each buffer that it is given. Its errors come with or without data, and do not last.
type erraticReader struct {
	s     random.Source
	rest  []byte
	most  int
	sizes []int
}

func (r *erraticReader) Read(p []byte) (int, error) {
	r.sizes = append(r.sizes, len(p))
	n := copy(p, r.rest[:min(len(r.rest), r.s.IntN(r.most+1))])
	switch r.rest = r.rest[n:]; {
	case len(r.rest) == 0 && r.s.OneIn(2):
		return n, io.EOF
	case r.s.OneIn(4 + 1000/r.most):
		return n, random.Pick(r.s, errRead, io.EOF)
	}
	return n, nil
}
