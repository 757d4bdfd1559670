package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// These tests are of the ways in which generated methods could lose data.

func TestCheckNoticesLinesThatNeverRan(t *testing.T) {
	t.Parallel()
	const user = "\ntype User struct{ UserID int }\n"
	p := newProject(t, files{
		"file/a.go":   "package p\n//go:generate briskjson -all -snake_case" + user,
		"marked/a.go": "package p\n//go:generate briskjson -snake_case\n//briskjson:json" + user,
		"whole/a.go":  "package p\n//go:generate briskjson -all -snake_case -pkg" + user,
		"named/a.go":  "package p\n//go:generate briskjson -all -w out.go" + user,
		"test/a.go":   "package p", "test/a_test.go": "package p\n//go:generate briskjson -all" + user,
		"tagged/a.go": "package p", "tagged/pro.go": "//go:build pro\n\npackage p\n//go:generate briskjson -all -build_tags pro" + user,
		"far/a.go":     "package p" + user,
		"tools/gen.go": "//go:build generate\n\npackage tools\n//go:generate briskjson -all ../far",
		"none/a.go":    "package p\n//go:generate briskjson -all\ntype Count int",
		"none/old.go":  "//go:build ignore\n\npackage p\n//go:generate briskjson -all" + user,
	})
	missing := []string{
		"file/a_briskjson.go is missing, since file/a.go:2 has never run; run: go generate file/a.go",
		"marked/a_briskjson.go is missing", "whole/p_briskjson.go is missing", "named/out.go is missing", "test/a_briskjson_test.go is missing",
		"tagged/pro.go:4 has never run; run: go generate -tags=pro tagged/pro.go",
		"far/p_briskjson.go is missing, since tools/gen.go:4 has never run; run: go generate tools/gen.go",
	}
	said := p.run(exitFailed, "-check ./...")
	if p.contains(said, missing...); strings.Count(said, "\n") != len(missing) {
		t.Errorf("want %d findings:\n%s", len(missing), said)
	}
	p.refuse("-check file/a.go", missing[0])
	p.refuse("-check far", missing[6])
	p.goGenerate(slices.DeleteFunc(p.names(), func(name string) bool { return name == "none/old.go" }))
	p.generate("-check ./...")

	p.edit("none/a.go", "-all", "-snakecase")
	p.refuse("-check ./...", "none/a.go:2: this go:generate line cannot run", "-snakecase")
}

func TestEmbeddersInOtherPackages(t *testing.T) {
	t.Parallel()
	const imports = "package far\nimport \"example.com/p/model\"\n"
	p := newProject(t, files{
		"model/a.go": "package model\ntype User struct{ UserID int }\ntype Page[T any] struct{ ItemList []T }\ntype Admin struct{ User; Level int }",
		"uses/a.go":  imports + "type Team struct{ Lead model.User }",
	})
	for name, sources := range map[string]files{
		"value":     {"far/a.go": imports + "type Far struct{ model.User; Own int }"},
		"generic":   {"far/a.go": imports + "type Far struct{ *model.Page[int]; Own int }"},
		"local":     {"far/a.go": imports + "func f() any { return struct{ model.User; Own int }{} }"},
		"derived":   {"far/a.go": imports + "type Far model.Admin"},
		"dot":       {"far/a.go": "package far\nimport . \"example.com/p/model\"\ntype Far struct{ User; Own int }"},
		"test":      {"far/a_test.go": imports + "type Far struct{ model.User; Own int }"},
		"system":    {"far/a_plan9.go": imports + "type Far struct{ model.User; Own int }"},
		"two steps": {"far/b/b.go": imports + "type U = model.User", "far/a.go": "package far\nimport b \"example.com/p/far/b\"\ntype Far struct{ b.U; Own int }"},
	} {
		p.write(sources)
		if out, code := p.exec("briskjson", "-all -snake_case model/a.go"); code != exitFailed || !strings.Contains(out, "embeds it") {
			t.Errorf("%s: the embedder was missed; %s", name, out)
		}
		p.remove("far")
	}
	p.generate("-all -snake_case model/a.go")
	p.generate("-all uses")
}

