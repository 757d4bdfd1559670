package compatcode_test

import (
	"fmt"

	"github.com/briskjson/briskjson/briskcode"
	"github.com/briskjson/briskjson/compat/compatcode"
	"github.com/briskjson/briskjson/json"
)

type Key struct{ Digest [3]byte }

var file = briskcode.File{Name: "key_briskjson.go", Library: compatcode.EasyJSON}

// BriskJSON is what briskjson -compat easyjson generates, without the parts that only make it faster.
func (*Key) BriskJSON(*Key) briskcode.Codec { return briskcode.Codec{File: &file} }

// An array of bytes is written in base64, as easyjson wrote it.
func Example() {
	out, err := json.Marshal(Key{Digest: [3]byte{1, 2, 3}})
	fmt.Println(string(out), err)
	// Output: {"Digest":"AQID"} <nil>
}
