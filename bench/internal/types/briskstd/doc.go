// Package briskstd is a copy of part of package plain with briskjson's
// MarshalJSON and UnmarshalJSON, to be called through encoding/json.
package briskstd
