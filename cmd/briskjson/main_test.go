package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/tool/gen"
)

func TestEveryFlagIsDocumented(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/generator.md")
	if err != nil {
		t.Fatal(err)
	}
	new(gen.CommandLine).Flags().VisitAll(func(f *flag.Flag) {
		if !strings.Contains(usage, " -"+f.Name) || !strings.Contains(string(manual), "`-"+f.Name) {
			t.Errorf("-%s is missing from the help or the manual", f.Name)
		}
	})
}

// wideSource declares structs of more members than one generated function handles.
func wideSource() string {
	var fields strings.Builder
	for n := range 130 {
		fmt.Fprintf(&fields, "\tF%d int ~json:\",omitempty\"~\n", n)
	}
	return "package app\n\nimport \"encoding/json\"\n\n//go:generate briskjson -all -reset-fields\n\ntype Wide struct {\n" + fields.String() +
		"\t*Tagged\n\tRest json.RawMessage ~json:\"-\" briskjson:\"unknown\"~\n}\n"
}

// TestProject generates testdata/project, whose own tests say how the code must behave.
func TestProject(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"go.mod":      goMod(),
		"app/wide.go": wideSource(),
		"app/dos.go":  "\ufeffpackage app\r\n\r\n//go:generate briskjson -snake_case\r\n\r\n//briskjson:json\r\ntype DOS struct{ LineEnd int }\r\n",
	})
	p.must(os.CopyFS(p.dir, os.DirFS(filepath.Join(checkout, "cmd/briskjson/testdata/project"))))
	sources := p.names()
	p.goGenerate(sources)
	p.generate("-check ./...")
	p.checkFormat()
	p.goCommand("vet -tags=extra ./...")
	p.goCommand("test -vet=off -tags=extra ./app")

	first := p.files()
	for name := range first {
		if !slices.Contains(sources, name) {
			p.remove(name)
		}
	}
	slices.Reverse(sources)
	p.goGenerate(sources)
	for name, text := range p.files() {
		if text != first[name] {
			t.Errorf("%s depends on the order of generation", name)
		}
	}
}

func TestCommittedOutputIsCurrent(t *testing.T) {
	t.Parallel()
	checkInProcess(t, "opt/...")
}

// checkInProcess checks files of this module. Unlike the reads of another process, these invalidate go test's cache.
func checkInProcess(t *testing.T, input string) {
	t.Helper()
	needGo(t)
	var out strings.Builder
	if run([]string{"-check", filepath.Join(checkout, input)}, &out, &out) != exitOK {
		t.Error(&out)
	}
}

const plain = "package p\n\ntype T struct {\n\tName string ~json:\"name\"~\n}\n"

func TestCommandLine(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": plain, "sub/b.go": plain})
	p.generate("-h", "Usage:")
	p.generate("-version", "briskjson ")
	p.contains(p.run(exitUsage, ""), "name a file")
	p.contains(p.run(exitUsage, "-nonsense a.go"), "-nonsense")
	p.generate("a.go", "no types to generate for")
	p.refuse("-all missing.go", "no such file")
	p.refuse("-all go.mod", "not a Go file")
	p.refuse("-all fmt", "not in the main module")
	p.refuse("-all -go-cmd no-such-go a.go", "no-such-go")
	p.refuse("-all -gen_build_flags=-nonsense a.go", "-nonsense")
	p.refuse("-all -build_tags a&b a.go", "-build_tags a&b")
	p.refuse("-all -w sub/out.go a.go", "must be a .go file in .")
	p.refuse("-all -w out.go ./...", "single file or package")
	p.refuse("-all -w a.go a.go", "will not overwrite")

	for args, output := range map[string]string{
		"a.go -all -leave_temps -noformat -force-regenerate -import-name x": "a_briskjson.go",
		"-all -pkg":                          "p_briskjson.go",
		"-all sub":                           "sub/p_briskjson.go",
		"-all ./sub/...":                     "sub/p_briskjson.go",
		"-all example.com/p/sub":             "sub/p_briskjson.go",
		"-all -w x.go a.go":                  "x.go",
		"-all -output_filename sub/y.go sub": "sub/y.go",
	} {
		p.generate(args)
		p.contains(p.files()[output], "func (*T) BriskJSON")
		p.remove(output)
	}
}

