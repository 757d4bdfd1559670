package main

import (
	"maps"
	"os"
	"strings"
	"testing"
)

// mend runs the commands that a failing check prints, after which it must pass.
func (p *project) mend(wanted ...string) {
	p.t.Helper()
	said := p.run(exitFailed, "-check ./...")
	p.contains(said, wanted...)
	for line := range strings.Lines(said) {
		_, command, _ := strings.Cut(strings.TrimSpace(line), "; run: ")
		p.generate(strings.TrimPrefix(command, "briskjson "))
	}
	p.generate("-check ./...")
}

func TestRegeneratingByOwnFlags(t *testing.T) {
	t.Parallel()
	declare := func(name string) string { return "package p\ntype " + name + " struct{ OldName int }\n" }
	p := newProject(t, files{
		"LICENSE": "Mine.\n", "a.go": declare("A"), "b_test.go": declare("B"), "c.go": "//go:build x\n\n" + declare("C"),
		"d.go": declare("D"), "sub/e.go": declare("E"),
	})
	for _, args := range []string{
		"-all -snake_case a.go", "-all b_test.go", "-all -build_tags x c.go", "-all -w out.go d.go", "-all -omit_empty -header LICENSE sub",
	} {
		p.generate(args)
	}
	rename := func(old, name string) {
		for _, source := range []string{"a.go", "b_test.go", "c.go", "d.go", "sub/e.go"} {
			p.edit(source, old, name)
		}
	}
	first := p.files()
	rename("OldName", "NewName")
	p.mend("run: briskjson -all -snake_case a.go", "-w out.go d.go", "-all -header LICENSE -omit_empty ./sub", "-build_tags x c.go", "b_test.go")
	rename("NewName", "OldName")
	if said := p.run(exitOK, "./..."); said != "" || !maps.Equal(first, p.files()) {
		t.Errorf("the files are not as they were; %s", said)
	}

	p.generate("-header LICENSE ./...")
	p.contains(p.files()["c_briskjson.go"], "// Mine.\n\n// Code generated", "-build_tags x")
	p.write(files{"LICENSE": "Theirs.\nOurs.\n"})
	p.generate("./...")
	p.write(files{"LICENSE": "Ours.\n"})
	p.mend("a_briskjson.go", "sub/p_briskjson.go")
	p.checkFormat()
	p.goCommand("vet -tags=x ./...")
	p.refuse("-all -header missing a.go", "-header missing")

	p.generate("-all a.go", "a_briskjson.go: the JSON of type A changes, since the flags for it were -snake_case, and are now none")
	p.remove("d.go")
	p.generate("./...", "out.go was made from d.go, which is gone")
}

func TestCheckNoticesChangedLines(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go":     "package p\n//go:generate briskjson -all -stubs\n//go:generate briskjson -all $GOFILE\ntype A struct{ UserID int }",
		"gen.go":   "package p\n//go:generate briskjson -snake_case ./sub/...\n",
		"sub/b.go": "package p\n//briskjson:json\ntype B struct{ UserID int }",
	})
	p.goCommand("generate ./...")
	p.generate("-check ./...")

	p.edit("a.go", "-all $GOFILE", "-all -lower_camel_case $GOFILE")
	p.edit("gen.go", "-snake_case ", "")
	p.contains(p.run(exitFailed, "-check ./..."),
		"a_briskjson.go is out of date, since a.go:3 now has other flags; run: go generate a.go",
		"sub/p_briskjson.go is out of date, since gen.go:2 now has other flags; run: go generate gen.go")
	p.goCommand("generate a.go gen.go")
	p.generate("-check ./...")
	p.contains(p.files()["sub/p_briskjson.go"], `"UserID"`)
}

func TestFileNamedAfterItsPackage(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"p.go": plain, "u.go": "package p\ntype U struct{ A int }"})
	p.generate("-all -snake_case p.go")
	own := p.files()["p_briskjson.go"]
	p.generate("-all ./...")
	if p.files()["p_briskjson.go"] != own {
		t.Error("the package's run replaced the file's output")
	}
	p.contains(p.files()["p_package_briskjson.go"], "func (*U) BriskJSON")
	p.generate("-check ./...")
	p.goCommand("vet .")

	p.remove("p_briskjson.go", "p_package_briskjson.go")
	p.generate("-all -omit_empty .")
	p.generate("-all -omit_empty p.go", "the JSON of type U changes")

	// A line that has become the package's takes over.
	p.write(files{"p.go": plain + "//go:generate briskjson -all -snake_case -pkg\n"})
	p.refuse("-check ./...", "p.go:6 now has other flags")
	p.goGenerate([]string{"p.go"})
	p.contains(p.files()["p_briskjson.go"], "-all -snake_case .", "(*T) BriskJSON", "(*U) BriskJSON")
	p.generate("-check ./...")
}

