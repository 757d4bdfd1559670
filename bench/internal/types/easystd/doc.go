// Package easystd is a copy of part of package plain with easyjson's
// MarshalJSON and UnmarshalJSON, to be called through encoding/json.
package easystd

//go:generate go run ../../cmd/copytypes ../plain small.go cloudflare.go stripe.go tweet_search.go twitter.go openrtb.go
//go:generate go tool easyjson -all types.go
