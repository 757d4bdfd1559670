package everyday

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// Peers count too: one that failed would leave its row to a slower one, and flatter us.
func TestEveryLibraryAgreesWithEncodingJSON(t *testing.T) {
	for _, tab := range append(Codecs(), Table(), Entry()) {
		for _, w := range tab.Workloads {
			trial, err := tab.Prepare(w)
			if err != nil {
				t.Fatalf("%s: %v", w.Name, err)
			}
			for _, cell := range trial.Cells() {
				if cell.Fault != nil && (cell.Library.Ours || !cell.Absent) {
					t.Errorf("%s, %s: %v", w.Name, cell.Library.Name, cell.Fault)
				}
			}
		}
	}
}

func load(t *testing.T, c table.Case) [][]byte {
	t.Helper()
	documents, err := c.Load()
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	return documents
}

func TestDocumentsDifferWithinARowButNotBetweenRuns(t *testing.T) {
	for _, c := range slices.Concat(cases(), variedCases(), entryCases()) {
		documents := load(t, c)
		texts, sizes := map[string]bool{}, map[int]bool{}
		for _, document := range documents {
			texts[string(document)], sizes[len(document)] = true, true
		}
		if len(texts) < len(documents)*8/10 || len(sizes) < 10 { // small numbers repeat
			t.Errorf("%s: %d documents have %d texts and %d sizes", c.Name, len(documents), len(texts), len(sizes))
		}
		if !reflect.DeepEqual(load(t, c), documents) {
			t.Errorf("%s: a second run has other documents", c.Name)
		}
	}
}

func TestANamePicksOneRow(t *testing.T) {
	all := slices.Concat(cases(), variedCases(), entryCases())
	for i, a := range all {
		for j, b := range all {
			if i != j && strings.Contains(b.Name, a.Name) {
				t.Errorf("%s picks %s too", a.Name, b.Name)
			}
		}
	}
}

func TestAliasMethodsCallTheLibraryBeingMeasured(t *testing.T) {
	calls := 0
	counting := library.Library{
		Marshal:   func(v any) ([]byte, error) { calls++; return json.Marshal(v) },
		Unmarshal: func(text []byte, v any) error { calls++; return json.Unmarshal(text, v) },
	}
	document := []byte(`{"tracks":[{},{}]}`)
	for _, c := range throughLibrary(both("alias", 0, newPlaylist)) {
		calls = 0
		work, err := c.Call([][]byte{document, document})
		if err == nil {
			err = work.For(counting)(func(call.Result) {})
		}
		// For each document: the row's own call, the playlist's, and one for each track.
		if err != nil || calls != 8 {
			t.Errorf("%s: %d calls and the error %v, want 8 and none", c.Name, calls, err)
		}
	}
}
