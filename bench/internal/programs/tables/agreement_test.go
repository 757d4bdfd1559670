package main

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/workload"
	"github.com/briskjson/briskjson/json"
)

func eachDocument(t *testing.T, test func(t *testing.T, w workload.Workload, document []byte)) {
	for _, w := range workload.All() {
		t.Run(w.Name, func(t *testing.T) {
			document, err := w.Load()
			if err != nil {
				t.Fatal(err)
			}
			test(t, w, document)
		})
	}
}

// destinations returns a maker of values for the engine, for generated code and for any.
func destinations(w workload.Workload) []func() any {
	return []func() any{w.NewPlain, w.NewGenerated, func() any { return new(any) }}
}

// Without this, the tests below could run the engine twice, or compare generated code with itself.
func TestOnlyTheTwinsHaveGeneratedCode(t *testing.T) {
	for _, w := range workload.All() {
		if plain := reflect.TypeOf(w.NewPlain()); plain.NumMethod() > 0 {
			t.Errorf("%v has methods", plain)
		}
		twin := reflect.TypeOf(w.NewGenerated())
		for method, want := range map[string]bool{"BriskJSON": true, "MarshalJSON": false, "UnmarshalJSON": false} {
			if _, got := twin.MethodByName(method); got != want {
				t.Errorf("%v has %s: %t, want %t", twin, method, got, want)
			}
		}
	}
}

func TestDocumentsAgree(t *testing.T) {
	eachDocument(t, func(t *testing.T, w workload.Workload, document []byte) {
		agreeOnReading(t, "whole", w, document)
		for _, fresh := range destinations(w) {
			value := fresh()
			if err := stdjson.Unmarshal(document, value); err != nil {
				t.Fatal(err)
			}
			want, err := stdjson.Marshal(value)
			if err != nil {
				t.Fatal(err)
			}
			if got, err := json.Marshal(value); err != nil {
				t.Errorf("Marshal(%T): %v", value, err)
			} else if !bytes.Equal(got, want) {
				t.Errorf("Marshal(%T): %s", value, firstDifference(got, want))
			}
		}
	})
}

func TestTruncatedDocumentsAgree(t *testing.T) {
	eachDocument(t, func(t *testing.T, w workload.Workload, document []byte) {
		random := rand.New(rand.NewPCG(1, uint64(len(document))))
		for range attempts(document) {
			end := random.IntN(len(document))
			agreeOnReading(t, fmt.Sprintf("cut at %d", end), w, document[:end])
		}
	})
}

func TestDamagedDocumentsAgree(t *testing.T) {
	const significant = "{}[]:,\"\\ \n-+.09eEntfuA\x00\x1f\x7f\x80\xc3\xff"
	eachDocument(t, func(t *testing.T, w workload.Workload, document []byte) {
		random := rand.New(rand.NewPCG(2, uint64(len(document))))
		for range attempts(document) {
			at, with := random.IntN(len(document)), significant[random.IntN(len(significant))]
			damaged := bytes.Clone(document)
			damaged[at] = with
			agreeOnReading(t, fmt.Sprintf("byte %d set to %#02x", at, with), w, damaged)
		}
	})
}

// attempts gives each document a like share of the time.
func attempts(document []byte) int {
	return min(max(2_000_000/len(document), 4), 500)
}

// agreeOnReading compares the verdict, the error and the value with those of encoding/json.
func agreeOnReading(t *testing.T, label string, w workload.Workload, input []byte) {
	t.Helper()
	if got, want := json.Valid(input), stdjson.Valid(input); got != want {
		t.Fatalf("%s: Valid = %t, want %t", label, got, want)
	}
	for _, fresh := range destinations(w) {
		got, want := fresh(), fresh()
		gotErr, wantErr := json.Unmarshal(input, got), stdjson.Unmarshal(input, want)
		if describe(gotErr) != describe(wantErr) {
			t.Fatalf("%s: Unmarshal(%T):\n got %s\nwant %s", label, got, describe(gotErr), describe(wantErr))
		}
		if !reflect.DeepEqual(got, want) {
			gotText, _ := stdjson.Marshal(got)
			wantText, _ := stdjson.Marshal(want)
			t.Fatalf("%s: Unmarshal(%T) gives another value; encoded, %s", label, got, firstDifference(gotText, wantText))
		}
	}
}

func describe(err error) string { return fmt.Sprintf("%T: %[1]v", err) }

func firstDifference(got, want []byte) string {
	if bytes.Equal(got, want) {
		return "the bytes are the same"
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	from := max(at-40, 0)
	return fmt.Sprintf("byte %d differs:\n got %.80q\nwant %.80q", at, got[from:], want[from:])
}
