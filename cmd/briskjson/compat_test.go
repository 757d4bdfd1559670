package main

import (
	"os"
	"path/filepath"
	"testing"
)

// TestCompat generates testdata/compat, whose own tests say how the code must behave.
func TestCompat(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"go.mod": goMod()})
	p.must(os.CopyFS(p.dir, os.DirFS(filepath.Join(checkout, "cmd/briskjson/testdata/compat"))))
	p.goGenerate(p.names())
	p.generate("-check ./...")
	p.checkFormat()
	p.goCommand("vet ./...")
	p.goCommand("test -vet=off ./...")
}

func TestCompatProtectsEmbedders(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": "package p\n\n//easyjson:json\ntype Inner struct{ A int }\n\ntype Outer struct {\n\tInner\n\tB int\n}\n"})
	p.refuse("-compat easyjson -no_std_marshalers a.go", "Outer embeds it and has no MarshalEasyJSON")
	p.contains(p.run(exitUsage, "-compat sonic a.go"), "give easyjson or ffjson")
	p.edit("a.go", "\tB int\n", "")
	p.generate("-compat easyjson a.go")
	p.contains(p.files()["a_briskjson.go"], "-compat easyjson a.go", "MarshalEasyJSON")
}
