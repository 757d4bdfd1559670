package report

import (
	"cmp"
	"fmt"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/wholebuild"
)

// Programs presents the results of whole programs, with the geometric mean of all their ratios.
func Programs(programs []wholebuild.Program, results []wholebuild.Result, schedule measure.Schedule) string {
	lines := [][]string{{"program", "plain build", "whole build", "ratio", "margin", "reached", "not reached"}}
	microseconds := func(turns []measure.Cost) string { return fmt.Sprintf("%.0f", measure.MeanCost(turns).Seconds*1e6) }
	var ratios []measure.Ratio
	for n, p := range programs {
		plain, whole := results[n].Plain, results[n].Whole
		r := measure.Speedup(plain, whole)
		ratios = append(ratios, r)
		lines = append(lines, []string{
			p.Name, microseconds(plain), microseconds(whole), ratio(r.Value), percentMargin(r), cmp.Or(p.Reached, absent), cmp.Or(p.NotReached, absent),
		})
	}
	lines = append(lines, []string{"**geomean, all**", "", "", "**" + ratio(measure.MeanRatio(ratios).Value) + "**", "", "", ""})
	note := fmt.Sprintf("Microseconds of CPU time for one unit of each program's work. A margin is two standard errors.\n"+
		"Unlike in the other tables, a process has GOMAXPROCS=%d, and no live heap but its own.\n"+
		"Rounds: %d, with turns of %v.", wholebuild.Threads, schedule.Rounds, schedule.Turn)
	return Section("The whole build, on whole programs", note, lines)
}
