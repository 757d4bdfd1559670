//go:build ondemand

package theirs

//go:generate go tool easyjson -all types.go
