package rewrite

import (
	"context"
	"maps"
	"os"
	"testing"
)

func expect(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	got := map[string]string{}
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(text)
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestAllOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Apply([]Change{{"a", []byte("1")}, {"b", []byte("2")}}); err != nil {
		t.Fatal(err)
	}
	changes := []Change{{"a", []byte("3")}, {"b", nil}, {"c", []byte("4")}}
	// The first fails before anything is renamed, and the second after the rest are.
	for _, bad := range []Change{{"missing/d", []byte("5")}, {"missing", nil}} {
		if Apply(append(changes, bad)) == nil {
			t.Errorf("%s: no error", bad.Path)
		}
		expect(t, map[string]string{"a": "1", "b": "2"})
	}
	if err := Apply(changes); err != nil {
		t.Fatal(err)
	}
	expect(t, map[string]string{"a": "3", "c": "4"})
}

func TestInterruptLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	if cancel(); apply(ctx, []Change{{"a", []byte("1")}}) == nil {
		t.Error("no error")
	}
	expect(t, map[string]string{})
}
