package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/library"
)

// streams reads the text in place of what it is given.
func streams(text string) library.Library {
	decoder := func(io.Reader) library.Decoder { return json.NewDecoder(bytes.NewBufferString(text)) }
	return library.Library{NewDecoder: decoder}
}

func TestEveryResultOfACaseIsChecked(t *testing.T) {
	const first, second = `{"A":1,"B":2}`, `{"A":300,"B":4}`
	load := func() ([][]byte, error) { return [][]byte{[]byte(first), []byte(second)}, nil }
	reordering := library.Library{Marshal: func(v any) ([]byte, error) {
		return json.Marshal(struct{ B, A int64 }{v.(*pair).B, v.(*pair).A})
	}}
	ours := reordering
	ours.Ours = true
	for name, test := range map[string]struct {
		call    call.Call
		library library.Library
		fault   error
		inexact bool
	}{
		"same values":   {call: call.DecodeStream[pair], library: streams(first + second)},
		"wrong value":   {call: call.Unmarshal[pair], library: reads(first), fault: errWrong},
		"wrong text":    {call: call.Marshal[pair], library: writes(second), fault: errWrong},
		"too few":       {call: call.DecodeStream[pair], library: streams(first), fault: errCount},
		"too many":      {call: call.DecodeStream[pair], library: streams(first + second + "{}"), fault: errCount},
		"peer reorders": {call: call.Marshal[pair], library: reordering, inexact: true},
		"we reorder":    {call: call.Marshal[pair], library: ours, fault: errInexact},
		"no such call":  {call: call.Compact, fault: errNoCall},
	} {
		tab := Table{Libraries: []library.Library{test.library}}.With("", Case{Load: load, Call: test.call})
		trial, err := tab.Prepare(tab.Workloads[0])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		cell := trial.Cells()[0]
		if !errors.Is(cell.Fault, test.fault) || cell.Inexact != test.inexact {
			t.Errorf("%s: fault = %v, inexact = %t", name, cell.Fault, cell.Inexact)
		}
		if trial.row.Bytes != 14 {
			t.Errorf("%s: %d bytes for a document, want 14", name, trial.row.Bytes)
		}
	}
}
