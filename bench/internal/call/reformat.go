package call

import (
	"bytes"
	"encoding/json"

	"github.com/briskjson/briskjson/bench/internal/library"
)

// Compact removes the space from an indented copy of each document.
func Compact(documents [][]byte) (Work, error) {
	indented := make([][]byte, len(documents))
	for i, document := range documents {
		var out bytes.Buffer
		err := json.Indent(&out, document, "", "  ")
		if err != nil {
			return Work{}, err
		}
		indented[i] = out.Bytes()
	}
	return reformatting(indented, func(lib library.Library) reformatter { return lib.Compact }), nil
}

// Indent gives each document two spaces for each level.
func Indent(documents [][]byte) (Work, error) {
	return reformatting(documents, func(lib library.Library) reformatter {
		if lib.Indent == nil {
			return nil
		}
		return func(dst *bytes.Buffer, src []byte) error { return lib.Indent(dst, src, "", "  ") }
	}), nil
}

type reformatter func(dst *bytes.Buffer, src []byte) error

// reformatting reuses one buffer.
func reformatting(documents [][]byte, reformatterOf func(library.Library) reformatter) Work {
	return Work{Fresh: func() any { return new(any) }, For: func(lib library.Library) Pass {
		reformat := reformatterOf(lib)
		if reformat == nil {
			return nil
		}
		var out bytes.Buffer
		return each(documents, func(document []byte) (any, []byte, error) {
			out.Reset()
			err := reformat(&out, document)
			return nil, out.Bytes(), err
		})
	}}
}
