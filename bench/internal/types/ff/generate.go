//go:build ondemand

package ff

//go:generate go run ../../cmd/copytypes ../plain small.go cloudflare.go stripe.go tweet_search.go twitter.go golang.go
//go:generate go run ../../cmd/runffjson copied.go
