// Package migrated is a copy of the benchmark's types with the code of -compat easyjson.
package migrated

//go:generate go run ../../cmd/copytypes ../../types/plain
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -compat easyjson -no_std_marshalers types.go
