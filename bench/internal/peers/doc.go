// Package peers checks what "briskjson migrate" says of jsoniter, goccy, sonic and segmentio against the real libraries.
//
// Its tests run the versions in go.mod. To check another version, give them a copy of that file:
//
//	cp go.mod old.mod && cp go.sum old.sum
//	go get -modfile old.mod github.com/goccy/go-json@v0.10.5
//	go test -modfile old.mod ./internal/peers
//
// With -survey N they also run N random types, and print the differences that no entry accounts for.
package peers