func TestAccessTagsAreNeverDropped(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": "package p\ntype T struct{ ID int ~briskjson:\"readonly\"~; Key string ~briskjson:\"writeonly\"~ }"})
	p.refuse("-all -noencoder a.go", "the writeonly tag in T has no effect without code for that direction")
	p.refuse("-all -nodecoder a.go", "the readonly tag in T has no effect without code for that direction")
	p.refuse("-all -compat ffjson a.go", "the readonly tag in T has no effect under -compat ffjson", "the writeonly tag in T has no effect under -compat ffjson")

	p = newProject(t, files{"go.mod": goMod(), "a.go": `package p
import ("sync"; "github.com/briskjson/briskjson/wire")
type Store struct{ mu sync.Mutex; Users []User }
type User struct{ Key string ~briskjson:"writeonly"~ }
type Wired struct{ Key string ~briskjson:"writeonly"~ }
func (Wired) MarshalWire(*wire.Writer) {}`})
	if out := p.run(exitFailed, "-all a.go"); !strings.Contains(out, "in Wired has no effect where encoding/json does not call") || strings.Contains(out, "in User has no effect") {
		t.Errorf("got %s", out)
	}
}

func TestPromotedMethodsHideNoAccessTag(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"go.mod": goMod(), "a.go": `package main
import ("encoding/json"; "fmt"; "time"; "example.com/p/user"; "github.com/briskjson/briskjson/opt")
type Maybe struct{ opt.Value[user.User] }
type Deeper struct{ Maybe }
//briskjson:json
type Outer struct{ V []Deeper ~json:",required"~ }
type Born struct{ time.Time ~briskjson:"writeonly"~ }
//briskjson:json
type Person struct{ V struct{ Born } }
func main() {
	_, err := json.Marshal(Outer{make([]Deeper, 1)})
	_, other := json.Marshal(Person{})
	fmt.Println(err, other)
}`})
	const inOptional = "the readonly and writeonly tags inside an opt.Value cannot apply"
	for _, flags := range []string{"", "-compat easyjson "} {
		p.write(files{"user/user.go": "package user\ntype User struct{ Key string }"})
		p.generate(flags + "a.go")
		p.edit("user/user.go", "Key string", "Key string ~briskjson:\"writeonly\"~")
		p.contains(p.goCommand("run ."), inOptional, "field Time: the rules for its type cannot apply")
		p.refuse(flags+"a.go", "type Outer: in Deeper, "+inOptional)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	cases := []struct{ source, message string }{
		{"type T struct{ C chan int }", "type T, field C: JSON cannot represent chan int; tag the field"},
		{"type T struct{ C *http.Client }", "type T, field C: JSON cannot represent func"},
		{"type T[E any] struct{ A *T[[]E]; B *T[*E] }", "type T, field A: JSON cannot represent T["},
		{"type T int", "type T: only a struct"},
		{"type T = struct{}", "type T: an alias"},
		{"type T struct{ BriskJSON int }", "type T: it has a member named BriskJSON"},
		{"type T struct{ A Missing }", "type T, field A: its type is not known (undefined: Missing)"},
		{"type T struct{ A int ~json:\",nocopy\"~ }", "type T, field A: nocopy and intern apply to strings"},
		{"type T struct{ A string ~json:\",nocopy,intern\"~ }", "type T, field A: nocopy and intern exclude"},
		{"type T struct{ A string ~briskjson:\"unknown\"~ }", "type T, field A: a briskjson tag gives a format, or keeps unknown members"},
		{"type T struct{ A map[int]int ~json:\"-\" briskjson:\"unknown\"~ }", "type T, field A: a briskjson tag gives a format, or"},
		{"type T struct{ A []byte ~briskjson:\"format:unix\"~ }", `type T, field A: "unix" is no format of bytes`},
		{"type T struct{ A int ~briskjson:\"format:hex\"~ }", "type T, field A: a format applies only to time.Time"},
		{"type T struct{ Hex ~briskjson:\"format:hex\"~ }; type Hex []byte; func (Hex) MarshalText() ([]byte, error); func (*Hex) UnmarshalText([]byte) error", "type T, field Hex: its briskjson tag cannot apply"},
		{"type T struct{ In ~briskjson:\"format:hex\"~ }; type In struct{ A int }", "type T, field In: a format does not apply"},
		{"type T struct{ A int ~json:\",required\"~ }; var _ struct{ T; B int }", "type T: an anonymous struct embeds it"},
		{"type T struct{ A int ~json:\",required\"~ }; type error int", "type T: the package declares error"},
		{"type T struct{ A int ~json:\",required\"~ }; type byte int; type uint8 int", "type T: the package declares both byte and uint8"},
		{"type T struct{ A int ~briskjson:\"readonly,writeonly\"~ }", "type T, field A: a briskjson tag gives a format"},
		{"type T struct{ L sync.Mutex; In []In }; type In struct{ A int ~briskjson:\"writeonly\"~ }", "type T: the writeonly tag in In has no effect when encoding/json is given a value, since a lock"},
		{"type T struct{ A int ~briskjson:\"writeonly\"~ }; func (*T) MarshalJSON() ([]byte, error)", "type T: the writeonly tag in T has no effect when encoding/json is given a value, since the type's own"},
		{"type T struct{ H ~briskjson:\"writeonly\"~ }; type H int; func (H) MarshalText() ([]byte, error)", "type T: the writeonly tag in T has no effect while the methods of an embedded field"},
		{"//briskjson:jsno\ntype T struct{}", "unknown directive briskjson:jsno"},
		{"type T struct{ A int B }", ""},
	}
	sources, messages := files{"good/a.go": "package p\n//briskjson:json\ntype T struct{}"}, []string{}
	for n, c := range cases {
		name, imports := fmt.Sprintf("p%d/a.go", n), ""
		if strings.Contains(c.source, "http.") {
			imports = `; import "net/http"`
		} else if strings.Contains(c.source, "sync.") {
			imports = `; import "sync"`
		}
		sources[name] = "package p" + imports + "\n//briskjson:json\n" + c.source
		if c.message == "" {
			messages = append(messages, name+":3:", "mend the syntax")
		} else {
			messages = append(messages, name+":3: "+c.message)
		}
	}
	p := newProject(t, sources)
	p.refuse("./...", messages...)

	p.write(files{"all/a.go": plain + "type Worker struct{ Run func() }"})
	p.generate("-all all", "all/a.go:6: skipped type Worker, field Run")
}

