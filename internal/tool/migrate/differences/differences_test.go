package differences

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for version, want := range map[string]string{
		"v0.10.5": "v0.10.5", "v0.9.11": "v0.10.2", "v0.11.0": "v0.10.6 v0.11.2", "v1.0.0": "v0.12.0",
		"v0.12.0-0.20260101000000-abcdefabcdef": "v0.11.2 v0.12.0", "": strings.Join(Modules[Goccy].Compared, " "),
	} {
		if got := strings.Join(Library{Name: Goccy, Version: version}.Nearest(), " "); got != want {
			t.Errorf("%q: got %s, want %s", version, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	const declarations = `package p
		type P struct{}
		func (*P) MarshalText() ([]byte, error)
		type Own struct{ A P }
		func (Own) MarshalJSON() ([]byte, error)
		type Tree struct{ Next *Tree; Children map[string]Tree; A P }
		type Loop *Loop
		type Nest []Nest
		type Base struct{ ID int }
		type Other struct{ ID int }
		type T = `
	for _, c := range []struct{ difference, typ, fields string }{
		{"pointer-marshaler", "struct{ A P; B *P; C []P; D map[int]P; e P; F Own }", "A D"},
		{"pointer-marshaler", "*struct{ A P; D map[int]P }", "D"},
		{"pointer-marshaler", "*Tree", "A"},
		{"pointer-marshaler", "struct{ L Loop; N Nest }", ""},
		{"quoted-non-scalar", "struct{ A []int `json:\",string\"`; B *int `json:\",string\"`; C []int }", "A"},
		{"shared-key", "struct{ Base; Other }", "ID ID"},
		{"shared-key", "struct{ Base; ID string }", ""},
		{"reads-float-key", "*struct{ A map[float32]int; B map[int]float32 }", "A"},
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", declarations+c.typ, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		var fields []string
		d := All()[slices.IndexFunc(All(), func(d *Difference) bool { return d.Name == c.difference })]
		for _, at := range ContentsOf(d.Direction, pkg.Scope().Lookup("T").Type()).Find(d) {
			fields = append(fields, at.Field.Name())
		}
		if got := strings.Join(fields, " "); got != c.fields {
			t.Errorf("%s in %s: got %q, want %q", c.difference, c.typ, got, c.fields)
		}
	}
}
