// Package theirs declares types that ffjson treats in ways of its own, with its code.
package theirs

//go:generate go run ../../../cmd/runffjson types.go
