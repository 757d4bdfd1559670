// Package theirs declares types that ffjson treats in ways of its own, with its code.
//
// That generator takes 20 seconds, so it is run by hand:
//
//	go run github.com/pquerna/ffjson -force-regenerate types.go
package theirs
