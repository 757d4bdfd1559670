package briskimpl_test

import (
	"fmt"

	"github.com/briskjson/briskjson/briskimpl"
	"github.com/briskjson/briskjson/json"
)

type Scores []int

// BriskJSON is a cut-down form of what briskjson generates, with a line of output added.
func (*Scores) BriskJSON(*Scores) briskimpl.Codec {
	return briskimpl.Codec{Decode: func(d *briskimpl.Decoder, i int, v *Scores) int {
		fmt.Println("the type's own code runs")
		return briskimpl.DecodeSlice(d, i, v, (*briskimpl.Decoder).Int)
	}}
}

// Package json finds a type's BriskJSON method by itself, with no registration.
// Leave such methods to the generator; package wire is for hand-written codecs.
func Example() {
	var scores Scores
	err := json.Unmarshal([]byte(`[3, 1, 2]`), &scores)
	fmt.Println(scores, err)
	// Output:
	// the type's own code runs
	// [3 1 2] <nil>
}
