package table

import (
	"slices"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// A Layout is the way in which a table is presented.
type Layout uint8

// The layouts.
const (
	AgainstBest     Layout = iota // our ratio to the best peer
	AgainstStandard               // that, and everyone's ratio to encoding/json
	Scaling                       // the cost per byte of one copy of a document, and of ten
)

// A Table is one task, to be done by many libraries on many workloads.
type Table struct {
	Name, Title, Note string

	Extra     bool // left out of a run that does not ask for it
	Layout    Layout
	Workloads []workload.Workload
	Libraries []library.Library
	// OtherBuild, if set, returns the path of this program as briskjson go builds it. The table
	// then compares its one library in that build with the same in this one.
	OtherBuild func() (string, error)

	task     task
	tasks    map[string]task // in place of task, for each row that is a [Case]
	untyped  bool            // uses any or no value at all, in place of the workload's types
	parallel bool
}

// All returns every table, the main ones first.
func All() []Table {
	all, libraries := workload.All(), library.All()
	untyped := only(all, func(w workload.Workload) bool { return w.Is(workload.Untyped) })
	reflective := only(libraries, func(l library.Library) bool { return !l.Generated() })
	return slices.Concat([]Table{
		{Name: "decode", Title: "Decoding into structs", task: decode, Workloads: all, Libraries: libraries},
		{Name: "encode", Title: "Encoding from structs", task: encode, Workloads: encodable(all), Libraries: libraries},
		{Name: "any-decode", Title: "Decoding into `any`", task: decode, untyped: true, Workloads: untyped, Libraries: reflective},
		{Name: "any-encode", Title: "Encoding from `any`", task: encode, untyped: true, Workloads: untyped, Libraries: reflective},
		{Name: "valid", Title: "Validating", task: validate, untyped: true, Workloads: untyped, Libraries: reflective},
	}, classic(), fastest(), throughStandard(), scaling(), strict(), memory(), version2())
}

func classic() []Table {
	sizes := workload.ClassicSizes()
	base := Table{
		Name: "classic", Title: "Classic table", Extra: true, Layout: AgainstStandard, Libraries: library.Classic(),
		Workloads: slices.Concat(sizes, workload.Named("cloudflare_log", "stripe_customer", "golang_source")),
	}
	tables := append(base.bothWays(encode), base.variant("write", "encoding to a writer", write))
	tables[2].Workloads = sizes
	tables[2].Note = "Each goroutine keeps one encoder, on a writer that discards its bytes."
	for _, t := range tables[:3] {
		t = t.variant("parallel", "on all CPUs", t.task)
		t.Workloads, t.parallel = sizes, true
		t.Note = "One goroutine runs on each CPU. Speeds are their sum, by elapsed time."
		tables = append(tables, t)
	}
	tables[0].Note = "Published claims, as ratios to encoding/json: easyjson 5 to 6, segmentio 3.6 on golang_source."
	tables[1].Note = "Published claims, as ratios to encoding/json: easyjson 3 to 4, segmentio 1.7 on golang_source,\n" +
		"ffjson 1.9 on the log record and 2.1 on the Stripe customer."
	return tables
}

func fastest() []Table {
	return Table{
		Name: "fastest", Title: "Fastest modes", Extra: true, Workloads: workload.All(), Libraries: library.Fastest(),
		Note: "Strings may point into the input. Output is unsorted, has no HTML escapes, and goes to one reused buffer.",
	}.bothWays(encodeInPlace)
}

func throughStandard() []Table {
	return Table{
		Name: "through-std", Title: "Generated types through encoding/json", Extra: true, Layout: AgainstStandard,
		Libraries: library.ThroughStandard(),
		Workloads: only(workload.All(), func(w workload.Workload) bool { return w.Maker(workload.BriskStd) != nil }),
		Note:      "Every column calls encoding/json. The last does so on types with no methods.",
	}.bothWays(encode)
}

func strict() []Table {
	return []Table{{
		Name: "strict", Title: "The Reject flags", Extra: true, task: decode, Workloads: workload.All(), Libraries: library.Strict(),
		Note: "Every column is briskjson's Parse. The last has no flags.",
	}}
}

func memory() []Table {
	with := func(name, title, note string, libraries []library.Library) Table {
		return Table{Name: name, Title: title, Note: note, Extra: true, task: decode, Workloads: workload.All(), Libraries: libraries}
	}
	return []Table{
		with("arena-new", "Decoding in an arena", "The peers decode into a new value.", library.AgainstArena(library.New)),
		with("arena-used", "Decoding in an arena, against used values",
			"The peers decode into their last value, which keeps stale fields.", library.AgainstArena(library.Used)),
		with("zero-copy", "Parse with ZeroCopy", "Both columns are briskjson. The last is Unmarshal.", library.ZeroCopy()),
	}
}

func version2() []Table {
	if library.Version2() == nil {
		return nil
	}
	main := Table{Name: "v2", Title: "encoding/json/v2", Extra: true, Workloads: workload.All(), Libraries: library.Version2()}
	untyped, forwarded := main, main
	untyped.Name, untyped.Title, untyped.untyped = "v2-any", main.Title+" and `any`", true
	untyped.Workloads = only(main.Workloads, func(w workload.Workload) bool { return w.Is(workload.Untyped) })
	forwarded.Name, forwarded.Title, forwarded.Libraries = "v2-forwarded", "Calls that go to "+main.Title, library.Forwarded()
	forwarded.Workloads = workload.Named("tiny", "record", "tweet_search")

	var tables []Table
	for _, t := range []Table{main, untyped, forwarded} {
		pair := t.bothWays(encodeLike(t.Libraries[len(t.Libraries)-1]))
		pair[1].Libraries = slices.Clone(t.Libraries)
		for n := range t.Libraries {
			pair[1].Libraries[n].Relaxed = true // the order of a map is free
		}
		tables = append(tables, pair...)
	}
	return tables
}

func scaling() []Table {
	return Table{
		Name: "scale", Title: "Cost at ten times the size", Extra: true, Layout: Scaling,
		Workloads: workload.All(), Libraries: library.Named("generated", "drop-in"),
		Note: "Nanoseconds per byte, for an array of one copy of the document and of ten.",
	}.bothWays(encode)
}

// bothWays returns a table for decoding and one for encoding.
func (t Table) bothWays(encoding task) []Table {
	out := t.variant("encode", "encoding", encoding)
	out.Workloads = encodable(t.Workloads)
	return []Table{t.variant("decode", "decoding", decode), out}
}

func (t Table) variant(name, title string, task task) Table {
	t.Name, t.Title, t.task = t.Name+"-"+name, t.Title+", "+title, task
	return t
}

func encodable(workloads []workload.Workload) []workload.Workload {
	return only(workloads, func(w workload.Workload) bool { return !w.Is(workload.DecodeOnly) })
}

func only[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}
