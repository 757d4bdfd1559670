package main

import (
	"fmt"
	"go/format"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
)

const ourJSON = `"` + schema.Module + `/json"`

// projectWithStubs has small stubs of goccy, jsoniter and sonic, and another module that takes the standard Decoder.
func projectWithStubs(t *testing.T, sources files) *project {
	t.Helper()
	const stub = `
		import "encoding/json"
		type API struct{ Marshal, MarshalToString func(any) ([]byte, error); Unmarshal func([]byte, any) error }
		var ConfigStd, ConfigFastest, ConfigCompatibleWithStandardLibrary API
		var Marshal, MarshalContext, NewDecoder = json.Marshal, json.Marshal, json.NewDecoder
		func Get([]byte) int { return 0 }
		func RegisterExtension(any) {}
		func Read(*json.Decoder) {}`
	all := files{"go.mod": goMod()}
	for name, path := range map[string]string{
		"json": "github.com/goccy/go-json", "jsoniter": "github.com/json-iterator/go", "sonic": "github.com/bytedance/sonic", "other": "example.com/other",
	} {
		all["_"+name+"/go.mod"], all["_"+name+"/a.go"] = "module "+path+"\ngo 1.26.0\n", "package "+name+stub
		all["go.mod"] += "require " + path + " v0.0.0\nreplace " + path + " => ./_" + name + "\n"
	}
	p := oldProject(t, all)
	p.write(sources)
	return p
}

// migrateFiles checks each file against what follows the arrow in its text. Without one it must stay as it is.
func migrateFiles(t *testing.T, args string, cases files, wanted ...string) string {
	t.Helper()
	before, after := files{}, files{}
	formatted := func(text string) string {
		out, err := format.Source([]byte("package p\n\n" + strings.NewReplacer("OURS", ourJSON, "OURV2", ourV2).Replace(text)))
		if err != nil {
			t.Fatal(err, text)
		}
		return string(out)
	}
	for name, text := range cases {
		old, next, changes := strings.Cut(text, "=>")
		if before[name], after[name] = formatted(old), formatted(old); changes {
			after[name] = formatted(next)
		}
	}
	p := projectWithStubs(t, before)
	// Vet allows encoding/json/v2 only from this go line on.
	if strings.Contains(fmt.Sprint(cases), "encoding/json/v2") {
		p.edit("go.mod", "go 1.26.0", "go 1.27.0")
	}
	report := p.migrate(args+" ./...", wanted...)
	for name, want := range after {
		p.holds(name, want)
	}
	p.goCommand("vet ./...")
	return report
}

func TestMigrateFromStandard(t *testing.T) {
	t.Parallel()
	migrateFiles(t, "-from encoding/json,goccy", files{
		"alone.go": `import std "encoding/json" // why
			var _ = std.Valid => import std OURS // why
			var _ = std.Valid`,
		"grouped.go": "import (\n// Standard.\n\"encoding/json\"\n\"os\"\n)\nfunc own(*json.Decoder) {}\nfunc f() { own(json.NewDecoder(os.Stdin)) } => " +
			"import (\n// Standard.\n\"os\"\n\nOURS\n)\nfunc own(*json.Decoder) {}\nfunc f() { own(json.NewDecoder(os.Stdin)) }",
		"both.go": "import (\nstd \"encoding/json\"\n\n\"github.com/goccy/go-json\"\n)\nvar _, _ = std.Valid, json.MarshalNoEscape => " +
			"import (\nOURS\n)\nvar _, _ = json.Valid, json.Marshal",
		"a/passes.go":  "import (\n\"encoding/json\"\n\n\"example.com/other\"\n)\n\nfunc f() { other.Read(json.NewDecoder(nil)); json.Valid(nil) }",
		"b/method.go":  "import \"encoding/json\"\n\ntype T int\n\nfunc (T) Next(*json.Decoder) {}",
		"b/y_plan9.go": "import \"encoding/json\"\n\nfunc f() { d := json.NewDecoder(nil); d.More() } => import OURS\n\nfunc f() { d := json.NewDecoder(nil); d.More() }",
		"context.go":   "import \"github.com/goccy/go-json\"\n\nvar _, _ = json.Marshal, json.MarshalContext",
		"sonic.go":     "import \"github.com/bytedance/sonic\"\n\nvar _ = sonic.Marshal",
	}, "a/passes.go:9: json.NewDecoder stays: our Decoder", "b/method.go:7: json.Decoder stays",
		"context.go:5: json.MarshalContext stays: it has no counterpart", "imports of sonic, left alone: 1")
}

