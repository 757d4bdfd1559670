package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/report"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// A comparison has more and shorter turns than a table of peers, since it looks for smaller differences.
const (
	comparisonRounds = 30
	comparisonTurn   = 5 * time.Millisecond
)

// compare prints how our columns of the selected tables have changed since the baseline.
func compare(out io.Writer, opts *options) error {
	tables := ownColumns(opts.selectedTables())
	if len(tables) == 0 {
		return errors.New("-tables, -rows and -libs leave nothing of briskjson to compare")
	}
	schedule := measure.Schedule{Rounds: cmp.Or(opts.schedule.Rounds, comparisonRounds), Turn: cmp.Or(opts.schedule.Turn, comparisonTurn)}
	if _, err := io.WriteString(out, report.ComparisonPreamble(schedule)); err != nil {
		return err
	}
	var failure error
	for _, t := range tables {
		var rows []table.Comparison
		for _, w := range t.Workloads {
			if t.Layout == table.Scaling {
				w = w.Repeated(10) // one copy would repeat the main tables
			}
			row, err := t.Compare(opts.baseline, w, schedule)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", t.Name, w.Name, err)
			}
			if weFailed(row.Before) || weFailed(row.After) {
				failure = errFailed
			}
			rows = append(rows, row)
		}
		if _, err := io.WriteString(out, report.Comparison(t, rows)); err != nil {
			return err
		}
	}
	return failure
}

// ownColumns takes the peers out of the tables, and drops those that have nothing left.
func ownColumns(tables []table.Table) []table.Table {
	for i := range tables {
		tables[i].Libraries = matching(tables[i].Libraries, func(l library.Library) bool { return l.Ours })
	}
	return slices.DeleteFunc(tables, func(t table.Table) bool { return len(t.Libraries) == 0 })
}