func TestCheck(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": plain, "b.go": "package p\ntype U struct{ A int }", "c.go": "//go:build x\n\npackage p\ntype V struct{ A int }"})
	p.refuse("-check -all a.go", "a_briskjson.go is out of date")
	p.refuse("-all c.go", "pass -build_tags")
	p.generate("-all -snake_case a.go")
	p.generate("-all b.go")
	p.generate("-all -build_tags x c.go")
	p.generate("-check ./...")
	p.generate("-check -all -snake_case a.go")
	p.refuse("-check -all a.go", "a_briskjson.go is out of date")

	long := time.Now().Add(-time.Hour)
	p.must(os.Chtimes(p.path("b_briskjson.go"), long, long))
	p.write(files{"b_briskjson.go": "// A licence.\r\n\r\n" + strings.ReplaceAll(p.files()["b_briskjson.go"], "\n", "\r\n")})
	before := p.files()
	if p.generate("-all b.go"); !maps.Equal(before, p.files()) {
		t.Error("a licence and CRLF made a file out of date")
	}
	p.must(os.Chtimes(p.path("a_briskjson.go"), long, long))
	p.generate("-all -snake_case a.go")
	if info, err := os.Stat(p.path("a_briskjson.go")); err != nil || info.ModTime().After(long.Add(time.Minute)) {
		t.Error("an unchanged file was written", err)
	}

	for _, name := range []string{"b", "c"} {
		p.edit(name+".go", "A int", "B int")
		p.refuse("-check ./...", name+"_briskjson.go is out of date")
		p.refuse("-check "+name+".go", name+"_briskjson.go is out of date")
		p.edit(name+".go", "B int", "A int")
	}
	p.remove("b.go")
	p.refuse("-check ./...", "b_briskjson.go was made from b.go, which is gone")
}

