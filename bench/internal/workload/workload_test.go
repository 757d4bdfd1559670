package workload

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

func load(t *testing.T, w Workload) []byte {
	t.Helper()
	document, err := w.Load()
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// strictly decodes the document, allowing no unknown member, and encodes it again.
func strictly(document []byte, v any) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return nil, err
	}
	return json.Marshal(v)
}

// outline returns the document's data without its strings, some of which, such
// as times, are spelled anew when they are encoded.
func outline(t *testing.T, document []byte) any {
	t.Helper()
	var blank func(v any) any
	blank = func(v any) any {
		switch v := v.(type) {
		case string:
			return ""
		case []any:
			for i := range v {
				v[i] = blank(v[i])
			}
		case map[string]any:
			for key := range v {
				v[key] = blank(v[key])
			}
		}
		return v
	}
	var data any
	if err := json.Unmarshal(document, &data); err != nil {
		t.Fatal(err)
	}
	return blank(data)
}

func TestTypesCoverEveryField(t *testing.T) {
	for _, w := range All() {
		t.Run(w.Name, func(t *testing.T) {
			document := load(t, w)
			plain, err := strictly(document, w.NewPlain())
			if w.Is(Partial) {
				if err == nil {
					t.Error("the partial type skips nothing")
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(outline(t, plain), outline(t, document)) {
				t.Error("a round trip adds, drops or changes a member")
			}
			if generated, err := strictly(document, w.NewGenerated()); err != nil || !bytes.Equal(generated, plain) {
				t.Errorf("the generated twin differs (error: %v): run go generate", err)
			}
		})
	}
}

func TestDocumentsDoNotVary(t *testing.T) {
	for _, w := range All() {
		if !bytes.Equal(load(t, w), load(t, w)) {
			t.Errorf("%s differs from one load to the next", w.Name)
		}
	}
}

func TestShufflingChangesOnlyTheOrder(t *testing.T) {
	all := All()
	named := func(name string) (document []byte, data any) {
		document = load(t, all[slices.IndexFunc(all, func(w Workload) bool { return w.Name == name })])
		if err := json.Unmarshal(document, &data); err != nil {
			t.Fatal(err)
		}
		return bytes.TrimSpace(document), data
	}
	original, originalData := named("twitter_status")
	shuffled, shuffledData := named("twitter_shuffled")
	if bytes.Equal(shuffled, original) {
		t.Error("the order is the same")
	}
	if len(shuffled) != len(original) || !reflect.DeepEqual(shuffledData, originalData) {
		t.Errorf("the data or the size changed: %d bytes, from %d", len(shuffled), len(original))
	}
}
