// Package briskstd is a copy of part of package plain with briskjson's
// MarshalJSON and UnmarshalJSON, to be called through encoding/json.
package briskstd

//go:generate go run ../../cmd/copytypes ../plain small.go cloudflare.go stripe.go tweet_search.go twitter.go openrtb.go
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -std_marshalers types.go
