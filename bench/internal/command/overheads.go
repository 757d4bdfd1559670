package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/briskjson/briskjson/bench/internal/firstcall"
	"github.com/briskjson/briskjson/bench/internal/footprint"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/report"
	"github.com/briskjson/briskjson/bench/internal/wholebuild"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

const (
	firstCallRounds = 9
	programRounds   = 7
	programTurn     = 500 * time.Millisecond
)

// A section measures one table and returns it as Markdown.
type section func() (string, error)

// overheads returns the selected tables that are not of throughput.
func (o *options) overheads() []section {
	var sections []section
	workloads := o.workloads(workload.Named("tiny", "record", "stripe_customer", "tweet_search", "openrtb_bid"))
	libraries := o.libraries(library.Named("generated", "drop-in", "goccy", library.Standard))
	if o.asksFor("first-call") && len(workloads) > 0 && len(libraries) > 0 {
		rounds := cmp.Or(o.schedule.Rounds, firstCallRounds)
		sections = append(sections, func() (string, error) { return firstCalls(workloads, libraries, rounds) })
	}
	programs := matching(footprint.Programs(), func(p footprint.Program) bool { return o.libs.MatchString(p.Name) })
	if o.asksFor("binary-size") && len(programs) > 0 {
		sections = append(sections, func() (string, error) { return binarySizes(programs) })
	}
	// This table needs large modules, so neither "all" nor a part of its name selects it.
	whole := matching(wholebuild.Programs(), func(p wholebuild.Program) bool {
		return o.rows.MatchString(p.Name) && (!p.NeedsV2 || library.Version2() != nil)
	})
	if strings.Contains(o.tables.String(), "programs") && len(whole) > 0 {
		schedule := measure.Schedule{Rounds: cmp.Or(o.schedule.Rounds, programRounds), Turn: cmp.Or(o.schedule.Turn, programTurn)}
		sections = append(sections, func() (string, error) { return wholePrograms(whole, schedule) })
	}
	return sections
}

func wholePrograms(programs []wholebuild.Program, schedule measure.Schedule) (string, error) {
	results, err := wholebuild.Compare(programs, schedule)
	if err != nil {
		return "", fmt.Errorf("programs: %w", err)
	}
	return report.Programs(programs, results, schedule), nil
}

func firstCalls(workloads []workload.Workload, libraries []library.Library, rounds int) (string, error) {
	lines := [][]string{{"workload", "call"}}
	for _, lib := range libraries {
		lines[0] = append(lines[0], lib.Name)
	}
	for _, direction := range []firstcall.Direction{firstcall.Decode, firstcall.Encode} {
		for _, w := range workloads {
			medians, err := firstcall.Compare(direction, w, libraries, rounds)
			if err != nil {
				return "", fmt.Errorf("first-call, %s: %w", w.Name, err)
			}
			line := []string{w.Name, string(direction)}
			for _, seconds := range medians {
				line = append(line, fmt.Sprintf("%.0f", seconds*1e6))
			}
			lines = append(lines, line)
		}
	}
	const note = "Elapsed microseconds, in a new process whose library has so far handled one struct of one field."
	return report.Section("The first call on a type", note, lines), nil
}

func binarySizes(programs []footprint.Program) (string, error) {
	baseline, err := footprint.Baseline()
	if err != nil {
		return "", fmt.Errorf("binary-size: %w", err)
	}
	kilobytes := func(size int64) string { return fmt.Sprint(size / 1000) }
	lines := [][]string{{"library", "KB", "KB added"}, {"none", kilobytes(baseline), "0"}}
	for _, program := range programs {
		size, err := program.Size()
		if err != nil {
			return "", fmt.Errorf("binary-size, %s: %w", program.Name, err)
		}
		lines = append(lines, []string{program.Name, kilobytes(size), kilobytes(size - baseline)})
	}
	const note = "A program that decodes and encodes two small structs and prints with fmt, linked with -s -w."
	return report.Section("Binary size", note, lines), nil
}
