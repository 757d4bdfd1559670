package main

import (
	"fmt"
	"go/build"
	"os"
	"runtime"
	"strings"
	"testing"
)

// These tests are of packages that differ between builds.

func TestOutputHasTheConstraintsOfItsInput(t *testing.T) {
	t.Parallel()
	declare := func(name string) string { return "package p\n\ntype " + name + " struct{ N int }\n" }
	dotted := "a_" + runtime.GOOS + ".pb.go"
	p := newProject(t, files{
		dotted: declare("A"), "b.go": "// +build !lite\n\n" + declare("B"),
		"c.go": strings.Replace(declare("C"), "type", "import \"C\"\n\ntype", 1),
	})
	p = p.with("CGO_ENABLED=1")
	for input, want := range map[string]string{dotted: runtime.GOOS, "b.go": "!lite", "c.go": "cgo"} {
		p.generate("-all " + input)
		p.contains(p.files()[strings.TrimSuffix(input, ".go")+"_briskjson.go"], "\n//go:build "+want+"\n")
	}
}

func TestFieldsOfCTypes(t *testing.T) {
	t.Parallel()
	if !build.Default.CgoEnabled {
		t.Skip("needs cgo")
	}
	// The same types are generated with two sets of flags. One program runs both, since linking with cgo is slow.
	p := newProject(t, files{"main.go": `package main
		import ("fmt"; "example.com/p/same"; "example.com/p/snake"; "github.com/briskjson/briskjson/json")
		func main() {
			for _, v := range []any{same.Values, snake.Values} {
				out, err := json.Marshal(v)
				fmt.Println(string(out), err)
			}
		}`})
	for name, flags := range map[string]string{"same": "", "snake": "-snake_case"} {
		clause := "package " + name + "\n"
		p.write(files{
			name + "/c.go": clause + "// typedef struct { int Level; } tank;\nimport \"C\"\n" +
				"type native C.tank\ntype Count C.int\ntype Embeds struct{ A int; native }\ntype Has struct{ B [1]C.int }",
			name + "/hidden.go": clause + "type Hidden struct{ UserID int; native ~json:\"-\"~ }",
			name + "/far.go": clause + "type Far struct{ *Embeds; Has Has }\ntype Named struct{ C []Count }\n" +
				"var Values = []any{Embeds{}, Far{Embeds: new(Embeds)}, Named{[]Count{1}}}",
		})
		p.in(name).generate("-all c.go far.go hidden.go " + flags)
	}
	const standard = `[{"A":0,"Level":0},{"A":0,"Level":0,"Has":{"B":[0]}},{"C":[1]}] <nil>` + "\n"
	p.contains(p.goCommand("run ."), standard+strings.ToLower(standard))
}

func TestPackageWithCgoBuildsWithout(t *testing.T) {
	t.Parallel()
	if !build.Default.CgoEnabled {
		t.Skip("needs cgo")
	}
	p := newProject(t, files{
		"a.go":    "package p\ntype T struct{ Handle Handle; Own struct{ N int } }",
		"c.go":    "package p\nimport \"C\"\ntype Handle struct{ ID C.int }\ntype Native struct{ N int }",
		"pure.go": "//go:build !cgo\n\npackage p\ntype Handle string",
	})
	p.generate("-all -snake_case .")
	p.contains(p.files()["p_package_cgo_briskjson.go"], "//go:build cgo", "(*Native) BriskJSON")
	p.generate("-check ./...")
	p.goCommand("vet .")
	p = p.with("CGO_ENABLED=0")
	p.goCommand("vet .")
	p.generate("-check ./...")
}

