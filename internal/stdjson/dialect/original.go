package dialect

import "encoding/json"

// These must run the code of encoding/json itself. In a whole build, that package forwards to this module, so package
// shim replaces them with the original functions.
var (
	Marshal    = json.Marshal
	Unmarshal  = json.Unmarshal
	NewDecoder = json.NewDecoder
)
