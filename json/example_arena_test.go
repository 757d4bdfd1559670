package json_test

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/json"
)

func ExampleArena() {
	type Order struct {
		Customer string   `json:"customer"`
		Items    []string `json:"items"`
	}
	var arena json.Arena
	var customers []string
	for _, body := range []string{`{"customer":"Ada","items":["tea","milk"]}`, `{"customer":"Bo"}`} {
		arena.Reset()
		var order Order
		if err := arena.Unmarshal([]byte(body), &order); err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(order.Customer, order.Items)
		customers = append(customers, strings.Clone(order.Customer)) // This must outlive the next Reset.
	}
	fmt.Println(customers)
	// Output:
	// Ada [tea milk]
	// Bo []
	// [Ada Bo]
}

func ExampleLines_reuseRecord() {
	type Request struct {
		Path  string `json:"path"`
		Bytes int    `json:"bytes"`
	}
	log := strings.NewReader(`{"path":"/a","bytes":10}` + "\n" + `{"path":"/b"}` + "\n")
	for request, err := range json.Lines[Request](log, json.ReuseRecord) {
		fmt.Println(request.Path, request.Bytes, err)
	}
	// Output:
	// /a 10 <nil>
	// /b 0 <nil>
}
