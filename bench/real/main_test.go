package main

import "testing"

func TestWeAgreeWithEncodingJSON(t *testing.T) {
	tab := realTable()
	for _, w := range tab.Workloads {
		trial, err := tab.Prepare(w)
		if err != nil {
			t.Fatalf("%s: %v", w.Name, err)
		}
		for _, cell := range trial.Cells() {
			if cell.Library.Ours && cell.Fault != nil {
				t.Errorf("%s: %v", w.Name, cell.Fault)
			}
		}
	}
}

func TestMissingFixturesAreAnError(t *testing.T) {
	documents, err := readFixtures("k8s.io/api", "testdata/*.missing")
	if err == nil {
		t.Errorf("no error, and %d documents", len(documents))
	}
}
