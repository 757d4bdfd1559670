// Package report presents measurements as Markdown.
package report

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/table"
)

const absent = "-"

// Preamble describes the machine, the method and the libraries' caveats.
func Preamble(libraries []library.Library) string {
	text := machine()
	text += "Speeds are MB/s of JSON read or written. Ratios are to the peer that is fastest over the row,\n" +
		"and are the geometric mean of those within each round, where libraries take turns in shuffled order.\n" +
		"Allocations are per document: ours, then that peer's.\n"
	for _, lib := range libraries {
		if note := fmt.Sprintf("%s %s.\n", lib.Name, lib.Note); lib.Note != "" && !strings.Contains(text, note) {
			text += note
		}
	}
	return text
}

func machine() string {
	return fmt.Sprintf("%s, %s/%s, %s. GOMAXPROCS=%d, with %d MB of live heap.\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, cpuModel(), runtime.GOMAXPROCS(0), measure.LiveHeap>>20)
}

// Table presents one or more rows that have the same libraries, with the
// geometric means of our ratios and a note on each mark.
func Table(t table.Table, rows []table.Row) string {
	speedups := t.Layout == table.AgainstStandard
	var ours []int
	heading := []string{"workload", "bytes"}
	firstSpeed := len(heading)
	for column, cell := range rows[0].Cells {
		heading = append(heading, cell.Library.Name)
		if cell.Library.Ours {
			ours = append(ours, column)
		}
	}
	heading = append(heading, "best peer")
	firstRatio := len(heading)
	for _, column := range ours {
		heading = append(heading, rows[0].Cells[column].Library.Name+" ratio")
	}
	heading = append(heading, "allocations")

	lines := [][]string{heading}
	addMean := func(name string, rows []table.Row) {
		line := make([]string, len(heading))
		line[0] = "**geomean, " + name + "**"
		for i, column := range ours {
			line[firstRatio+i] = "**" + ratio(table.MeanRatio(rows, column)) + "**"
		}
		for column := range rows[0].Cells {
			if speedups {
				line[firstSpeed+column] = "**" + ratio(table.MeanSpeedup(rows, column)) + "**"
			}
		}
		lines = append(lines, line)
	}
	groups := byGroup(rows)
	for _, group := range groups {
		for _, row := range group {
			lines = append(lines, rowLine(row, ours, speedups))
		}
		if len(ours) > 0 {
			addMean(string(group[0].Group), group)
		}
	}
	if len(ours) > 0 && len(groups) > 1 {
		addMean("all", rows)
	}
	if speedups {
		t.Note = strings.TrimSpace("Ratios under a library's name are to encoding/json.\n" + t.Note)
	}
	return Section(t.Title, t.Note, lines) + summary(rows, ours) + notes(rows)
}

// Section presents a title, a note if there is one, and lines of cells, of which the first is the heading.
func Section(title, note string, lines [][]string) string {
	if note != "" {
		note += "\n\n"
	}
	return "\n### " + title + "\n\n" + note + grid(lines)
}

// summary gives, for each of our columns, the lowest ratio and the rows that
// allocate more than their best peer.
func summary(rows []table.Row, ours []int) string {
	var text string
	for _, column := range ours {
		lowest, lowestName := math.Inf(1), ""
		var heavier []string
		for _, row := range rows {
			best, _ := row.BestPeer()
			if math.IsNaN(row.Ratio(column)) {
				continue
			}
			if row.Ratio(column) < lowest {
				lowest, lowestName = row.Ratio(column), row.Name
			}
			if cell := row.Cells[column]; math.RoundToEven(cell.Allocs) > math.RoundToEven(best.Allocs) {
				heavier = append(heavier, fmt.Sprintf("%s (%s against %s)", row.Name, allocs(cell), allocs(best)))
			}
		}
		if lowestName != "" {
			text += fmt.Sprintf("- %s: lowest ratio %s, on %s; allocates more than the best peer on %s.\n",
				rows[0].Cells[column].Library.Name, ratio(lowest), lowestName, cmp.Or(strings.Join(heavier, ", "), "no row"))
		}
	}
	if text == "" {
		return ""
	}
	return "\n" + text
}

// byGroup splits rows wherever the group changes.
func byGroup(rows []table.Row) [][]table.Row {
	var groups [][]table.Row
	for i, row := range rows {
		if i == 0 || row.Group != rows[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], row)
	}
	return groups
}

func rowLine(row table.Row, ours []int, speedups bool) []string {
	line := []string{row.Name, fmt.Sprint(row.Bytes)}
	for column, cell := range row.Cells {
		text := speed(cell)
		if speedup := row.Speedup(column); speedups && !math.IsNaN(speedup) {
			text += " (" + ratio(speedup) + ")"
		}
		line = append(line, text)
	}
	peerName, peerAllocs := absent, absent
	if best, ok := row.BestPeer(); ok {
		peerName, peerAllocs = best.Library.Name, allocs(best)
	}
	line = append(line, peerName)
	var counts []string
	for _, column := range ours {
		line = append(line, ratio(row.Ratio(column)))
		counts = append(counts, allocs(row.Cells[column]))
	}
	return append(line, strings.Join(append(counts, peerAllocs), " / "))
}

func speed(cell table.Cell) string {
	switch {
	case cell.Absent:
		return absent
	case cell.Fault != nil:
		return "failed"
	case cell.Inexact:
		return fmt.Sprintf("†%.0f", cell.Speed)
	}
	return fmt.Sprintf("%.0f", cell.Speed)
}

func allocs(cell table.Cell) string {
	if cell.Fault != nil {
		return absent
	}
	return fmt.Sprintf("%.0f", cell.Allocs)
}

func ratio(value float64) string {
	if math.IsNaN(value) {
		return absent
	}
	return fmt.Sprintf("%.2fx", value)
}

func notes(rows []table.Row) string {
	var inexact, faults string
	for _, row := range rows {
		for _, cell := range row.Cells {
			if cell.Inexact {
				inexact = "\n† The data of encoding/json in another form, such as other key order or escapes. It still competes.\n"
			}
			if cell.Fault != nil && !cell.Absent {
				faults += fmt.Sprintf("- %s failed on %s: %.200q\n", cell.Library.Name, row.Name, cell.Fault)
			}
		}
	}
	if faults != "" {
		faults = "\n" + faults
	}
	return inexact + faults
}

// grid pads the columns, so that the table also reads well in a terminal.
func grid(lines [][]string) string {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, text := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var out strings.Builder
	for _, line := range slices.Insert(lines, 1, rule) {
		fmt.Fprintf(&out, "| %-*s |", widths[0], line[0])
		for i := 1; i < len(line); i++ {
			fmt.Fprintf(&out, " %*s |", widths[i], line[i])
		}
		out.WriteByte('\n')
	}
	return out.String()
}
