// Runffjson writes ffjson's code for a file in the current directory, whose package
// must be one of those in roots. It is run by go generate.
//
// It calls ffjson's generator as a library, because ffjson's own command
// rebuilds the standard library on every run.
//
// Usage:
//
//	runffjson file.go
package main

import (
	"log"
	"os"
	"reflect"
	"strings"

	inception "github.com/pquerna/ffjson/inception"
	"github.com/pquerna/ffjson/shared"

	"github.com/briskjson/briskjson/bench/internal/compat/ff/theirs"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// roots has, by package name, the structs that get methods along with those that they hold.
var roots = map[string][]any{
	"ff":     {plain.Search{}, plain.LogRecord{}, plain.Customer{}, plain.SourceHistory{}},
	"theirs": {theirs.Values{}, theirs.Tags{}, theirs.Embedding{}},
}

// skipped has the structs that are there to show what ffjson does with a type that it has not generated.
var skipped = []any{theirs.Plain{}, theirs.Point{}}

func main() {
	log.SetFlags(0)
	log.SetPrefix("runffjson: ")
	pkg := os.Getenv("GOPACKAGE")
	if len(os.Args) != 2 || roots[pkg] == nil {
		log.Fatal("usage: //go:generate runffjson file.go, in a package that has roots")
	}
	input := os.Args[1]
	generator := inception.NewInception(input, pkg, strings.TrimSuffix(input, ".go")+"_ffjson.go", false)
	ours := reflect.TypeOf(roots[pkg][0]).PkgPath()
	seen := map[reflect.Type]bool{}
	for _, v := range skipped {
		seen[reflect.TypeOf(v)] = true
	}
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
	for _, v := range roots[pkg] {
		add(reflect.TypeOf(v))
	}
	// Execute refuses to run in a process that has arguments.
	os.Args = os.Args[:1]
	generator.Execute()
}
