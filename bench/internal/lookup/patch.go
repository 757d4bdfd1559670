package lookup

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/query"
)

// A patcher reads a patch and applies it.
type patcher func(data, patch []byte) ([]byte, error)

// A patchFormat is one kind of patch, with the functions that apply it.
type patchFormat struct {
	name         string
	ours, theirs patcher
	// edit makes random edits to a decoded document, and returns the patch for them.
	edit func(f fake.Source, document *store, edits int) (patch any)
	// newStore returns a document with the records in the form that the format can edit.
	newStore func(records []record) store
}

// A store is a document to be patched. A merge patch cannot reach into an array, so its records have keys.
type store struct {
	List  []record          `json:"list,omitempty"`
	ByKey map[string]record `json:"by_key,omitempty"`
}

func patchTable() table.Table {
	t := table.Table{
		Name: "query-patch", Title: "Patch and MergePatch, against evanphx/json-patch", Extra: true,
		Note:      "Few is 5 edits of 5 KB, and many is 3,000 edits of 1 MB. Both sides read the patch each time.",
		Libraries: []library.Library{{Name: "query", Ours: true}, {Name: "evanphx"}},
	}
	formats := []patchFormat{
		{"patch", query.Patch, decodeAndApply, editList, func(records []record) store { return store{List: records} }},
		{"merge", query.MergePatch, jsonpatch.MergePatch, editByKey, keyed},
	}
	for _, format := range formats {
		t = t.With("few", format.row("few", 100, 6, 5))
	}
	for _, format := range formats {
		t = t.With("many", format.row("many", 1, 1200, 3000))
	}
	return t
}

func decodeAndApply(data, patch []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, err
	}
	return operations.Apply(data)
}

func (format patchFormat) row(size string, documents, records, edits int) table.Case {
	load := fake.Documents(documents, func(f fake.Source) store {
		return format.newStore(fake.Several(records, func() record { return newRecord(f) }))
	})
	return table.Case{Name: format.name + "-" + size, Load: load, Call: format.patching(edits)}
}

// patching checks each library against the same edits of Go values.
func (format patchFormat) patching(edits int) call.Call {
	return func(documents [][]byte) (call.Work, error) {
		f, patches, edited := fake.New(), make([][]byte, len(documents)), make([]store, len(documents))
		for n, document := range documents {
			err := json.Unmarshal(document, &edited[n])
			if err != nil {
				return call.Work{}, err
			}
			if patches[n], err = json.Marshal(format.edit(f, &edited[n], edits)); err != nil {
				return call.Work{}, err
			}
		}
		return call.Work{Fresh: func() any { return new(store) }, For: func(lib library.Library) call.Pass {
			result := func(n int) ([]byte, error) { return json.Marshal(edited[n]) }
			if apply := map[string]patcher{"query": format.ours, "evanphx": format.theirs}[lib.Name]; apply != nil {
				result = func(n int) ([]byte, error) { return apply(documents[n], patches[n]) }
			}
			return func(emit func(call.Result)) error {
				for n := range documents {
					text, err := result(n)
					if err != nil {
						return err
					}
					emit(call.Result{Text: text})
				}
				return nil
			}
		}}, nil
	}
}

type operation struct {
	Op    string `json:"op"`
	From  string `json:"from,omitempty"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
}

func editList(f fake.Source, document *store, edits int) any {
	return fake.Several(edits, func() operation {
		n := f.IntN(len(document.List))
		r, path := &document.List[n], fmt.Sprint("/list/", n)
		switch kind := f.IntN(10); {
		case kind < 1:
			return operation{Op: "test", Path: path + "/id", Value: r.ID}
		case kind < 2:
			moved, to := *r, f.IntN(len(document.List))
			document.List = slices.Insert(slices.Delete(document.List, n, n+1), to, moved)
			return operation{Op: "move", From: path, Path: fmt.Sprint("/list/", to)}
		case kind < 4 && len(r.Items) > 0:
			r.Items = r.Items[1:]
			return operation{Op: "remove", Path: path + "/items/0"}
		case kind < 6:
			r.Tags = append(r.Tags, f.Word())
			return operation{Op: "add", Path: path + "/tags/-", Value: r.Tags[len(r.Tags)-1]}
		case kind < 8:
			r.Client.IP = f.IP()
			return operation{Op: "replace", Path: path + "/client/ip", Value: r.Client.IP}
		}
		r.Status = f.Between(200, 503)
		return operation{Op: "replace", Path: path + "/status", Value: r.Status}
	})
}

func keyOf(n int) string { return fmt.Sprint("r", n) }

func keyed(records []record) store {
	byKey := map[string]record{}
	for n, r := range records {
		byKey[keyOf(n)] = r
	}
	return store{ByKey: byKey}
}

func editByKey(f fake.Source, document *store, edits int) any {
	type object = map[string]any
	changes := map[string]object{}
	// Each edit has a record and a kind of its own, so that none replaces another in the patch.
	const kinds = 4
	for _, choice := range f.Perm(kinds * len(document.ByKey))[:edits] {
		key := keyOf(choice / kinds)
		r := document.ByKey[key]
		if changes[key] == nil {
			changes[key] = object{}
		}
		switch change := changes[key]; choice % kinds {
		case 0:
			r.Status = f.Between(200, 503)
			change["status"] = r.Status
		case 1:
			r.Client.IP = f.IP()
			change["client"] = object{"ip": r.Client.IP}
		case 2:
			r.Tags = fake.Several(2, f.Word)
			change["tags"] = r.Tags
		default:
			// The new key sorts last, so the result has the very text of the edited value.
			old, added := slices.Min(slices.Collect(maps.Keys(r.Labels))), "zz-"+f.Word()
			delete(r.Labels, old)
			r.Labels[added] = f.Word()
			change["labels"] = object{old: nil, added: r.Labels[added]}
		}
		document.ByKey[key] = r
	}
	return object{"by_key": changes}
}
