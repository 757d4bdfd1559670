package query_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
)

// edit applies op, which is "replace" or "remove", to all that the path selects.
func edit(data []byte, path *query.Path, op string, value any) ([]byte, error) {
	pointers, err := path.Locate(data)
	if err != nil {
		return nil, err
	}
	// Longer pointers and higher indexes go first, so that no edit moves or removes the value of a later one.
	slices.SortFunc(pointers, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(b, a)) })
	operations := []map[string]any{}
	for _, pointer := range slices.Compact(pointers) {
		operations = append(operations, map[string]any{"op": op, "path": pointer, "value": value})
	}
	patch, err := json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	out, err := query.Patch(data, patch)
	if err != nil {
		return nil, err
	}
	// A path cannot see the first "a" in {"a":{"token":1},"a":{}}, so refuse a result that still repeats a key.
	if _, err := json.Parse(out, new(json.RawMessage), json.RejectDuplicateKeys); err != nil {
		return nil, err
	}
	return out, nil
}

// This redacts every member named token, at any depth.
func ExamplePath_Locate() {
	tokens := query.MustCompile("$..token")
	data := []byte(`{"token": "a", "token": "b", "users/eu": [{"id": 1, "token": {"token": "c"}}]}`)
	fmt.Println(tokens.Locate(data))
	out, err := edit(data, tokens, "replace", "***")
	fmt.Println(string(out), err)
	// Output:
	// [/token /users~1eu/0/token /users~1eu/0/token/token] <nil>
	// {"token": "***", "users/eu": [{"id": 1, "token": "***"}]} <nil>
}
