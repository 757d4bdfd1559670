package table

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

type pair struct{ A, B int64 }

var pairs = workload.Workload{
	Load:         func() ([]byte, error) { return []byte(`{"A":0,"B":9007199254740993}`), nil },
	NewPlain:     func() any { return new(pair) },
	NewGenerated: func() any { return new(pair) },
}

func writes(text string) library.Library {
	return library.Library{Marshal: func(any) ([]byte, error) { return []byte(text), nil }}
}

func reads(text string) library.Library {
	return library.Library{Unmarshal: func(_ []byte, v any) error { return json.Unmarshal([]byte(text), v) }}
}

func answers(verdict bool) library.Library {
	return library.Library{Valid: func([]byte) bool { return verdict }}
}

func TestOnlyRightResultsAreMeasured(t *testing.T) {
	const exact, reordered = `{"A":0,"B":9007199254740993}`, `{"B":9007199254740993,"A":0}`
	ours, ungenerated := writes(reordered), writes(exact)
	ours.Ours, ungenerated.Method = true, "Missing"
	relaxed, relaxedWrong := ours, writes(`{"A":1}`)
	relaxed.Relaxed, relaxedWrong.Relaxed = true, true
	tests := []struct {
		name           string
		task           task
		library        library.Library
		inexact, fault bool
	}{
		{name: "same bytes", task: encode, library: writes(exact)},
		{name: "peer reorders", task: encode, library: writes(reordered), inexact: true},
		{name: "we reorder", task: encode, library: ours, fault: true},
		{name: "we reorder, relaxed", task: encode, library: relaxed},
		{name: "wrong, relaxed", task: encode, library: relaxedWrong, fault: true},
		{name: "member dropped", task: encode, library: writes(`{"B":9007199254740993}`), fault: true},
		{name: "digit lost", task: encode, library: writes(`{"A":0,"B":9007199254740992}`), fault: true},
		{name: "no generated code", task: encode, library: ungenerated, fault: true},
		{name: "panic", task: encode, library: library.Library{}, fault: true},
		{name: "same value", task: decode, library: reads(exact)},
		{name: "other value", task: decode, library: reads(`{"A":1}`), fault: true},
		{name: "error", task: decode, library: reads(`{`), fault: true},
		{name: "validates", task: validate, library: library.Library{Valid: json.Valid}},
		{name: "accepts all", task: validate, library: answers(true), fault: true},
		{name: "rejects all", task: validate, library: answers(false), fault: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			trial, err := Table{task: test.task, Libraries: []library.Library{test.library}}.Prepare(pairs)
			if err != nil {
				t.Fatal(err)
			}
			row, err := trial.Measure(measure.Schedule{Rounds: 1, Turn: time.Millisecond})
			if err != nil {
				t.Fatal(err)
			}
			cell := row.Cells[0]
			if cell.Inexact != test.inexact || (cell.Fault != nil) != test.fault || (cell.Speed == 0) != test.fault {
				t.Errorf("inexact = %t, fault = %v, speed = %v", cell.Inexact, cell.Fault, cell.Speed)
			}
		})
	}
}

func TestPrepareReportsAMissingDocument(t *testing.T) {
	missing := errors.New("missing")
	w := workload.Workload{Load: func() ([]byte, error) { return nil, missing }}
	if _, err := All()[0].Prepare(w); !errors.Is(err, missing) {
		t.Errorf("error = %v, want %v", err, missing)
	}
}