func TestEmbeddersInAnyOrder(t *testing.T) {
	t.Parallel()
	embedder := func(name, line string) string {
		return fmt.Sprintf("package %s\nimport \"example.com/p/model\"\n%s\ntype Admin struct{ model.User; Level int }", name, line)
	}
	sources := files{
		"model/a.go": "package model\n//go:generate briskjson -all -snake_case\ntype User struct{ UserID int }",
		"api/a.go":   embedder("api", "//go:generate briskjson -all -snake_case"),
		"web/a.go":   embedder("web", "//go:generate briskjson -all -snake_case -pkg"),
		"zone/a.go":  embedder("zone", ""), "zz/gen.go": "package zz\n//go:generate briskjson -all -std_marshalers ../zone",
	}
	var results []files
	for _, order := range [][]string{{"model/a.go", "api/a.go", "web/a.go", "zz/gen.go"}, {"zz/gen.go", "web/a.go", "api/a.go", "model/a.go"}} {
		p := newProject(t, sources)
		p.goGenerate(order)
		p.generate("-check ./...")
		p.contains(p.files()["model/a_briskjson.go"], ") MarshalJSON()")
		results = append(results, p.files())
	}
	if !maps.Equal(results[0], results[1]) {
		t.Error("the files depend on the order of generation")
	}
}

func TestImpliedMethodsThatLoseSettings(t *testing.T) {
	t.Parallel()
	const required = "K int ~json:\",required\"~; "
	decodes := func(setting string) files {
		return files{
			"help/a.go": "package help\nimport std \"encoding/json\"\nfunc Read(v any) { d := std.NewDecoder(nil); d." + setting + "(); d.Decode(v) }",
			"app/a.go":  "package main\nimport (_ \"example.com/p\"; _ \"example.com/p/help\")",
		}
	}
	unlinked := decodes("DisallowUnknownFields")
	delete(unlinked, "app/a.go")
	p := newProject(t, nil)
	for _, c := range []struct {
		declared, flags string
		others          files
		refusal         string
	}{
		{"struct{" + required + "ID any }", "", nil, "Decoder.UseNumber, so that large numbers in field ID are rounded; pass -std_marshalers to accept that, or -no_std_marshalers"},
		{"struct{" + required + "In []*struct{ Of map[string]any } }", "", nil, "field Of"},
		{"struct{ Rest map[string]any ~json:\"-\" briskjson:\"unknown\"~ }", "", nil, "field Rest"},
		{"struct{ UserID any }", "-snake_case", decodes("UseNumber"), "-snake_case implies an UnmarshalJSON, which hides from it encoding/json's Decoder.UseNumber (help/a.go:3)"},
		{"[E any] struct{" + required + "V E }", "", decodes("UseNumber"), "field V"},
		{"struct{" + required + "}", "", decodes("DisallowUnknownFields"), "unknown members are dropped"},
		{"struct{ UserID int }", "-snake_case", decodes("DisallowUnknownFields"), "-disallow_unknown_fields"},

		{"struct{" + required + "ID any }", "-std_marshalers", decodes("UseNumber"), ""},
		{"struct{" + required + "ID any }", "-no_std_marshalers", decodes("UseNumber"), ""},
		{"struct{" + required + "ID any }", "-compat easyjson", decodes("UseNumber"), ""},
		{"struct{" + required + "ID any }", "-nodecoder", decodes("UseNumber"), ""},
		{"struct{" + required + "ID any ~json:\"-\"~; Err error }", "", decodes("UseNumber"), ""},
		{"struct{ UserID any }", "-snake_case", nil, ""},
		{"struct{ UserID int }", "-snake_case", unlinked, ""},
		{"struct{ UserID int }", "-snake_case -disallow_unknown_fields", decodes("DisallowUnknownFields"), ""},
	} {
		for _, name := range []string{"help", "app", "a_briskjson.go"} {
			p.must(os.RemoveAll(p.path(name)))
		}
		p.write(files{"a.go": "package p\ntype T " + c.declared})
		if p.write(c.others); c.refusal == "" {
			p.generate("-all a.go " + c.flags)
		} else {
			p.refuse("-all a.go "+c.flags, c.refusal)
		}
	}

	p.remove("help")
	p.write(files{"a.go": "package p\ntype T struct{" + required + "ID int }"})
	p.generate("-all a.go")
	p.edit("a.go", "ID int", "ID any")
	p.refuse("./...", "field ID")
}

