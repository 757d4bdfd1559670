package gogenerate

import (
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func linesOf(t *testing.T, path, source string) []Line {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return Lines(fset.File(file.Pos()), file)
}

func TestAgreesWithGoGenerate(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go command")
	}
	const source = "package p\n" +
		"//go:generate tool -all $GOFILE ${GOPACKAGE}_$GOLINE.go\n" +
		"//go:generate\ttool  \"a \\\"b\\\"\"\t$DOLLAR$CHOSEN $GOOS/$GOARCH\r\n" +
		"//go:generate -command short tool -x $GOFILE\n" +
		"//go:generate short y\n" +
		"\t//go:generate indented\n" +
		"// go:generate spaced\n" +
		"//go:generated other\n"
	t.Setenv("CHOSEN", "value")
	path := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	want, err := exec.CommandContext(t.Context(), "go", "generate", "-n", path).CombinedOutput()
	var got strings.Builder
	for _, line := range linesOf(t, path, source) {
		if !line.Defines {
			got.WriteString(strings.Join(line.Command, " ") + "\n")
		}
	}
	if got.String() != string(want) || err != nil {
		t.Errorf("got\n%swant\n%s%v", &got, want, err)
	}
}

func TestWordsBehindAnAlias(t *testing.T) {
	line := linesOf(t, "a.go", "package p\n"+Prefix+" -command run go run\n"+Prefix+" run a.test/gen -all")[1]
	_, inAlias := line.WordAt(1)
	if word, ok := line.WordAt(line.Program().At); word.Text != "a.test/gen" || !ok || inAlias {
		t.Errorf("got %+v, %t, %t", word, ok, inAlias)
	}
}

func TestProgram(t *testing.T) {
	for command, want := range map[string]Program{
		`gen -all`:                               {"gen", Directly, 0},
		`..\bin\gen.exe -all`:                    {"gen", Directly, 0},
		`go tool gen -all`:                       {"gen", ByGoTool, 2},
		`go run -mod mod -v a.test/gen@v1.2.3 x`: {"a.test/gen", ByGoRun, 5},
		`go run ../vendor/a.test/gen/main.go`:    {"../vendor/a.test/gen", ByGoRun, 2},
		`go run a.test/gen/...`:                  {"a.test/gen", ByGoRun, 2},
		`go run -tags`:                           {"go", Directly, 0},
		`go vet gen`:                             {"go", Directly, 0},
	} {
		if got := linesOf(t, "a.go", "package p\n"+Prefix+" "+command)[0].Program(); got != want {
			t.Errorf("%s: got %+v, want %+v", command, got, want)
		}
	}
}