func TestStaleCode(t *testing.T) {
	t.Parallel()
	const typed = "package %s\ntype Level int\ntype T struct{ LogLevel Level }\n"
	p := newProject(t, files{
		"tag/a.go": plain, "tag/b.go": "package p\ntype U struct{ A, B T }",
		"same/a.go": fmt.Sprintf(typed, "same"), "snake/a.go": fmt.Sprintf(typed, "snake"),
		"main.go": `package main
			import ("fmt"; "example.com/p/same"; "example.com/p/snake"; "github.com/briskjson/briskjson/json")
			func main() {
				for _, v := range []any{&same.T{}, &snake.T{}} {
					out, err := json.Marshal(v)
					fmt.Println(string(out), err)
				}
			}`,
	})
	p.generate("-all -std_marshalers tag/a.go tag/b.go same")
	p.generate("-all -snake_case snake")
	p.edit("tag/a.go", `"name"`, `"-"`)
	p.edit("tag/b.go", "A, B", "A")
	out, _ := p.tryGo("build ./tag")
	p.contains(out, "a_briskjson.go", "b_briskjson.go", "RunBriskjsonAgain")
	p.generate("-all tag/a.go")
	p.generate("-all tag/b.go")
	p.goCommand("build ./tag")

	for _, name := range []string{"same", "snake"} {
		p.write(files{name + "/text.go": "package " + name + "\nfunc (Level) MarshalText() ([]byte, error) { return []byte(`low`), nil }"})
	}
	p.contains(p.goCommand("run ."), `{"LogLevel":"low"} <nil>`, `{"log_level":"low"} <nil>`)
	p.refuse("-check ./...", "same_briskjson.go is out of date", "snake_briskjson.go is out of date")
}

func TestEmbedding(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": plain, "b.go": "package p\ntype Outer struct{ T; Own int }"})
	expect := func(want bool) {
		t.Helper()
		if got := strings.Contains(p.files()["a_briskjson.go"], ") MarshalJSON()"); got != want {
			t.Errorf("T has MarshalJSON: %v, want %v", got, want)
		}
		p.generate("-check ./...")
	}
	p.refuse("-all -snake_case -omit_empty a.go", "b.go:2: type T: Outer embeds it")
	p.generate("-all -std_marshalers a.go", "b.go:2: type T gets no MarshalJSON: Outer embeds it")
	expect(false)
	p.generate("-all -std_marshalers b.go")
	expect(true)
	p.generate("-all b.go", "type T gets no MarshalJSON")
	expect(false)

	p.write(files{"b.go": "package p\ntype Outer struct{ T; Own int }\nfunc (Outer) MarshalJSON() ([]byte, error) { type alias Outer; return nil, nil }"})
	p.generate("-all -std_marshalers a.go b.go", "b.go:3: type T gets no MarshalJSON: alias embeds it")
	expect(false)

	p.write(files{"b.go": "package p", "far/c.go": "package far\nimport \"example.com/p\"\ntype Far struct{ *p.T; Own int }"})
	p.remove("b_briskjson.go")
	p.generate("-all -std_marshalers a.go", "far/c.go:3: type T gets no MarshalJSON: Far embeds it")
	expect(false)
	p.generate("-all -std_marshalers a.go far")
	expect(true)

	p.refuse("-all far", "far/c.go:3: Far inherits the generated MarshalJSON of p.T")
	p.remove("far/far_briskjson.go")
	p.refuse("-check ./...", "a_briskjson.go is out of date")
	p.refuse("-check far", "far/c.go:3: Far inherits the generated MarshalJSON of p.T")
}

func TestLayouts(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"lib/go.mod": "module example.com/lib\n\ngo 1.26.0\n",
		"lib/lib.go": "package lib\ntype Point struct{ PosX int; hidden int }",
		"main.go":    "package main\nimport \"example.com/lib\"\ntype T struct{ AtPoint lib.Point }\nfunc main() { _, _ = T{}.MarshalJSON(); undefined() }",
		"go.mod":     goMod(),
		"go.work":    "go 1.26.0\n\nuse (\n\t.\n\t./lib\n)\n",
	})
	p.generate("-all -snake_case main.go")
	want := p.files()["main_briskjson.go"]
	p.contains(want, `"at_point"`)
	p.edit("main.go", "; undefined()", "")
	p.goCommand("vet .")

	p.remove("go.work")
	p.write(files{"go.mod": goMod() + "\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ./lib\n"})
	p.remove("main_briskjson.go")
	p.goCommand("mod vendor")
	p.generate("-all -snake_case main.go", "go mod vendor")
	if p.files()["main_briskjson.go"] != want {
		t.Error("vendoring changed the output")
	}
	p.goCommand("mod vendor")
	if said := p.run(exitOK, "-check ./..."); said != "" {
		t.Error(said)
	}
}