// TestMethodsThatArePromotedLater adds methods to embedded types without generating again.
func TestMethodsThatArePromotedLater(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"inner.go": `package main
			type ( secret struct{ Password string }; byPointer secret; text secret; box[T any] struct{ Password T }; twin secret; middle struct{ *secret } )`,
		"types.go": `package main
			import "math/big"
			type ( Direct struct{ secret }; Deep struct{ middle }; Pointer struct{ byPointer }; Text struct{ text }; Generic[T any] struct{ box[T] } )
			type ( Addressed struct{ secret; N big.Int }; Holder struct{ In []Direct }; Ambiguous struct{ *box[int]; twin; A int } )`,
		"easy.go": "package main\ntype Easy struct{ In Direct }\ntype Kept struct{ secret }",
		"main.go": `package main
			import (std "encoding/json"; "fmt"; "github.com/briskjson/briskjson/json")
			func show[T any](name string, v T) {
				fmt.Printf("%s: ", name)
				for _, marshal := range []func(any) ([]byte, error){std.Marshal, json.Marshal} {
					out, err := marshal(&v)
					fmt.Print(string(out), hides(err), " ")
				}
				out, err := json.Marshal(v)
				fmt.Print(string(out), hides(err), " ")
				fmt.Println(hides(std.Unmarshal([]byte("{}"), &v)) + "|" + hides(json.Unmarshal([]byte("{}"), &v)))
			}
			func main() {
				s := secret{"x"}
				show("Direct", Direct{s}); show("Deep", Deep{middle{&s}}); show("Pointer", Pointer{}); show("Text", Text{})
				show("Generic", Generic[int]{}); show("Addressed", Addressed{secret: s}); show("Holder", Holder{[]Direct{{s}}})
				show("Ambiguous", Ambiguous{}); show("Easy", Easy{}); show("Kept", Kept{s}); show("Outer", outer())
			}`,
		"hides.go": `package main
			import "strings"
			func hides(err error) string {
				if err == nil { return "" }
				if strings.Contains(err.Error(), "hides that of the embedded") { return "hides" }
				return "fails"
			}`,
	})
	p.generate("-all -std_marshalers types.go")
	p.generate("-all -compat easyjson easy.go")
	const marshal = "func (%s) MarshalJSON() ([]byte, error) { return []byte(~0~), nil }\n"
	p.write(files{"later.go": "package main\nfunc outer() any { return struct{ Direct; A int }{} }\n" +
		fmt.Sprintf(marshal+marshal+marshal, "secret", "box[T]", "twin") +
		"func (*byPointer) UnmarshalJSON([]byte) error { return nil }\nfunc (text) MarshalText() ([]byte, error) { return []byte(~t~), nil }",
	})
	const want = `Direct: hides hides hides |
Deep: hides hides hides |
Pointer: {"Password":""} {"Password":""} {"Password":""} hides|hides
Text: "t" "t" "t" |
Generic: hides hides hides |
Addressed: hides hides hides |
Holder: hides hides hides |
Ambiguous: {"A":0} {"A":0} {"A":0} |
Easy: hides hides hides |
Kept: {"Password":"x"} {"Password":"x"} {"Password":"x"} |
Outer: hides hides hides |
`
	if got := p.goCommand("run ."); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMethodThatATestPromotes(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go": "package p\ntype Outer struct{ inner }", "b.go": "package p\ntype inner struct{ N int }",
		"b_test.go": "package p\nfunc (inner) MarshalJSON() ([]byte, error) { return nil, nil }",
	})
	p.generate("-all -std_marshalers a.go", "b_test.go:2: type Outer gets no MarshalJSON")
}

func TestLockOfAnotherBuild(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go":     "package p\ntype T struct{ N int; guard guard }",
		"plain.go": "//go:build !debug\n\npackage p\ntype guard struct{}",
		"debug.go": "//go:build debug\n\npackage p\nimport \"sync\"\ntype guard struct{ mu sync.Mutex }",
	})
	p.generate("-all -std_marshalers a.go")
	p.goCommand("vet -tags=debug .")
}
