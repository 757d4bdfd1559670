package opt_test

import (
	"fmt"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
)

func Example() {
	var patch struct {
		Name  opt.Value[string] `json:"name,omitzero"`
		Email opt.Value[string] `json:"email,omitzero"`
		Age   opt.Value[int]    `json:"age,omitzero"`
	}
	if err := json.Unmarshal([]byte(`{"name": "Ada", "email": null}`), &patch); err != nil {
		fmt.Println(err)
	}
	fmt.Println(patch.Name, patch.Email, patch.Age)
	out, err := json.Marshal(patch)
	fmt.Println(string(out), err)
	// Output:
	// Ada <null> <absent>
	// {"name":"Ada","email":null} <nil>
}

func ExampleValue_Or() {
	var absent opt.Value[int]
	fmt.Println(absent.Or(80), opt.Of(0).Or(80))
	// Output: 80 0
}
