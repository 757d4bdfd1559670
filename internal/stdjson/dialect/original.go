package dialect

import "encoding/json"

// These are the functions of encoding/json that must run its own code. In a whole build it forwards
// to this module, and package shim replaces them with the originals.
var (
	Marshal    = json.Marshal
	Unmarshal  = json.Unmarshal
	NewDecoder = json.NewDecoder
)
