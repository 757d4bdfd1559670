package report

import (
	"fmt"
	"math"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// ComparisonPreamble describes the machine, and the method by which two builds are compared.
func ComparisonPreamble(schedule measure.Schedule) string {
	return machine() + fmt.Sprintf("Rounds: %d, in which both builds take turns of %v in shuffled order.\n", schedule.Rounds, schedule.Turn) +
		"Speeds are MB/s. A ratio is the speed after over the speed before, so above 1 is faster.\n" +
		"A margin is two standard errors. Allocations are per document: before, then after.\n"
}

// Comparison presents the rows of a table in two builds, library by library, with the geometric mean of each library's ratios.
func Comparison(t table.Table, rows []table.Comparison) string {
	lines := [][]string{{"workload", "library", "before", "after", "ratio", "margin", "allocations"}}
	var failures string
	for column, lib := range t.Libraries {
		var ratios []measure.Ratio
		for _, row := range rows {
			before, after, r := row.Before.Cells[column], row.After.Cells[column], row.Speedup(column)
			ratios = append(ratios, r)
			lines = append(lines, []string{
				row.After.Name, lib.Name, speedOrFailure(before), speedOrFailure(after), preciseRatio(r), percentMargin(r),
				fmt.Sprintf("%.0f / %.0f", before.Allocs, after.Allocs),
			})
			failures += failure(row.After.Name, "before", before) + failure(row.After.Name, "after", after)
		}
		mean := measure.MeanRatio(ratios)
		lines = append(lines, []string{"**geomean, " + t.Name + "**", lib.Name, "", "", "**" + preciseRatio(mean) + "**", percentMargin(mean), ""})
	}
	if failures != "" {
		failures = "\n" + failures
	}
	return Section(t.Title, "", lines) + failures
}

func speedOrFailure(cell table.Cell) string {
	if cell.Fault != nil {
		return "failed"
	}
	return fmt.Sprintf("%.0f", cell.Speed)
}

func failure(row, build string, cell table.Cell) string {
	if cell.Fault == nil {
		return ""
	}
	return fmt.Sprintf("- %s failed on %s, %s: %.200q\n", cell.Library.Name, row, build, cell.Fault)
}

// preciseRatio has one more digit than [ratio], since a change of a few per cent matters here.
func preciseRatio(r measure.Ratio) string {
	if math.IsNaN(r.Value) {
		return absent
	}
	return fmt.Sprintf("%.3f", r.Value)
}

func percentMargin(r measure.Ratio) string {
	if math.IsNaN(r.Margin) {
		return absent
	}
	return fmt.Sprintf("±%.1f%%", 100*r.Margin)
}
