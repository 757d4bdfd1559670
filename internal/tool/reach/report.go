package reach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// maxImporterLines is the most lines that the importers of one library take.
const maxImporterLines = 5

var effectNames = [...]string{
	faster:            "speeds it up",
	fasterIfTestsPass: "speeds it up, if its tests pass",
	throughStandard:   "speeds up what it passes on",
	untested:          "no effect on this version",
	unchanged:         "no effect",
	alreadyFast:       "already fast",
}

// String returns a table of the libraries, the most that a whole build can gain, and a paragraph on each library.
func (r *Report) String() string {
	if len(r.libraries) == 0 {
		return "There is no JSON library in these packages, so a whole build gains nothing.\n"
	}
	var out strings.Builder
	r.writeTable(&out)
	if r.shares != nil {
		fmt.Fprintf(&out, "\n%s\n", r.conclusion())
		if foreign := r.shares.describeForeign(); foreign != "" {
			fmt.Fprintf(&out, "The profile may be of another program or version:\n%s.\n", foreign)
		}
	}
	for _, l := range r.libraries {
		fmt.Fprintf(&out, "\n%s\n", l.path)
		label := "imported by"
		for _, line := range importerLines(l.importers) {
			fmt.Fprintf(&out, "  %11s %s\n", label, line)
			label = ""
		}
		for _, sentence := range l.advice() {
			fmt.Fprintf(&out, "  %s\n", sentence)
		}
	}
	return out.String()
}

func (r *Report) writeTable(out *strings.Builder) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if s := r.shares; s == nil {
		fmt.Fprintln(table, "WHOLE BUILD\tLIBRARY")
		for _, l := range r.libraries {
			fmt.Fprintf(table, "%s\t%s\n", effectNames[l.effect], l.path)
		}
	} else {
		const row = "%6s\t%s\t%s\n"
		fmt.Fprintf(table, row, "CPU", "WHOLE BUILD", "CODE")
		for _, l := range r.libraries {
			fmt.Fprintf(table, row, s.percent(l.time), effectNames[l.effect], l.path)
		}
		fmt.Fprintf(table, row, s.percent(s.callbacks), effectNames[unchanged], "code that these call back, such as MarshalJSON")
		fmt.Fprintf(table, row, s.percent(s.collector), "may change it", "garbage collection")
		fmt.Fprintf(table, row, s.percent(s.rest), effectNames[unchanged], "all else")
	}
	_ = table.Flush() // A strings.Builder does not fail.
}

// conclusion applies Amdahl's law: the program cannot gain more than if the forwarded packages took no time at all.
func (r *Report) conclusion() string {
	s := r.shares
	var reached time.Duration
	for _, l := range r.libraries {
		if l.isForwarded() {
			reached += l.time
		}
	}
	part := fmt.Sprintf("%s of the profile's %v", s.percent(reached), s.total.Round(time.Millisecond))
	limit := func(saved time.Duration) string {
		return fmt.Sprintf("%.2fx", s.total.Seconds()/(s.total-saved).Seconds())
	}
	switch {
	case s.ofWholeBuild:
		return "This profile is of a whole build, so it has the gain already. The faster code takes " + part + "."
	case reached == 0:
		return "A whole build reaches " + part + ", so it gains nothing here."
	case reached+s.collector == s.total:
		return "A whole build reaches " + part + ", and nothing else in it limits the gain."
	}
	text := "A whole build reaches " + part + ", so it can gain at most " + limit(reached)
	// A profile does not tell whose garbage the collector was working on.
	if withCollector := limit(reached + s.collector); withCollector != limit(reached) {
		text += ",\nor " + withCollector + " if that code also made all of the garbage"
	}
	return text + "."
}

// importerLines lists packages, the user's own first. If there are many, it gives a line to each module.
func importerLines(importers []*pkg) []string {
	rank := func(p *pkg) int { return slices.Index([]bool{p.isOwn(), !p.Standard, true}, true) }
	importers = slices.SortedStableFunc(slices.Values(importers), func(a, b *pkg) int { return cmp.Compare(rank(a), rank(b)) })
	var names []string
	groups := map[string][]*pkg{}
	for _, p := range importers {
		name := p.ImportPath
		switch {
		case len(importers) <= maxImporterLines:
		case p.Standard:
			name = "the standard library"
		case p.Module != nil:
			name = p.Module.Path
		}
		if groups[name] == nil {
			names = append(names, name)
		}
		groups[name] = append(groups[name], p)
	}
	var lines []string
	for n, name := range names {
		switch group := groups[name]; {
		case n == maxImporterLines-1 && len(names) > maxImporterLines:
			return append(lines, fmt.Sprintf("and %d more modules", len(names)-n))
		case len(group) == 1:
			lines = append(lines, group[0].ImportPath)
		default:
			lines = append(lines, fmt.Sprintf("%s (%d packages)", name, len(group)))
		}
	}
	return lines
}
