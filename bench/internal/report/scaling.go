package report

import (
	"fmt"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/table"
)

// Scaling presents the cost per byte of each row of small beside that of the same row of large.
func Scaling(t table.Table, small, large []table.Row) string {
	heading := []string{"workload", "bytes"}
	for _, cell := range small[0].Cells {
		name := cell.Library.Name
		heading = append(heading, name+" 1x", name+" 10x", name+" ratio")
	}
	lines := [][]string{heading}
	for i, row := range small {
		line := []string{row.Name, fmt.Sprint(row.Bytes)}
		for column, one := range row.Cells {
			if ten := large[i].Cells[column]; one.Fault != nil || ten.Fault != nil {
				line = append(line, absent, absent, "failed")
			} else {
				line = append(line, costPerByte(one), costPerByte(ten), ratio(one.Speed/ten.Speed))
			}
		}
		lines = append(lines, line)
	}
	return Section(t.Title, t.Note, lines) + notes(slices.Concat(small, large))
}

func costPerByte(cell table.Cell) string { return fmt.Sprintf("%.3f", 1000/cell.Speed) }