// TestDeclarationsOfOtherBuilds generates in one build, and runs in another that declares the parts differently.
func TestDeclarationsOfOtherBuilds(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"usual.go": "//go:build !other\n\npackage main\nconst size = 1\ntype ID = int32\ntype Key string\ntype Base struct{ OnlyUsual int }",
		"other.go": "//go:build other\n\npackage main\nconst size = 2\ntype ID = string\ntype Key int\ntype Base struct{ OnlyOther, More bool }",
		"main.go": `package main
			import ("fmt"; "github.com/briskjson/briskjson/json")
			type T struct{ UserID ID; Pair [size]int; ByKey map[Key]ID; Keys []Key }
			type U struct{ Base; LastOne *ID }
			func main() {
				var v struct{ T T; U U }
				err := json.Unmarshal([]byte(~{"T":{"user_id":"a","by_key":{"1":"b"},"keys":[2]},"U":{"more":true,"last_one":"c"}}~), &v)
				out, _ := json.Marshal(v)
				fmt.Println(string(out), err)
			}`,
	})
	p.generate("-all -snake_case main.go")
	p.contains(p.goCommand("run -tags=other ."),
		`{"T":{"user_id":"a","pair":[0,0],"by_key":{"1":"b"},"keys":[2]},"U":{"only_other":false,"more":true,"last_one":"c"}} <nil>`)
}

func TestUpgradedDependency(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"go.mod":     goMod() + "\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ./lib\n",
		"lib/go.mod": "module example.com/lib\n\ngo 1.26.0\n",
		"lib/lib.go": "package lib\ntype Meta struct{ OldName int }\ntype Level int\ntype List []Meta",
		"main.go": `package main
			import ("fmt"; "example.com/lib"; "github.com/briskjson/briskjson/json")
			type T struct{ lib.Meta; LogLevel lib.Level; List lib.List }
			func main() { out, err := json.Marshal(T{}); fmt.Println(string(out), err) }`,
	})
	p.generate("-all -snake_case main.go")
	p.write(files{"lib/lib.go": "package lib\ntype Meta struct{ NewName, Extra string }\ntype Level string\ntype List [1]Meta"})
	p.contains(p.goCommand("run ."), `{"new_name":"","extra":"","log_level":"","list":[{"new_name":"","extra":""}]} <nil>`)
}

func TestBuildTagsAddToOthers(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go": "//go:build cloud\n\npackage p\ntype A struct{ B B }", "b.go": "//go:build pro\n\npackage p\ntype B struct{ N int }",
	})
	p.generate("-all -build_tags cloud -gen_build_flags=-tags=pro a.go")
	p = p.with("GOFLAGS=-tags=pro")
	p.generate("-all -build_tags cloud a.go")
	p.generate("-check ./...")
}

func TestNamesOfOtherBuilds(t *testing.T) {
	t.Parallel()
	const marshal = "func (%s) MarshalJSON() ([]byte, error) { return nil, nil }\n"
	p := newProject(t, files{
		"a.go":      "package p\ntype Prod struct{ N int }\ntype Tested[E any] struct{ N int }\ntype Free struct{ N int }",
		"prod.go":   "//go:build prod\n\npackage p\nvar briskcode int\n" + fmt.Sprintf(marshal, "Prod"),
		"a_test.go": "package p\n" + fmt.Sprintf(marshal, "*Tested[E]"),
		"old.go":    "//go:build ignore\n\npackage p\n" + fmt.Sprintf(marshal, "Free"),
	})
	p.refuse("-all -snake_case -case_sensitive a.go", "prod.go:5: type Prod: only some builds have this MarshalJSON")
	p.generate("-all -std_marshalers a.go", "prod.go:5: type Prod gets no MarshalJSON", "a_test.go:2: type Tested gets no MarshalJSON")
	p.contains(p.files()["a_briskjson.go"], "(v Free) MarshalJSON", "(v *Prod) UnmarshalJSON")
	p.goCommand("vet -tags=prod .")
	p.generate("-all -std_marshalers -build_tags !prod a.go")
	p.contains(p.files()["a_briskjson.go"], "(v Prod) MarshalJSON")
}

func TestEmbeddersOfOtherBuilds(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go":   "package p\ntype Base struct{ UserID int }",
		"pro.go": "//go:build pro\n\npackage p\ntype Pro struct{ Base; Seats int }",
	})
	p.generate("-all -std_marshalers a.go", "pro.go:4: type Base gets no MarshalJSON: Pro embeds it")
	p.refuse("-all -snake_case a.go", "Pro embeds it", "generate for that struct first")
	p.generate("-all -snake_case -build_tags pro pro.go")
	p.generate("-all -snake_case a.go")
	p.contains(p.files()["a_briskjson.go"], "(v Base) MarshalJSON")
	p.generate("-check ./...")
}

