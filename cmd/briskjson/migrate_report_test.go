package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// libraryProject requires a version of a library, of which a local module proxy serves a stub.
func libraryProject(t *testing.T, path, version, source string) *project {
	t.Helper()
	const stub = `
		import "io"
		type API interface {
			Marshal(any) ([]byte, error)
			Unmarshal([]byte, any) error
			NewEncoder(io.Writer) *Encoder
		}
		var ConfigFastest, ConfigCompatibleWithStandardLibrary API
		func Marshal(any) ([]byte, error) { return nil, nil }
		func Unmarshal([]byte, any) error { return nil }
		type Encoder struct{}
		type RawMessage []byte
		func NewEncoder(io.Writer) *Encoder { return nil }
		func (*Encoder) Encode(any) error { return nil }`
	name := map[string]string{goccyPath: "json", jsoniterPath: "jsoniter"}[path]
	p := newProject(t, files{
		"go.mod": goMod() + "require " + path + " " + version + "\n",
		"a.go":   "package p\nimport lib \"" + path + "\"\n" + source,
	})
	proxy, manifest := t.TempDir(), "module "+path+"\ngo 1.26.0\n"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for file, text := range (files{"go.mod": manifest, "a.go": "package " + name + stub}) {
		entry, err := w.Create(path + "@" + version + "/" + file)
		p.must(err)
		_, err = entry.Write([]byte(text))
		p.must(err)
	}
	p.must(w.Close())
	p.must(os.CopyFS(proxy, fstest.MapFS{
		path + "/@v/" + version + ".mod": {Data: []byte(manifest)}, path + "/@v/" + version + ".zip": {Data: archive.Bytes()},
		path + "/@v/" + version + ".info": {Data: []byte(`{"Version":"` + version + `"}`)},
	}))
	// The stub must stay out of the real module cache.
	p = p.with("GOMODCACHE=" + t.TempDir())
	p = p.with("GOFLAGS=-modcacherw")
	p = p.with("GOSUMDB=off")
	p = p.with("GOPROXY=file:///" + strings.TrimPrefix(filepath.ToSlash(proxy), "/"))
	p.goCommand("mod download " + path)
	return p
}

const (
	goccyPath    = "github.com/goccy/go-json"
	jsoniterPath = "github.com/json-iterator/go"

	secret = `
type Secret struct{ Value string }
func (*Secret) MarshalText() ([]byte, error) { return nil, nil }
type Login struct{ Password Secret }`
)

func (p *project) lacks(report string, unwanted ...string) {
	p.t.Helper()
	for _, text := range unwanted {
		if strings.Contains(report, text) {
			p.t.Errorf("the report has %q:\n%s", text, report)
		}
	}
}

func TestMigrateNamesTheCallAndTheField(t *testing.T) {
	t.Parallel()
	p := libraryProject(t, jsoniterPath, "v1.1.12", `var api = lib.ConfigCompatibleWithStandardLibrary
func byValue() { api.Marshal(Login{}) }
func byPointer() { api.Marshal(&Login{}) }
func inMap() { api.Marshal(&map[string]Login{}) }
func inLiteral() { api.Marshal([]any{1, nil, map[string]any{"a": Login{}}}) }
func send(n int, v any) { api.Marshal(v) }
func wrapped() { send(1, Login{}) }
func generic[T any](v T) { api.Marshal(v) }
func instance() { generic(Login{}) }
func stream() { e := api.NewEncoder(nil); e.Encode(Login{}) }
func rounded() { lib.ConfigFastest.NewEncoder(nil).Encode(1.5) }
func exact() { api.NewEncoder(nil).Encode(1.5) }
func filled(u *User) { api.Unmarshal(nil, u) }
func fresh() { var u User; api.Unmarshal(nil, &u) }
func reused() { var u User; for { api.Unmarshal(nil, &u) } }
func defaults() { var u User; u.Phone = "1"; api.Unmarshal(nil, &u) }
type User struct{ Phone, Hidden string ~json:"-"~; Name string }
type Unused struct{ N int ~json:",omitzero"~ }`+secret)
	const lost, null = ": field Login.Password: a MarshalJSON or MarshalText with a pointer receiver", ": api.Unmarshal: field User.Name: null emptied"
	report := p.run(exitOK, "migrate -from jsoniter .")
	p.contains(report, "a.go:4: api.Marshal"+lost, "a.go:6: api.Marshal"+lost, "a.go:7: api.Marshal"+lost, "a.go:9: send"+lost, "a.go:11: generic"+lost,
		"a.go:12: e.Encode"+lost, ".Encode: type float64: floats now keep", "a.go:15"+null, "a.go:17"+null, "a.go:18"+null)
	p.lacks(report, "a.go:5:", "a.go:14:", "a.go:16:", "Hidden", "omitzero", "run time", "not compared")
	if n := strings.Count(report, "in all that jsoniter v1.1.12 decoded: invalid UTF-8"); n != 1 {
		t.Errorf("a difference that depends on the input is reported %d times:\n%s", n, report)
	}
}

