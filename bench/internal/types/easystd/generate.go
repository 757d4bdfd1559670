//go:build ondemand

package easystd

//go:generate go run ../../cmd/copytypes ../plain small.go cloudflare.go stripe.go tweet_search.go twitter.go openrtb.go
//go:generate go tool easyjson -all copied.go
