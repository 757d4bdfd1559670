// Package ours is a copy of package theirs with the code of -compat ffjson.
package ours

//go:generate go run ../../../cmd/copytypes ../theirs types.go
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -compat ffjson types.go
