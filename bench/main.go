// Bench compares briskjson with other JSON libraries and prints Markdown tables.
//
// From the root of the repository:
//
//	go run -C bench .
//	go run -C bench . -tables '^decode' -rows twitter -libs 'generated|goccy'
//	go run -C bench . -tables '^encode' -rows canada -libs drop-in -turn 500ms -cpuprofile cpu.prof
//
// It exits with status 1 if a result of briskjson differs from that of encoding/json.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/report"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

type options struct {
	tables, rows, libs regexp.Regexp
	schedule           measure.Schedule
	profile            profile
}

func main() {
	var opts options
	all := regexp.MustCompile("")
	flag.TextVar(&opts.tables, "tables", all, "`regexp` of tables: decode, encode, any-decode, any-encode, valid")
	flag.TextVar(&opts.rows, "rows", all, "`regexp` of workloads, or of their groups: core, api")
	flag.TextVar(&opts.libs, "libs", all, "`regexp` of libraries; ours are generated and drop-in")
	flag.IntVar(&opts.schedule.Rounds, "rounds", 9, "number of rounds, of which the median is reported")
	flag.DurationVar(&opts.schedule.Turn, "turn", 30*time.Millisecond, "CPU time for one library in one round")
	flag.StringVar(&opts.profile.path, "cpuprofile", "", "write a CPU profile to `file`; meant for one table, row and library")
	flag.Parse()
	if flag.NArg() > 0 || opts.schedule.Rounds < 1 || opts.schedule.Turn <= 0 {
		fmt.Fprintln(os.Stderr, "bench: takes no arguments, and -rounds and -turn must be positive")
		os.Exit(2)
	}

	runtime.GOMAXPROCS(1)
	if err := errors.Join(run(os.Stdout, &opts), opts.profile.stop()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, opts *options) error {
	libraries := slices.DeleteFunc(library.All(), func(l library.Library) bool {
		return !opts.libs.MatchString(l.Name)
	})
	workloads := slices.DeleteFunc(workload.All(), func(w workload.Workload) bool {
		return !opts.rows.MatchString(w.Name) && !opts.rows.MatchString(string(w.Group))
	})
	tables := slices.DeleteFunc(table.All(), func(t table.Table) bool {
		return !opts.tables.MatchString(t.Name) || len(t.Workloads(workloads)) == 0 || len(t.Libraries(libraries)) == 0
	})
	if len(tables) == 0 {
		return errors.New("-tables, -rows and -libs leave nothing to measure")
	}

	if _, err := io.WriteString(out, report.Preamble(opts.schedule, libraries)); err != nil {
		return err
	}
	var verdict error
	for _, t := range tables {
		var rows []table.Row
		for _, w := range t.Workloads(workloads) {
			row, err := measureRow(t, w, t.Libraries(libraries), opts)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", t.Name, w.Name, err)
			}
			if slices.ContainsFunc(row.Cells, func(c table.Cell) bool { return c.Library.Ours && c.Fault != nil }) {
				verdict = errors.New("briskjson failed: see the notes under the tables")
			}
			rows = append(rows, row)
		}
		if _, err := io.WriteString(out, report.Table(t.Title, rows)); err != nil {
			return err
		}
	}
	return verdict
}

func measureRow(t table.Table, w workload.Workload, libraries []library.Library, opts *options) (table.Row, error) {
	trial, err := t.Prepare(w, libraries)
	if err != nil {
		return table.Row{}, err
	}
	// Starting this late keeps the loading and checking of the first row out of the profile.
	if err := opts.profile.start(); err != nil {
		return table.Row{}, err
	}
	return trial.Measure(opts.schedule)
}
