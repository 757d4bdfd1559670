package everyday

import (
	"slices"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/json"
)

// Entry returns the table of briskjson's other ways to decode, with its own Unmarshal as the only peer.
func Entry() table.Table {
	return table.Table{
		Name: "entry", Title: "Other ways in, against Unmarshal", Extra: true,
		Libraries: append(library.Named("drop-in"), library.Library{Name: "Unmarshal", Unmarshal: json.Unmarshal}),
		Note:      "Both columns are briskjson, on the same documents: the row's call, then Unmarshal on each.",
	}.With("entry", entryCases()...)
}

// entryCases has enough documents that starting a stream is a small part of reading it.
func entryCases() []table.Case {
	return slices.Concat(entries("small", 1000, newOrder), entries("large", 150, newPage))
}

func entries[T any](size string, n int, next func(fake.Source) T) []table.Case {
	return slices.Concat(
		one("parse-"+size, n, next, call.Parse[T]),
		one("lines-"+size, n, next, call.Lines[T]),
		one("elements-"+size, n, next, call.Elements[T]),
		one("elements-at-"+size, n, next, call.ElementsAt[T]),
		one("decoder-"+size, n, next, call.Decoder[T]),
	)
}