func TestMigrateExaminesAllStructsForUnknownTypes(t *testing.T) {
	t.Parallel()
	p := libraryProject(t, jsoniterPath, "v1.1.12", `func ExportedWrapper(v any) { lib.Marshal(v) }
var functionValue = lib.Marshal
func interfaceField(v struct{ A any }) { lib.Marshal(v) }
func returnedEncoder() any { return lib.NewEncoder(nil) }
func assignedParameter(v any) { v = 1; lib.Marshal(v) }
func unassignedParameter(v any) { lib.Marshal(v) }
func caller() { assignedParameter(1); unassignedParameter(1) }`+secret)
	report := p.run(exitOK, "migrate -from jsoniter .")
	p.lacks(report, "a.go:8: lib.Marshal")
	p.contains(report, "a.go:12: field Password: a MarshalJSON", "in all that jsoniter v1.1.12 encoded: map keys are now sorted",
		"known only at run time", ":\n    a.go:3: lib.Marshal\n    a.go:4: lib.Marshal\n    a.go:5: lib.Marshal\n    a.go:6: lib.NewEncoder\n    a.go:7: lib.Marshal\n")
}

func TestMigrateNamesSegmentiosCalls(t *testing.T) {
	t.Parallel()
	p := oldProject(t, files{"a.go": `package p
import "github.com/segmentio/encoding/json"
type T struct{ N int ~json:",omitzero"~; A [2]int }
var _, _ = json.Append(nil, T{}, 0)
func f(v *T) { json.Parse(nil, v, 0) }
var _ = json.String`})
	report := p.run(exitOK, "migrate .")
	p.contains(report, "a.go:4: json.Append: field T.N: omitzero", "a.go:5: json.Parse: field T.A: the elements of an array")
	p.lacks(report, "run time")
}

func TestMigrateSurvivesEndlessTypes(t *testing.T) {
	t.Parallel()
	p := projectWithStubs(t, files{"a.go": "package p\nimport lib \"" + jsoniterPath + "\"\ntype T[P any] struct{ Next *T[[]P] }\nvar _, _ = lib.Marshal(T[int]{})"})
	p.refuse("migrate -from jsoniter .", "instantiation cycle")
}

func TestMigrateGoesByTheVersion(t *testing.T) {
	t.Parallel()
	const source = `func f(v struct{ N int ~json:",omitzero"~; M map[float64]int }) { lib.Marshal(v); lib.Unmarshal(nil, &v) }`
	const omitzero, floatKeys, other = "field N: omitzero was ignored", "field M: a map with float keys was read", "which was not compared"
	for version, c := range map[string]struct{ wanted, unwanted []string }{
		"v0.10.5": {[]string{omitzero}, []string{floatKeys, other}},
		"v0.12.0": {[]string{floatKeys}, []string{omitzero, other}},
		"v0.10.9": {[]string{omitzero, "go.mod: has goccy v0.10.9, " + other, "goes by v0.10.6, v0.11.2,"}, []string{floatKeys}},
	} {
		t.Run(version, func(t *testing.T) {
			p := libraryProject(t, goccyPath, version, source)
			report := p.run(exitOK, "migrate -from goccy .")
			p.contains(report, c.wanted...)
			p.lacks(report, c.unwanted...)
		})
	}
	p := projectWithStubs(t, files{"a.go": "package p\nimport lib \"" + goccyPath + "\"\n" + source})
	p.generate("migrate -from goccy .", "has ./_json in place of goccy, "+other, omitzero, floatKeys)
}

func TestMigrateKeepsCallsOnTheLibrarysOwnTypes(t *testing.T) {
	t.Parallel()
	const use = "import \"example.com/p/model\"\nfunc f() { lib.Marshal(model.Event{}) }"
	p := libraryProject(t, jsoniterPath, "v1.1.12", use)
	p.write(files{"model/m.go": "package model\nimport lib \"" + jsoniterPath + "\"\ntype Event struct{ Body lib.RawMessage }"})
	p.generate("migrate -from jsoniter .", "a.go:4: lib.Marshal stays: only jsoniter can handle field Event.Body", "Nothing to change")
	p.generate("migrate -from jsoniter ./...", "a.go:4: lib.Marshal: field Event.Body: raw JSON was copied")

	p = libraryProject(t, goccyPath, "v0.12.0", use)
	p.write(files{"model/m.go": "package model\nimport \"context\"\ntype Event struct{}\nfunc (Event) MarshalJSON(context.Context) ([]byte, error) { return nil, nil }"})
	p.generate("migrate -from goccy .", "a.go:4: lib.Marshal stays: only goccy can handle type model.Event")
}

func TestMigrateTellsOfExtensionsInOtherPackages(t *testing.T) {
	t.Parallel()
	p := projectWithStubs(t, files{
		"a.go":       "package p\nimport lib \"" + jsoniterPath + "\"\nvar _, _ = lib.Marshal(1)",
		"setup/s.go": "package setup\nimport lib \"" + jsoniterPath + "\"\nfunc init() { lib.RegisterExtension(nil) }",
	})
	p.generate("migrate -from jsoniter .", "package example.com/p/setup still uses jsoniter; if it registers extensions")
}
