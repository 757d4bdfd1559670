//go:build ondemand

package briskstd

//go:generate go run ../../cmd/copytypes ../plain small.go cloudflare.go stripe.go tweet_search.go twitter.go openrtb.go
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -std_marshalers copied.go
