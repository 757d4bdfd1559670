package gen

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

func TestLicenceStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffMine.\r\n\r\nAll mine.  \r\n":    "// Mine.\n//\n// All mine.\n\n",
		"// Mine.\n":                            "// Mine.\n\n",
		"/*\npackage terms\n*/":                 "/*\npackage terms\n*/\n\n",
		"/* open":                               "// /* open\n\n",
		"/* a */ var x int":                     "// /* a */ var x int\n\n",
		"// a\nfunc init() {}":                  "// // a\n// func init() {}\n\n",
		"// a\n//go:generate rm x":              "would obey",
		"a\n+build x":                           "would obey",
		"//line x.go:1":                         "would obey",
		"\xff\xfeM\x00i\x00n\x00e\x00":          "not UTF-8",
		"\xa9 Mine":                             "not UTF-8",
		" \n":                                   "empty",
		strings.Repeat("// Long terms.\n", 999): strings.Repeat("// Long terms.\n", 999) + "\n",
	} {
		j := job{Job: plan.Job{Package: new(load.Package), Options: plan.Options{Header: "L"}}}
		got, err := j.licence(gocmd.Config{Overlay: map[string][]byte{j.headerPath(): []byte(text)}})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && string(got) != want {
			t.Errorf("%.40q: got %.40q, %v; want %.40q", text, got, err, want)
		}
		if record, ours := load.ReadHeader(append(got, load.Header+"\n"+load.RecordPrefix+"a.go\n"...)); record != "a.go" || !ours {
			t.Errorf("%.40q hides the header", text)
		}
	}
}