func TestMovedTypeDoesNotChangeInSilence(t *testing.T) {
	t.Parallel()
	const u, v = "//briskjson:json\ntype U struct{ UserID int }\n", "//briskjson:json\ntype V struct{ UserID int }\n"
	p := newProject(t, files{"u.go": "package p\n" + u + v})
	p.generate("-snake_case u.go")
	p.write(files{"u.go": "package p\n" + u, "v.go": "package p\n" + v})
	p.generate("./...", "the JSON of type V changes, since the flags for it were -snake_case, and are now none")
}

func TestTaggedPackageKeepsItsFlags(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"u.go": "package p\n//briskjson:json\ntype U struct{ UserID int }"})
	p.generate("-snake_case -build_tags pro .")
	p.generate("-check ./...")
	p.edit("u.go", "UserID", "OtherID")
	p.generate("./...")
	p.contains(p.files()["p_briskjson.go"], "//go:build pro", "other_id")
}

func TestCheckTrustsLinesThatItCannotJudge(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"a.go":     "package p\n//go:generate briskjson -all ./sub\n//go:generate briskjson -all $CASE a.go\ntype A struct{ N int }",
		"sub/b.go": "package p\n//go:generate briskjson -all -snake_case -pkg\ntype B struct{ N int }",
	})
	p.generate("-all -snake_case a.go sub")
	p.generate("-check ./...")
}

func TestHeaderThroughALink(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"LICENSE": "Mine.", "real/api/a.go": plain})
	if err := os.Symlink("real/api", p.path("link")); err != nil {
		t.Skip(err)
	}
	p.in("link").generate("-all -header ../../LICENSE a.go")
	p.generate("-check ./real/...")
}

func TestWhatAllPassesOver(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": plain + "type Empty struct{ hidden int }\n//briskjson:json\ntype Marked struct{}\n"})
	for args, want := range map[string]bool{"": false, "-std_marshalers": true, "-compat easyjson": true, "-no_std_marshalers -disallow_unknown_fields": true} {
		p.generate("-all a.go " + args)
		output := p.files()["a_briskjson.go"]
		if p.contains(output, "(*Marked) BriskJSON"); strings.Contains(output, "(*Empty) BriskJSON") != want {
			t.Errorf("with %q, Empty has code: %t", args, !want)
		}
	}
}

func TestImpliedMethodsAreAnnounced(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": "package p\ntype Outer struct{ In []Inner }\ntype Inner struct{ A int ~json:\",required\"~ }"})
	p.generate("-all a.go", "a.go:2: type Outer and 1 more will have MarshalJSON and UnmarshalJSON, since a tag or method of Inner", "UseNumber")
	for _, flag := range []string{"-std_marshalers", "-no_std_marshalers"} {
		if said := p.run(exitOK, "-all a.go "+flag); said != "" {
			t.Errorf("%s: %s", flag, said)
		}
	}
}

func TestHandWrittenMethodReplacesGenerated(t *testing.T) {
	t.Parallel()
	// The type checker reads files in the order of their names, and keeps the first of two methods.
	for _, name := range []string{"a.go", "z.go"} {
		p := newProject(t, files{"m.go": plain})
		p.generate("-all -std_marshalers m.go")
		p.write(files{name: "package p\nfunc (T) MarshalJSON() ([]byte, error) { return nil, nil }"})
		p.refuse("-check .", "m_briskjson.go is out of date")
		p.generate(".")
		if output := p.files()["m_briskjson.go"]; strings.Contains(output, ") MarshalJSON(") || !strings.Contains(output, ") UnmarshalJSON(") {
			t.Errorf("with a MarshalJSON in %s, the output is:\n%s", name, output)
		}
	}
}

// Such types do not compile, but the generator reads source that need not.
func TestEmbeddingAnInfiniteTypeEnds(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.go": "package p\ntype List[E any] struct{ *List[[]E]; N int }\ntype T struct{ List[int] }"})
	p.generate("-all -std_marshalers a.go")
	p.contains(p.files()["a_briskjson.go"], "(*T) BriskJSON")
}
