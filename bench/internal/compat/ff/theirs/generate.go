//go:build ondemand

package theirs

//go:generate go run ../../../cmd/runffjson types.go
