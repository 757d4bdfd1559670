// Package command has the flags and the course of "go run -C bench .", where its use is described.
package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/everyday"
	"github.com/briskjson/briskjson/bench/internal/firstcall"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/lookup"
	"github.com/briskjson/briskjson/bench/internal/report"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

var errFailed = errors.New("briskjson failed: see the notes under the tables")

// Main measures and prints the tables that the command line asks for, of this module's and the further ones.
func Main(further ...table.Table) {
	opts := options{catalog: append(catalog(), further...)}
	table.Serve(opts.catalog)
	firstcall.Serve()

	all := regexp.MustCompile("")
	flag.TextVar(&opts.tables, "tables", all, "`regexp` of tables: decode, encode, any-decode, any-encode, valid;\n"+
		"only if named: everyday, entry, codec, query, classic, fastest, through-std,\n"+
		"scale, strict, arena-new, arena-used, zero-copy, v2 (from Go 1.27), first-call, binary-size; or all;\n"+
		"only if named in full: real, whole-build, programs")
	flag.TextVar(&opts.rows, "rows", all, "`regexp` of workloads, or of their groups: core, api, classic and others")
	flag.TextVar(&opts.libs, "libs", all, "`regexp` of libraries; ours are generated and drop-in")
	flag.IntVar(&opts.schedule.Rounds, "rounds", 0, "rounds, whose ratios are averaged; 0 for the table's own")
	flag.DurationVar(&opts.schedule.Turn, "turn", 0, "CPU time for one library in one round; 0 for the table's own")
	flag.StringVar(&opts.profile.path, "cpuprofile", "",
		"write a CPU profile to `file`; meant for one table, row and library")
	flag.StringVar(&opts.chart, "chart", "", "draw the tables decode and encode as SVG in `file`")
	flag.StringVar(&opts.baseline, "baseline", "",
		"compare our columns with those of `program`, another build of this one; ./compare sets it")
	flag.Parse()
	if flag.NArg() > 0 || opts.schedule.Rounds < 0 || opts.schedule.Turn < 0 {
		fmt.Fprintln(os.Stderr, "bench: takes no arguments, and -rounds and -turn cannot be negative")
		os.Exit(2)
	}

	runtime.GOMAXPROCS(1)
	if err := errors.Join(run(os.Stdout, &opts), opts.profile.stop()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// catalog returns this module's tables of throughput.
func catalog() []table.Table {
	return slices.Concat(table.All(), []table.Table{everyday.Table(), everyday.Entry()}, everyday.Codecs(), lookup.Tables())
}

func run(out io.Writer, opts *options) error {
	if opts.baseline != "" {
		return compare(out, opts)
	}
	tables, overheads := opts.selectedTables(), opts.overheads()
	if len(tables)+len(overheads) == 0 {
		return errors.New("-tables, -rows and -libs leave nothing to measure")
	}
	if opts.chart != "" && (!hasStandard(tables, "decode") || !hasStandard(tables, "encode")) {
		return errors.New("-chart needs the tables decode and encode, and the library encoding/json")
	}

	var libraries []library.Library
	var sections []section
	results := map[string][]table.Row{}
	for _, t := range tables {
		libraries = append(libraries, t.Libraries...)
		sections = append(sections, func() (text string, err error) {
			text, results[t.Name], err = measureTable(t, opts)
			return text, err
		})
	}
	if _, err := io.WriteString(out, report.Preamble(libraries)); err != nil {
		return err
	}
	for _, measure := range append(sections, overheads...) {
		text, err := measure()
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out, text); err != nil {
			return err
		}
	}

	for _, rows := range results {
		if slices.ContainsFunc(rows, weFailed) {
			return errFailed
		}
	}
	if opts.chart == "" {
		return nil
	}
	chart := report.Chart(tables[0].Schedule(opts.schedule), results["decode"], results["encode"])
	return os.WriteFile(opts.chart, []byte(chart), 0o644)
}

// hasStandard reports whether the named table is there and has a column for encoding/json.
func hasStandard(tables []table.Table, name string) bool {
	return slices.ContainsFunc(tables, func(t table.Table) bool {
		isStandard := func(l library.Library) bool { return l.Name == library.Standard }
		return t.Name == name && slices.ContainsFunc(t.Libraries, isStandard)
	})
}

func weFailed(row table.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c table.Cell) bool { return c.Library.Ours && c.Fault != nil })
}

// measureTable returns the table as Markdown, and its rows.
func measureTable(t table.Table, opts *options) (string, []table.Row, error) {
	schedule := t.Schedule(opts.schedule)
	t.Note += fmt.Sprintf("\nRounds: %d, with turns of %v.", schedule.Rounds, schedule.Turn)
	t.Note = strings.TrimSpace(t.Note)
	var rows, tenfold []table.Row
	add := func(to *[]table.Row, w workload.Workload) error {
		row, err := measureRow(t, w, opts)
		if err != nil {
			return fmt.Errorf("%s, %s: %w", t.Name, w.Name, err)
		}
		*to = append(*to, row)
		return nil
	}
	for _, w := range t.Workloads {
		var err error
		if t.Layout == table.Scaling {
			err = errors.Join(add(&rows, w.Repeated(1)), add(&tenfold, w.Repeated(10)))
		} else {
			err = add(&rows, w)
		}
		if err != nil {
			return "", nil, err
		}
	}
	if t.Layout == table.Scaling {
		return report.Scaling(t, rows, tenfold), slices.Concat(rows, tenfold), nil
	}
	return report.Table(t, rows), rows, nil
}

func measureRow(t table.Table, w workload.Workload, opts *options) (table.Row, error) {
	if opts.profile.path == "" {
		return t.MeasureApart(w, t.Schedule(opts.schedule))
	}
	trial, err := t.Prepare(w)
	if err != nil {
		return table.Row{}, err
	}
	// Starting this late keeps the loading and checking of the first row out of the profile.
	if err := opts.profile.start(); err != nil {
		return table.Row{}, err
	}
	return trial.Measure(t.Schedule(opts.schedule))
}
