package compatimpl_test

import (
	"fmt"

	"github.com/briskjson/briskjson/briskimpl"
	"github.com/briskjson/briskjson/compat/compatimpl"
	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

type Digest [3]byte

var file briskimpl.File

// MarshalEasyJSON is a cut-down form of what briskjson -compat easyjson generates.
func (v Digest) MarshalEasyJSON(w *jwriter.Writer) {
	compatimpl.MarshalEasyJSON(w, &file, func(e *briskimpl.Encoder) int {
		return compatimpl.EncodeByteArray(e, 0, v[:], false)
	})
}

// Generated code keeps easyjson's base64 for a byte array, where encoding/json writes
// [1,2,3]. Leave such methods to the generator.
func Example() {
	out, err := easyjson.Marshal(Digest{1, 2, 3})
	fmt.Println(string(out), err)
	// Output: "AQID" <nil>
}
