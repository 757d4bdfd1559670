// Package easystd is a copy of part of package plain with easyjson's
// MarshalJSON and UnmarshalJSON, to be called through encoding/json.
package easystd
