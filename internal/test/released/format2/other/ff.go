package other

import fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"

// Fast has the JSON that ffjson gave it.
type Fast struct {
	Count  int `json:",string"`
	Zero   int `json:",omitzero"`
	Pair   [2]int
	Labels map[string]int
	Fixed  Fixed
}

// Fixed has a hand-written ffjson method.
//
//briskjson:skip
type Fixed struct{}

// MarshalJSONBuf writes an empty object.
func (*Fixed) MarshalJSONBuf(buf fflib.EncodingBuffer) error {
	_, err := buf.WriteString("{ }")
	return err
}
