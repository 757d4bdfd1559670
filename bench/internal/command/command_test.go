package command

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/bench/internal/firstcall"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/table"
)

func TestMain(m *testing.M) {
	table.Serve(catalog())
	firstcall.Serve()
	m.Run()
}

func selection(tables, rows, libs string) *options {
	return &options{
		catalog:  catalog(),
		tables:   *regexp.MustCompile(tables),
		rows:     *regexp.MustCompile(rows),
		libs:     *regexp.MustCompile(libs),
		schedule: measure.Schedule{Rounds: 1, Turn: time.Millisecond},
	}
}

func TestRunPrintsWhatIsSelected(t *testing.T) {
	var out strings.Builder
	if err := run(&out, selection("^decode|valid", "tiny|search", "drop-in|goccy")); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, match := range regexp.MustCompile(`(?m)^(?:###|\|) (\w+)`).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, match[1])
	}
	want := []string{"Decoding", "workload", "tiny", "tweet_search", "Validating", "workload", "tweet_search"}
	if !slices.Equal(got, want) || strings.Contains(out.String(), "sonic") {
		t.Errorf("want the lines %q and no other peer, got:\n%s", want, &out)
	}
}

func TestRunRejectsAnEmptySelection(t *testing.T) {
	var out strings.Builder
	if err := run(&out, selection("valid", "", "easyjson")); err == nil {
		t.Errorf("no error, and the output:\n%s", &out)
	}
}

func TestExtraTablesRunOnlyWhenAskedFor(t *testing.T) {
	for pattern, want := range map[string][]string{
		"":                  {"decode", "encode", "any-decode", "any-encode", "valid"},
		"decode":            {"decode", "any-decode"},
		"valid|fastest":     {"valid", "fastest-decode", "fastest-encode"},
		"classic-write$":    {"classic-write"},
		"classic-d.*allel$": {"classic-decode-parallel"},
	} {
		opts := selection(pattern, "", "")
		var got []string
		for _, table := range opts.selectedTables() {
			got = append(got, table.Name)
		}
		if !slices.Equal(got, want) || len(opts.overheads()) > 0 {
			t.Errorf("-tables %q selects %q and %d others, want %q alone", pattern, got, len(opts.overheads()), want)
		}
	}
	if all := selection("all", "", ""); len(all.selectedTables()) != len(catalog()) || len(all.overheads()) != 2 {
		t.Error("-tables all leaves some out")
	}
}

func TestEveryLibraryPassesTheExtraTables(t *testing.T) {
	var out strings.Builder
	if err := run(&out, selection("classic|fastest|through-std|scale|first-call", "tweet_search", "")); err != nil {
		t.Error(err)
	}
	if rows := strings.Count(out.String(), "| tweet_search"); rows != 14 || strings.Contains(out.String(), "failed") {
		t.Errorf("want 14 rows and no failure, got %d:\n%s", rows, &out)
	}
}

func TestAMissingCallIsNoFailure(t *testing.T) {
	var out strings.Builder
	err := run(&out, selection("everyday", "compact", "drop-in|sonic"))
	if err != nil {
		t.Fatal(err)
	}
	line := regexp.MustCompile(`\| compact +\| +\d+ \| +\d+ \| +- \|`)
	if !line.MatchString(out.String()) || strings.Contains(out.String(), "failed") {
		t.Errorf("want a speed, a dash and no failure, got:\n%s", &out)
	}
}

func TestComparingMeasuresOnlyOurColumns(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	opts := selection("^decode|everyday|query-get", "tiny|^tokens|^id$", "")
	opts.baseline = self
	if err := run(&out, opts); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, match := range regexp.MustCompile(`(?m)^\| (.*?) +\| +(\S+) \|.*\d\.\d{3}`).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, match[1]+" "+match[2])
	}
	want := []string{
		"tiny generated", "**geomean, decode** generated", "tiny drop-in", "**geomean, decode** drop-in",
		"tokens drop-in", "**geomean, everyday** drop-in", "id Get", "**geomean, query-get** Get",
	}
	if !slices.Equal(got, want) {
		t.Errorf("want ratios for %q, got:\n%s", want, &out)
	}

	opts.baseline = filepath.Join(t.TempDir(), "missing")
	if err := run(&out, opts); err == nil {
		t.Error("no error for a baseline that does not exist")
	}
	opts.baseline, opts.libs = self, *regexp.MustCompile("goccy")
	if err := run(&out, opts); err == nil {
		t.Error("no error for a selection of peers alone")
	}
}

func TestChartHasABarForEachLibrary(t *testing.T) {
	var out strings.Builder
	opts := selection("^(de|en)code", "tiny", "drop-in|encoding/json")
	opts.chart = filepath.Join(t.TempDir(), "speed.svg")
	if err := run(&out, opts); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(opts.chart)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Rects []struct {
			Class string `xml:"class,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(text, &svg); err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, rect := range svg.Rects {
		counts[rect.Class]++
	}
	if counts["ours"] != 2 || counts["peer"] != 2 {
		t.Errorf("bars = %v, want 2 of ours and 2 of peers", counts)
	}

	opts.libs = *regexp.MustCompile("drop-in")
	if err := run(&out, opts); err == nil {
		t.Error("no error for a chart without encoding/json")
	}
}

func TestProgramsRunOnlyWhenNamedInFull(t *testing.T) {
	for pattern, want := range map[string]int{"": 0, "all": 0, "p": 0, "programs": 1, "valid|^programs$": 1} {
		// No other table has this row or this library.
		if got := len(selection(pattern, "docker", "none").overheads()); got != want {
			t.Errorf("-tables %q selects %d tables, want %d", pattern, got, want)
		}
	}
}
