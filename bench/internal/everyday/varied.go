package everyday

import (
	"bytes"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// variedCases has the documents that other systems write, less usual types, and input that must be refused.
func variedCases() []table.Case {
	return slices.Concat(
		styled("sorted", 200, newProfile, fake.Style{Members: fake.Sorted}),
		styled("jsonb", 200, newProfile, fake.Style{Members: fake.ShortestFirst, Spaced: true}),
		styled("shuffled", 200, newProfile, fake.Style{Members: fake.Shuffled}),
		styled("python", 200, newProfile, fake.Style{Spaced: true, ASCII: true}),
		styled("crlf", 40, newPage, fake.Style{Newline: "\r\n"}),
		styled("nulls", 200, newProfile, fake.Style{Members: withNulls}),
		styled("unknown", 150, newOrder, fake.Style{Members: withUnknown}),
		both("sparse", 400, newAddressBookEntry),

		both("intmap", 150, newScores),
		both("structmap", 150, newStock),
		both("slicemap", 200, newHeader),
		both("textkeys", 200, newLeases),
		both("anyrows", 60, sliceOf(5, 30, newRow)),
		both("matrix", 60, sliceOf(5, 30, sliceOf(3, 12, price))),
		both("tree", 60, newTree),
		both("texts", 300, newConnection),
		both("escaped", 200, newMessage),
		both("cjk", 100, newPost),
		both("loneint", 2000, newInteger),
		both("lonefloat", 2000, newMeasurement),
		both("lonetext", 2000, fake.Source.Sentence),
		one("byvalue-encode", 400, newOrder, call.MarshalValue[order]),

		refused("cutoff", 80, newPage, cutOff),
		refused("wrongtype", 400, newOrder, withWrongType),
		refused("badbyte", 10, newArchive, withLateBadByte),
	)
}

// styled declares a row that decodes documents in another system's style.
func styled[T any](name string, n int, next func(fake.Source) T, style fake.Style) []table.Case {
	return []table.Case{{Name: name + "-decode", Load: fake.Changed(fake.Documents(n, next), style.Rewrite), Call: call.Unmarshal[T]}}
}

// withNulls makes null of a third of the values.
func withNulls(f fake.Source, members []fake.Member) []fake.Member {
	for n := range members {
		if f.Percent(33) {
			members[n].Value = []byte("null")
		}
	}
	return members
}

// withUnknown adds members that no struct has, as a newer version of an API would.
func withUnknown(f fake.Source, members []fake.Member) []fake.Member {
	for _, key := range []string{"etag", "updated_by", "labels", "revision"} {
		value := raw(newAttribute(f))
		if value[0] == '{' { // An object would get unknown members too, without end.
			value = raw(f.Sentence())
		}
		members = slices.Insert(members, len(key)%(len(members)+1), fake.Member{Key: key, Value: value})
	}
	return members
}

// refused declares a row whose documents have been damaged.
func refused[T any](name string, n int, next func(fake.Source) T, damage func(fake.Source, []byte) []byte) []table.Case {
	load := fake.Changed(fake.Documents(n, next), func(f fake.Source, document []byte) ([]byte, error) { return damage(f, document), nil })
	return []table.Case{{Name: name + "-refuse", Load: load, Call: call.Refuse[T]}}
}

func cutOff(f fake.Source, document []byte) []byte {
	return document[:f.Between(len(document)/4, len(document)-1)]
}

// withWrongType puts a string in place of one of an order's numbers.
func withWrongType(f fake.Source, document []byte) []byte {
	key := []byte(f.OneOf(`"id":`, `"total":`, `"quantity":`, `"price":`))
	start := bytes.Index(document, key) + len(key)
	end := start + bytes.IndexAny(document[start:], ",}")
	return slices.Concat(document[:start], []byte(`"`), document[start:end], []byte(`"`), document[end:])
}

// withLateBadByte puts a semicolon in place of a comma in the last tenth.
func withLateBadByte(f fake.Source, document []byte) []byte {
	from := f.Between(len(document)*90/100, len(document)*99/100)
	document[from+bytes.Index(document[from:], []byte(`,"`))] = ';'
	return document
}

// newArchive is about 1 MB.
func newArchive(f fake.Source) page { return page{Orders: sliceOf(3400, 3600, newOrder)(f)} }
