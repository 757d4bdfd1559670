package report

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// The chart's measures, in pixels.
const (
	chartWidth = 880
	margin     = 24
	panelWidth = (chartWidth - 2*margin) / 2
	nameWidth  = 160
	longestBar = panelWidth - nameWidth - 68
	barsTop    = 92
	barPitch   = 28
	barHeight  = 18
)

// The chart has a background of its own, so it is legible even where the page's
// theme is not the one that the browser reports.
const chartStyle = `<style>
text { font: 13px -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 18px; font-weight: 600 } .strong { font-weight: 600 } .caption { font-size: 11px; fill: #59636e }
.card { fill: #ffffff; stroke: #d1d9e0 } .ours { fill: #0969da } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .caption { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d } .ours { fill: #4493f8 } .peer { fill: #656c76 }
}
</style>
`

type bar struct {
	name    string
	ours    bool
	speedup float64
}

// Chart draws, as SVG, each library's mean speed relative to encoding/json in
// the tables of decoding and encoding structs.
func Chart(schedule measure.Schedule, decoding, encoding []table.Row) string {
	const title = "Speed relative to encoding/json (higher is faster)"
	left, right := bars(decoding), bars(encoding)
	height := barsTop + max(len(left), len(right))*barPitch + 40

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n", chartWidth, height)
	fmt.Fprintf(&svg, "<title>%s</title>\n%s", title, chartStyle)
	fmt.Fprintf(&svg, `<rect class="card" x="0.5" y="0.5" width="%d" height="%d" rx="6"/>`+"\n", chartWidth-1, height-1)
	label(&svg, margin, 38, "title", "start", title)
	panel(&svg, margin, fmt.Sprintf("Decoding into structs, %d workloads", len(decoding)), left)
	panel(&svg, margin+panelWidth, fmt.Sprintf("Encoding from structs, %d workloads", len(encoding)), right)
	label(&svg, margin, height-18, "caption", "start", fmt.Sprintf(
		"Geometric mean; %d shuffled rounds by CPU time on one core, garbage collection included. %s, %s.",
		schedule.Rounds, runtime.Version(), cpuModel()))
	return svg.String() + "</svg>\n"
}

// bars returns the libraries from the fastest down. One that failed on a row has no mean, and comes last.
func bars(rows []table.Row) []bar {
	var bars []bar
	for column, cell := range rows[0].Cells {
		b := bar{cell.Library.Name, cell.Library.Ours, table.MeanSpeedup(rows, column)}
		if b.ours {
			b.name = "briskjson " + b.name
		}
		bars = append(bars, b)
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(b.speedup, a.speedup) })
	return bars
}

func panel(svg *strings.Builder, x int, heading string, bars []bar) {
	label(svg, x, barsTop-16, "strong", "start", heading)
	x += nameWidth
	for i, b := range bars {
		top := barsTop + i*barPitch
		baseline := top + barHeight - 4
		fill, weight := "peer", ""
		if b.ours {
			fill, weight = "ours", "strong"
		}
		label(svg, x-8, baseline, weight, "end", b.name)
		if math.IsNaN(b.speedup) {
			label(svg, x, baseline, "caption", "start", "failed on a workload")
			continue
		}
		width := int(math.Round(longestBar * b.speedup / bars[0].speedup))
		fmt.Fprintf(svg, `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="2"/>`+"\n", fill, x, top, width, barHeight)
		label(svg, x+width+6, baseline, weight, "start", fmt.Sprintf("%.1fx", b.speedup))
	}
}

func label(svg *strings.Builder, x, y int, class, anchor, text string) {
	fmt.Fprintf(svg, `<text class="%s" x="%d" y="%d" text-anchor="%s">%s</text>`+"\n", class, x, y, anchor, html.EscapeString(text))
}