func TestMigrateIdioms(t *testing.T) {
	t.Parallel()
	const iter = "import jsoniter \"github.com/json-iterator/go\"\n\n"
	report := migrateFiles(t, "-from jsoniter -from sonic", files{
		"global.go": iter + "// json is fast.\nvar json = jsoniter.ConfigCompatibleWithStandardLibrary\n\nconst Kept = 1 => const Kept = 1",
		"user.go":   "import \"fmt\"\n\nfunc f() { fmt.Println(json.Marshal(1)) } => import (\n\"fmt\"\n\nOURS\n)\n\nfunc f() { fmt.Println(json.Marshal(1)) }",
		"bare.go":   "var _ = json.Unmarshal => import OURS\n\nvar _ = json.Unmarshal",
		"hides.go":  "func g(json struct{ Marshal int }) int { return json.Marshal }",
		"a/local.go": iter + "func f() {\nfast := jsoniter.ConfigFastest\nfast.Marshal(1.5)\n}\n\nfunc g(json string) { jsoniter.UnmarshalFromString(json+\"\", nil) } => " +
			"import briskjson OURS\n\nfunc f() {\nbriskjson.Marshal(1.5)\n}\n\nfunc g(json string) { briskjson.Unmarshal([]byte(json+\"\"), nil) }",
		"b/mixed.go": "import \"github.com/bytedance/sonic\"\n\nvar _ = sonic.ConfigStd.Marshal\nvar _ = sonic.Marshal\nvar _ = sonic.Get(nil) => " +
			"import (\n\"github.com/bytedance/sonic\"\nOURS\n)\n\nvar _ = json.Marshal\nvar _ = json.Marshal\nvar _ = sonic.Get(nil)",
		"e/assigned.go": iter + "var json = jsoniter.ConfigFastest\nvar _ = json.Marshal\n\nfunc init() { json = jsoniter.API{} }",
		"c/exported.go": iter + "var JSON = jsoniter.ConfigCompatibleWithStandardLibrary",
		"d/gin_a.go":    "import \"github.com/bytedance/sonic\"\n\nvar (\napi = sonic.ConfigStd\nMarshal = api.Marshal\n) => import OURS\n\nvar (\nMarshal = json.Marshal\n)",
	}, "a/local.go:7: fast.Marshal: type float64: floats now keep", "sonic encoded: <, > and &", "b/mixed.go:7: sonic.Get stays", "c/exported.go:5: ")
	if strings.Contains(report, "ConfigStd.Marshal:") || strings.Contains(report, "json.Marshal:") {
		t.Errorf("a call whose JSON stays is reported:\n%s", report)
	}
}

func TestMigrateKeepsWhatOtherFilesNeed(t *testing.T) {
	t.Parallel()
	imports := func(path string) string { return "package p\n\nimport lib \"" + path + "\"\n\n" }
	iter, goccy, std := imports("github.com/json-iterator/go"), imports("github.com/goccy/go-json"), imports("encoding/json")
	for _, c := range []struct{ use, other, reason string }{
		{iter + "var _ = lib.Marshal", iter + "func init() { lib.RegisterExtension(nil) }", "the module has extensions"},
		{iter + "var _ = lib.Marshal", "// Code generated by x. DO NOT EDIT.\n\n" + iter + "type T struct{ R lib.RawMessage }", "the module keeps a field"},
		{goccy + "var _ = lib.Marshal", "package p\nfunc (T) MarshalJSON(context.Context) ([]byte, error)", "the module has marshalers that take"},
		{std + "var D = lib.NewDecoder(nil)", std + "var _ *lib.Decoder = D", "it is passed on"},
	} {
		p := projectWithStubs(t, files{"a.go": c.use, "b_plan9.go": c.other})
		p.generate("migrate -from jsoniter,goccy,encoding/json -w ./...", "a.go:5: lib.", "stays: "+c.reason, "Nothing to change")
	}
}

func TestMigrateSaysWhatElseItSaw(t *testing.T) {
	t.Parallel()
	p := projectWithStubs(t, files{"a.go": "package p\n\nimport \"encoding/json\"\n\nvar _ = json.Valid\n", "b.go": usesWriter})
	p.generate("migrate -w -from encoding/json .", "imports of easyjson, left alone: 1", "Files changed: 1.")
	p.write(files{"b.go": "package p\n\nimport \"github.com/bytedance/sonic\"\n\nvar _ = sonic.Marshal\n"})
	p.generate("migrate .", "-from sonic converts them", "Nothing to change, but")
	p.contains(p.run(exitUsage, "migrate -from gson ."), `"gson" is not one of encoding/json, encoding/json/v2, goccy`)
}
