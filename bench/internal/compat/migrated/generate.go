//go:build ondemand

package migrated

//go:generate go run ../../cmd/copytypes ../../types/plain
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all -compat easyjson -no_std_marshalers copied.go
