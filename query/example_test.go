package query_test

import (
	"errors"
	"fmt"

	"github.com/briskjson/briskjson/query"
)

var order = []byte(`{"user": {"name": "Ada", "tags": ["new", "eu"]}, "items": [{"sku": "A1", "price": 8}, {"sku": "B2", "price": 12.5}]}`)

func ExampleGet() {
	v, err := query.Get(order, "/user/tags/1")
	if err != nil {
		panic(err)
	}
	tag, _ := v.Text()
	_, err = query.Get(order, "/user/age")
	fmt.Println(tag, errors.Is(err, query.ErrNotFound))
	// Output: eu true
}

func ExamplePeek() {
	v, err := query.Peek([]byte(`{"type": "ping", "rest": is never read`), "/type")
	fmt.Println(v, err)
	// Output: "ping" <nil>
}

func ExampleGetMany() {
	var values [3]query.Value
	err := query.GetMany(order, []string{"/user/name", "/items/1/price", "/note"}, values[:])
	fmt.Println(values[0], values[1], values[2].Kind() == query.Invalid, err)
	// Output: "Ada" 12.5 true <nil>
}

func ExampleSet() {
	out, _ := query.Set([]byte(`{"tags": ["a"], "price": 1.50}`), "/tags/-", "b")
	out, _ = query.Set(out, query.Pointer("a/b"), true)
	fmt.Println(string(out))
	// Output: {"tags": ["a","b"], "price": 1.50,"a/b":true}
}

func ExampleDelete() {
	out, _ := query.Delete([]byte(`{"token": "x", "id": 1, "token": "y"}`), "/token")
	fmt.Println(string(out))
	// Output: {"id": 1}
}

func ExampleCompile() {
	path, err := query.Compile("$.items[?@.price > 10].sku")
	if err != nil {
		panic(err)
	}
	fmt.Println(path.Select(order))
	_, err = query.Compile("$.items[?@.price = 10]")
	fmt.Println(err)
	// Output:
	// ["B2"] <nil>
	// query: bad path, offset 17, at "= 10]": write "==" to compare, and match or search for a pattern
}

func ExampleValue_Members() {
	user, _ := query.Get(order, "/user")
	for key, v := range user.Members() {
		fmt.Println(key, v)
	}
	// Output:
	// name "Ada"
	// tags ["new", "eu"]
}

func ExamplePatch() {
	config := []byte(`{
  "version": 7,
  "price": 1.50,
  "hosts": []
}`)
	patch := []byte(`[
		{"op": "test", "path": "/version", "value": 7},
		{"op": "replace", "path": "/version", "value": 8},
		{"op": "add", "path": "/hosts/-", "value": "a.example"}
	]`)
	out, err := query.Patch(config, patch)
	fmt.Println(string(out), err)
	_, err = query.Patch(out, patch)
	fmt.Println(errors.Is(err, query.ErrTestFailed), err)
	// Output:
	// {
	//   "version": 8,
	//   "price": 1.50,
	//   "hosts": [
	//     "a.example"
	//   ]
	// } <nil>
	// true query: operation 0 (op "test", path "/version"): the value differs
}

func ExampleMergePatch() {
	out, err := query.MergePatch(order, []byte(`{"user": {"tags": null, "admin": true}, "items": []}`))
	fmt.Println(string(out), err)
	// Output: {"user": {"name": "Ada", "admin": true}, "items": []} <nil>
}
