package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

type options struct {
	catalog            []table.Table // what there is to select from
	tables, rows, libs regexp.Regexp
	schedule           measure.Schedule
	profile            profile
	chart              string
	baseline           string // the program to compare this one with, if any
}

// selectedTables returns the tables of throughput, cut down to the selected rows and libraries.
func (o *options) selectedTables() []table.Table {
	var tables []table.Table
	for _, t := range o.catalog {
		t.Workloads, t.Libraries = o.workloads(t.Workloads), o.libraries(t.Libraries)
		wanted := o.asksFor(t.Name) || !t.Extra && o.tables.MatchString(t.Name)
		if wanted && len(t.Workloads) > 0 && len(t.Libraries) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

// asksFor reports whether -tables is "all" or matches the start of the name.
// So neither the default nor "decode" brings in classic-decode.
func (o *options) asksFor(name string) bool {
	match := o.tables.FindString(name)
	return o.tables.String() == "all" || match != "" && strings.HasPrefix(name, match)
}

func (o *options) workloads(all []workload.Workload) []workload.Workload {
	return matching(all, func(w workload.Workload) bool {
		return o.rows.MatchString(w.Name) || o.rows.MatchString(string(w.Group))
	})
}

func (o *options) libraries(all []library.Library) []library.Library {
	return matching(all, func(l library.Library) bool { return o.libs.MatchString(l.Name) })
}

func matching[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}
