//go:build ondemand

package ours

//go:generate go run ../../../cmd/copytypes ../theirs types.go
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -compat ffjson copied.go
