//go:build ondemand

package generated

//go:generate go run ../../cmd/copytypes ../plain
//go:generate go tool easyjson -all -no_std_marshalers copied.go
//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all copied.go
