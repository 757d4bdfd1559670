package table

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// measureAcross measures a row in the other build and in this one. Each of their turns is a process of its own.
func (t Table) measureAcross(self string, w workload.Workload, document []byte, schedule measure.Schedule) (Row, error) {
	other, err := t.OtherBuild()
	if err != nil {
		return Row{}, err
	}
	programs := []string{other, self}
	row := Row{Name: w.Name, Group: w.Group, Cells: []Cell{
		{Library: library.Library{Name: "whole build", Ours: true}, Speed: 1}, {Library: t.Libraries[0], Speed: 1},
	}}
	for range schedule.Rounds {
		for _, n := range rand.Perm(len(programs)) {
			rows, err := t.measureIn(programs[n:n+1], w, document, measure.Schedule{Rounds: 2, Turn: schedule.Turn})
			if err != nil {
				return Row{}, err
			}
			turn := rows[0]
			cell, measured := &row.Cells[n], turn.Cells[0]
			cell.Speed *= math.Pow(measured.Speed, 1/float64(schedule.Rounds))
			row.Bytes, cell.Allocs, cell.Fault = turn.Bytes, measured.Allocs, cmp.Or(cell.Fault, measured.Fault)
		}
	}
	return row, nil
}
