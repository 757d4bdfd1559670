package report

import (
	"errors"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

func TestTable(t *testing.T) {
	row := func(name string, group workload.Group, us, p, q table.Cell) table.Row {
		us.Library = library.Library{Name: "us", Ours: true}
		p.Library.Name, q.Library.Name = "p", "q"
		return table.Row{Name: name, Group: group, Bytes: 10, Cells: []table.Cell{us, p, q}}
	}
	broken := table.Cell{Fault: errors.New("broken")}
	got := Table(table.Table{Title: "Title"}, []table.Row{
		row("a", workload.Core, table.Cell{Speed: 200, Allocs: 1}, table.Cell{Speed: 100, Allocs: 2}, broken),
		row("b", workload.Core, table.Cell{Speed: 800, Allocs: 3}, table.Cell{Speed: 50}, table.Cell{Speed: 100, Inexact: true}),
		row("c", workload.API, broken, table.Cell{Speed: 50}, table.Cell{Speed: 40}),
	})
	// Padding aside.
	got = strings.Join(strings.Fields(got), " ")
	for _, want := range []string{
		"| workload | bytes | us | p | q | best peer | us ratio | allocations |",
		"| a | 10 | 200 | 100 | failed | p | 2.00x | 1 / 2 |",
		"| b | 10 | 800 | 50 | †100 | q | 8.00x | 3 / 0 |",
		"| **geomean, core** | | | | | | **4.00x** | |",
		"| c | 10 | failed | 50 | 40 | p | - | - / 0 |",
		"| **geomean, all** | | | | | | **-** | |",
		"- us: lowest ratio 2.00x, on a; allocates more than the best peer on b (3 against 0).",
		`- q failed on a: "broken"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}
