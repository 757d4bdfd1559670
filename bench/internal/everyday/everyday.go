// Package everyday has the tables of what ordinary programs do with JSON.
//
// To add a row, write a type and a function that draws a value of it, and add a line to cases.
package everyday

import (
	"slices"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// Table returns the table of everyday calls and types.
func Table() table.Table {
	return table.Table{
		Name: "everyday", Title: "Everyday calls and types", Extra: true, Libraries: library.DropIns(),
		Note: "Each row goes through many different documents. A dash marks a library that lacks the call.\n" +
			"In the alias rows, the types' methods call the library that is being measured.",
	}.With("everyday", cases()...).With("varied", variedCases()...)
}

// cases has about as many documents in a row as encoding/json gets through in a turn.
// No name is part of another, so that -rows can pick any one.
func cases() []table.Case {
	return slices.Concat(
		both("orders", 400, newOrder),
		one("untagged-decode", 400, newAccount, call.Unmarshal[untaggedAccount]),
		one("defaults-decode", 400, newSettings, call.UnmarshalInto(defaultSettings)),
		one("reused-decode", 400, newOrder, call.UnmarshalInto(func(previous *order) *order { return previous })),
		both("pointers", 200, newRepository),
		both("quoted", 400, newTransfer),
		both("enums", 400, newTicket),
		both("methods", 400, newInvoice),
		throughLibrary(both("alias", 200, newPlaylist)),
		both("rawfield", 300, newEnvelope),

		both("smallmap", 400, labels(2, 8)),
		both("largemap", 100, labels(20, 80)),
		both("rawmap", 200, newRawMap),
		both("anymap", 300, newAttributes),

		both("bytes", 12, newAttachment),
		both("prose", 60, newArticle),
		both("ints", 200, sliceOf(20, 200, newInteger)),
		both("strings", 200, sliceOf(10, 80, newString)),
		both("times", 200, sliceOf(10, 50, newTime)),
		both("float32", 50, sliceOf(256, 512, newWeight)),
		both("float64", 100, sliceOf(50, 250, newMeasurement)),

		one("body-decode", 400, newOrder, call.DecodeBody[order]),
		one("body-encode", 400, newOrder, call.EncodeBody[order]),
		one("stream-decode", 400, newOrder, call.DecodeStream[order]),
		one("stream-encode", 400, newOrder, call.EncodeStream[order]),
		one("tokens", 40, newPage, call.Tokens),
		one("compact", 80, newPage, call.Compact),
		one("indent-text", 80, newPage, call.Indent),
		one("marshal-indent", 80, newPage, call.MarshalIndent[page]),
	)
}

// one declares a row: a call on the documents of n values that next draws.
func one[T any](name string, n int, next func(fake.Source) T, c call.Call) []table.Case {
	return []table.Case{{Name: name, Load: fake.Documents(n, next), Call: c}}
}

// both declares a row for Unmarshal and one for Marshal.
func both[T any](name string, n int, next func(fake.Source) T) []table.Case {
	return table.BothWays[T](name, fake.Documents(n, next))
}
