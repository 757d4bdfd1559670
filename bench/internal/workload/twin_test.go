package workload

import (
	"slices"
	"testing"
)

func TestEveryTwinHasTheLayoutOfItsPlainType(t *testing.T) {
	for _, w := range slices.Concat(All(), ClassicSizes()) {
		for twin := range FF + 1 {
			if fresh := w.Maker(twin); fresh != nil {
				if _, err := View(w.NewPlain(), fresh()); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestViewSharesMemoryOnlyBetweenCopies(t *testing.T) {
	type original struct{ Items []int64 }
	type twin struct{ Items []int64 }
	value := &original{Items: []int64{1}}
	view, err := View(value, new(twin))
	if err != nil || &view.(*twin).Items != &value.Items {
		t.Errorf("View = %v, %v, want the same memory", view, err)
	}
	for _, other := range []any{new(struct{ Items []*int }), new(struct{ A, B, C int64 }), new(any)} {
		if _, err := View(value, other); err == nil {
			t.Errorf("no error for %T", other)
		}
	}
}