func TestMethodsOfOtherBuilds(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go": "package p\nimport \"math/bits\"\ntype Outer struct{ Ext; At Stamp ~json:\",omitzero\"~; IDs []ID }\ntype Conn conn\n" +
			"type Box[T any] struct{ V T }\ntype Word Box[[bits.UintSize]bool]",
		"stamp.go": "package p\ntype Stamp struct{ N int }",
		"full.go":  "//go:build !lite\n\npackage p\ntype Ext struct{}\ntype ID int\ntype conn struct{ N int }\nfunc (Stamp) IsZero() bool { return true }",
		"lite.go": "//go:build lite\n\npackage p\ntype Ext struct{}\ntype ID struct{}\ntype conn interface{ Close() }\n" +
			"func (Ext) MarshalJSON() ([]byte, error) { return nil, nil }",
	})
	p.generate("-all -std_marshalers a.go", "lite.go:7: type Outer gets no MarshalJSON", "skipped type Conn: in another build")
	p.contains(p.files()["a_briskjson.go"], "Slice[ID]")
	if strings.Contains(p.files()["a_briskjson.go"], "]bool") {
		t.Error("the size of a word is spelled")
	}
	p.goCommand("vet -tags=lite .")
}

func TestCodeOfOtherBuilds(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"u.go": "package p\n//briskjson:json\ntype U struct{ UserID int }"})
	p.generate("-snake_case u.go")
	p.generate("-snake_case -build_tags pro u.go", "the JSON of type U changes, since the flags for it were -snake_case, and are now -build_tags pro")
	p.generate("-check ./...")
	p.generate("./...")
	p.generate("-w other.go u.go", "u_briskjson.go has code for it already")
	p.goCommand("vet -tags=pro .")
}

func TestTestsMakeNoImportCycle(t *testing.T) {
	t.Parallel()
	const imports = "package %s\nimport \"example.com/p/%s\"\n"
	p := newProject(t, files{
		"a/a.go": "package a\ntype Base struct{ ID int }", "a/a_test.go": fmt.Sprintf(imports, "a", "b") + "type Fixture struct{ B b.B }",
		"b/b.go": "package b\ntype B struct{ N int }", "b/b_test.go": fmt.Sprintf(imports, "b", "c") + "var _ c.Out",
		"c/c.go": fmt.Sprintf(imports, "c", "a") + "type Out struct{ a.Base; Name string }",
	})
	p.generate("-all -std_marshalers ./...")
	p.refuse("-all -w a/out.go a/a_test.go", "must end in _test.go")
	p.generate("-all a/a_test.go")
	p.generate("-check ./...")
}

func TestLengthsThatMeasureVariables(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go":        "package p\nimport \"example.com/p/dep\"\ntype T struct{ A [dep.Count]int; B [len(dep.Table)]int }",
		"dep/dep.go":  "package dep\nconst Count = len(names)",
		"dep/vars.go": "package dep\nvar names = original\nvar Table = [...]int{1, 2}",
		"dep/more.go": "package dep\nvar original = build()\nfunc build() (a [3]string) { return a }",
	})
	p.generate("-all a.go")
	p.goCommand("vet .")
}

func TestOlderCommandSaysSo(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": plain + "type U struct{ A int B }"})
	if said := p.run(exitFailed, "-all a.go"); strings.Contains(said, "rebuild") {
		t.Errorf("a command as new as the toolchain blames itself: %s", said)
	}
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	// This go command knows one release more than the real one.
	p.write(files{"newer": "#!/bin/sh\ngo \"$@\" || exit\ncase \"$*\" in *ReleaseTags*) echo go1.99;; esac\n"})
	p.must(os.Chmod(p.path("newer"), 0o700))
	p.refuse("-all a.go -go-cmd "+p.path("newer"), "a.go:6", "older than your go1.99; rebuild it")
}
