package briskcode_test

import (
	"fmt"

	"github.com/briskjson/briskjson/briskcode"
	"github.com/briskjson/briskjson/json"
)

type User struct{ UserID int }

var file = briskcode.File{Name: "user_briskjson.go", Options: "-snake_case"}

// BriskJSON is what briskjson generates, without the parts that only make it faster.
func (*User) BriskJSON(*User) briskcode.Codec { return briskcode.Codec{File: &file} }

// Package json finds a type's BriskJSON method by itself, with no registration.
// Leave such methods to the generator; package wire is for hand-written codecs.
func Example() {
	out, err := json.Marshal(User{UserID: 7})
	fmt.Println(string(out), err)
	// Output: {"user_id":7} <nil>
}
