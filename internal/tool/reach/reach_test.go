package reach

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

const serverReport = `
WHOLE BUILD                LIBRARY
speeds it up               encoding/json
no effect on this version  sigs.k8s.io/json
no effect                  example.com/sdk/v3/internal/next
no effect                  example.com/sdk/v3/internal/wire
no effect                  github.com/goccy/go-json
no effect                  github.com/json-iterator/go
no effect                  github.com/mailru/easyjson
no effect                  github.com/tidwall/gjson/v2
no effect                  google.golang.org/protobuf/encoding/protojson
already fast               github.com/briskjson/briskjson

encoding/json
  imported by app/api

sigs.k8s.io/json
  imported by app/api
  This briskjson has not been tested with this version of it. A newer briskjson may have been.

example.com/sdk/v3/internal/next
  imported by example.com/sdk/v3
  It is a fork, a copy or a prototype of encoding/json/v2.
  Only dependencies import it, so nothing helps until they change.

example.com/sdk/v3/internal/wire
  imported by example.com/sdk/v3
  It is a fork or a copy of encoding/json.
  Only dependencies import it, so nothing helps until they change.

github.com/goccy/go-json
  imported by app/search
  In your own code, briskjson's package json can take its place.

github.com/json-iterator/go
  imported by app/api
              github.com/gin-gonic/gin/codec/json
  To move your own code to briskjson, run: briskjson migrate -from jsoniter ./...
  Without the build tag jsoniter, gin uses encoding/json, which a whole build speeds up.

github.com/mailru/easyjson
  imported by app/api
  To move your own code to briskjson, run: briskjson migrate -from easyjson ./...

github.com/tidwall/gjson/v2
  imported by app/search
  In your own code, briskjson's package query can take its place.

google.golang.org/protobuf/encoding/protojson
  imported by app/cmd/server
  It has the rules of protocol buffers. Their binary format is faster, where you can use that.
  Nothing in briskjson takes its place.

github.com/briskjson/briskjson
  imported by app/cmd/server
`

func TestReport(t *testing.T) {
	t.Parallel()
	report, err := Analyze(Request{Dir: newModule(t), Patterns: []string{"./cmd/server"}})
	check(t, err)
	if got := "\n" + report.String(); got != serverReport {
		t.Errorf("got:%s\nwant:%s", got, serverReport)
	}
}

func TestRequests(t *testing.T) {
	t.Parallel()
	dir := newModule(t)
	for _, c := range []struct{ flags, pattern, want string }{
		{"", "./plain", "There is no JSON library"},
		{"", "./tagged", "There is no JSON library"},
		{"-tags=fast", "./tagged", "speeds up what it passes on  github.com/bytedance/sonic"},
		{"", "github.com/tidwall/gjson/v2", "no effect    github.com/tidwall/gjson/v2"},
		{"", "./broken/imports", "example.com/missing"},
		{"", "./nowhere", "nowhere"},
		{"", "app/nowhere/...", "no package matches app/nowhere/..."},
		{"-mod=nonsense", "./plain", "nonsense"},
	} {
		report, err := Analyze(Request{Dir: dir, Flags: strings.Fields(c.flags), Patterns: []string{c.pattern}})
		if got := outcome(report, err); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: no %q in:\n%s", c.flags, c.pattern, c.want, got)
		}
	}
}

func outcome(report *Report, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return report.String()
}

func TestKnownPaths(t *testing.T) {
	for path, want := range map[string]string{
		"github.com/goccy/go-json/internal/encoder":        "github.com/goccy/go-json",
		"old/vendor/github.com/mailru/easyjson/jwriter":    "old/vendor/github.com/mailru/easyjson",
		"vendor/github.com/buger/jsonparser":               "vendor/github.com/buger/jsonparser",
		"github.com/segmentio/encoding/v2/json":            "github.com/segmentio/encoding/v2/json",
		"github.com/segmentio/encoding/thrift":             "",
		"github.com/valyala/fastjsonrpc":                   "",
		"example.com/myvendor/github.com/buger/jsonparser": "",
		"example.com/encoding/json":                        "",
	} {
		if _, got := knownKind(&pkg{ImportPath: path}); got != want {
			t.Errorf("%s is in the library %q, want %q", path, got, want)
		}
	}
}

// TestSignaturesFitTheOriginals shows that a copy of this toolchain's packages would be found, and no other codec.
func TestSignaturesFitTheOriginals(t *testing.T) {
	t.Parallel()
	needGo(t)
	packages, err := gocmd.List[*pkg](gocmd.Config{}, "", "-json=ImportPath,Dir,GoFiles", "encoding/...")
	check(t, err)
	for _, p := range packages {
		k, err := declaredKind(p)
		check(t, err)
		want := p.ImportPath == standardJSON || p.ImportPath == standardV2 || p.ImportPath == standardText
		if (k != nil) != want {
			t.Errorf("a copy of %s is taken for a JSON library: %t", p.ImportPath, k != nil)
		}
	}
}

func TestLongListsOfImportersAreCutByModule(t *testing.T) {
	importers := []*pkg{{ImportPath: "expvar", Standard: true}, {ImportPath: "log/slog", Standard: true}}
	for _, path := range strings.Fields("a/1 a/2 b/1 own/1 own/2 own/3") {
		name, _, _ := strings.Cut(path, "/")
		importers = append(importers, &pkg{ImportPath: path, Module: &module{Path: name, Main: name == "own"}})
	}
	expect := func(want string) {
		t.Helper()
		if got := strings.Join(importerLines(importers), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("own (3 packages); a (2 packages); b/1; the standard library (2 packages)")
	importers = append(importers, &pkg{ImportPath: "c", Module: &module{Path: "c"}}, &pkg{ImportPath: "d", Module: &module{Path: "d"}})
	expect("own (3 packages); a (2 packages); b/1; c; and 2 more modules")
}

func TestUntestedStandardPackages(t *testing.T) {
	for _, c := range []struct {
		goVersion string
		hasV2     bool
		want      effect
	}{
		{"go1.26.99", false, fasterIfTestsPass},
		{"go1.27.99", true, fasterIfTestsPass},
		{"go1.26.8-X:jsonv2", true, untested},
		{"go1.25.0", false, untested},
	} {
		p := &program{goVersion: c.goVersion, packages: map[string]*pkg{standardJSON: {ImportPath: standardJSON, Standard: true}}}
		if c.hasV2 {
			p.packages[standardV2] = &pkg{ImportPath: standardV2, Standard: true}
		}
		check(t, p.findLibraries())
		if got := p.libraries[standardJSON].effect; got != c.want {
			t.Errorf("%s: a whole build %s, want %s", c.goVersion, effectNames[got], effectNames[c.want])
		}
	}
}
