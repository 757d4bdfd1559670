// Runffjson writes types_ffjson.go for a copy of package plain in the current
// directory. It is run by go generate.
//
// It calls ffjson's generator as a library, because ffjson's own command
// rebuilds the standard library on every run.
package main

import (
	"os"
	"reflect"

	inception "github.com/pquerna/ffjson/inception"
	"github.com/pquerna/ffjson/shared"

	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

func main() {
	generator := inception.NewInception("types.go", os.Getenv("GOPACKAGE"), "types_ffjson.go", false)
	ours := reflect.TypeFor[plain.Search]().PkgPath()
	seen := map[reflect.Type]bool{}
	var add func(t reflect.Type)
	add = func(t reflect.Type) {
		switch t.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			add(t.Elem())
		case reflect.Struct:
			if seen[t] || t.PkgPath() != ours {
				return
			}
			seen[t] = true
			generator.Add(shared.InceptionType{Obj: reflect.Zero(t).Interface()})
			for field := range t.Fields() {
				add(field.Type)
			}
		}
	}
	add(reflect.TypeFor[plain.Search]())
	add(reflect.TypeFor[plain.LogRecord]())
	add(reflect.TypeFor[plain.Customer]())
	add(reflect.TypeFor[plain.SourceHistory]())
	generator.Execute()
}
