package lookup

import "testing"

func TestEveryLibraryFindsWhatDecodingFinds(t *testing.T) {
	for _, tab := range Tables() {
		for _, w := range tab.Workloads {
			trial, err := tab.Prepare(w)
			if err != nil {
				t.Fatalf("%s: %v", w.Name, err)
			}
			for _, cell := range trial.Cells() {
				if cell.Fault != nil {
					t.Errorf("%s, %s: %v", w.Name, cell.Library.Name, cell.Fault)
				}
			}
		}
	}
}
