package everyday

import (
	stdjson "encoding/json"
	"fmt"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
)

// An event is a union of three payloads.
type event interface{ isEvent() }

type (
	orderEvent struct {
		Type string `json:"type"`
		order
	}
	accountEvent struct {
		Type string `json:"type"`
		account
	}
	pingEvent struct {
		Type     string `json:"type"`
		ID       string `json:"id"`
		Sequence int    `json:"sequence"`
	}
)

func (*orderEvent) isEvent()   {}
func (*accountEvent) isEvent() {}
func (*pingEvent) isEvent()    {}

// A batch holds events, and is none itself.
type batch[E any] struct {
	Cursor string `json:"cursor"`
	Events []E    `json:"events"`
}

func emptyEvent(tag string) event {
	switch tag {
	case "order":
		return new(orderEvent)
	case "account":
		return new(accountEvent)
	}
	return new(pingEvent)
}

func newEvent(f fake.Source) event {
	switch f.IntN(3) {
	case 0:
		return &orderEvent{"order", newOrder(f)}
	case 1:
		return &accountEvent{"account", newAccount(f)}
	}
	return newPing(f)
}

func newPing(f fake.Source) *pingEvent { return &pingEvent{"ping", f.UUID(), f.IntN(1e6)} }

// newLateEvent has its tag last.
func newLateEvent(f fake.Source) stdjson.RawMessage {
	text := raw(newEvent(f))
	comma := slices.Index(text, ',')
	return fmt.Appendf(nil, "{%s,%s}", text[comma+1:len(text)-1], text[1:comma])
}

func batchOf[E any](next func(fake.Source) E) func(fake.Source) batch[E] {
	return func(f fake.Source) batch[E] {
		return batch[E]{f.Token(16), fake.Several(f.Between(2, 12), func() E { return next(f) })}
	}
}

func mustCodec(options ...codec.Option) library.Library {
	c, err := codec.New(options...)
	if err != nil {
		panic(err) // the options are constants
	}
	return library.Library{Name: "Codec", Ours: true, Marshal: c.Marshal, Unmarshal: c.Unmarshal}
}

// Codecs returns the tables of package codec.
func Codecs() []table.Table {
	plain := library.Library{Name: "json", Marshal: json.Marshal, Unmarshal: json.Unmarshal}
	unions := mustCodec(codec.Union("type", map[string]event{"order": &orderEvent{}, "account": &accountEvent{}, "ping": &pingEvent{}}))
	return []table.Table{
		table.Table{
			Name: "codec-plain", Title: "A Codec with no options", Extra: true, Libraries: []library.Library{mustCodec(), plain},
			Note: "Both columns are briskjson.",
		}.With("codec", slices.Concat(both("orders", 400, newOrder), both("pages", 80, newPage), both("anymap", 300, newAttributes))...),
		table.Table{
			Name: "codec-concrete", Title: "Unions, against the concrete type", Extra: true, Libraries: []library.Library{unions, plain},
			Note: "Both columns are briskjson. Tags come first, and package json is told each type beforehand.",
		}.With("codec", slices.Concat(
			one("events", 600, newEvent, knownEvents),
			alike("order-batch", func(f fake.Source) *orderEvent { return &orderEvent{"order", newOrder(f)} }),
			alike("ping-batch", newPing),
		)...),
		table.Table{
			Name: "codec-unions", Title: "Unions, against the RawMessage idiom", Extra: true,
			Libraries: append([]library.Library{unions}, library.Named("goccy", "sonic", "segmentio", library.Standard)...),
			Note:      "A peer decodes the tag of an event, and then all of it. In a batch it first keeps each as a RawMessage.",
		}.With("codec", slices.Concat(
			one("event-first", 600, newEvent, events), one("event-last", 600, newLateEvent, events),
			one("batch-first", 100, batchOf(newEvent), batches), one("batch-last", 100, batchOf(newLateEvent), batches),
		)...),
		unionShapes(),
		optionCost("codec-all-errors", "AllErrors", codec.AllErrors()),
		optionCost("codec-lenient", "the flags for lenient input", codec.ParseFlags(json.AllowComments|json.AllowTrailingCommas|json.AllowQuotedNumbers)),
	}
}

// optionCost returns the table that decodes good input with an option and without it.
func optionCost(name, title string, option codec.Option) table.Table {
	without := mustCodec()
	without.Name, without.Ours = "no options", false
	return table.Table{
		Name: name, Title: "A Codec with " + title, Extra: true, Libraries: []library.Library{mustCodec(option), without},
		Note: "Both columns are briskjson, on plain JSON that has no fault.",
	}.With("codec", slices.Concat(
		one("orders-decode", 400, newOrder, call.Unmarshal[order]), one("pages-decode", 80, newPage, call.Unmarshal[page]),
		one("methods-decode", 400, newInvoice, call.Unmarshal[invoice]), one("anymap-decode", 300, newAttributes, call.Unmarshal[map[string]any]),
	)...)
}

func tagOf(lib *library.Library, text []byte) (string, error) {
	var head struct {
		Type string `json:"type"`
	}
	err := lib.Unmarshal(text, &head)
	return head.Type, err
}

func decodeEvent(lib *library.Library, text []byte) (event, error) {
	if lib.Ours {
		var e event
		err := lib.Unmarshal(text, &e)
		return e, err
	}
	tag, err := tagOf(lib, text)
	if err != nil {
		return nil, err
	}
	e := emptyEvent(tag)
	return e, lib.Unmarshal(text, e)
}

func events(documents [][]byte) (call.Work, error) {
	return call.Each(documents, func(lib *library.Library, n int) (any, error) { return decodeEvent(lib, documents[n]) }), nil
}

func knownEvents(documents [][]byte) (_ call.Work, err error) {
	tags := make([]string, len(documents))
	for n := 0; n < len(documents) && err == nil; n++ {
		tags[n], err = tagOf(&library.Named(library.Standard)[0], documents[n])
	}
	return call.Each(documents, func(lib *library.Library, n int) (any, error) {
		if lib.Ours {
			return decodeEvent(lib, documents[n])
		}
		e := emptyEvent(tags[n])
		return e, lib.Unmarshal(documents[n], e)
	}), err
}

func batches(documents [][]byte) (call.Work, error) {
	return call.Each(documents, func(lib *library.Library, n int) (any, error) {
		decoded := new(batch[event])
		if lib.Ours {
			return decoded, lib.Unmarshal(documents[n], decoded)
		}
		var kept batch[stdjson.RawMessage]
		err := lib.Unmarshal(documents[n], &kept)
		decoded.Cursor, decoded.Events = kept.Cursor, make([]event, len(kept.Events))
		for n := 0; n < len(kept.Events) && err == nil; n++ {
			decoded.Events[n], err = decodeEvent(lib, kept.Events[n])
		}
		return decoded, err
	}), nil
}

// alike declares a row of batches that have only one type of event.
func alike[E event](name string, next func(fake.Source) E) []table.Case {
	return one(name, 100, batchOf(next), func(documents [][]byte) (call.Work, error) {
		return call.Each(documents, func(lib *library.Library, n int) (any, error) {
			if lib.Ours {
				return lastEvent[event](lib, documents[n])
			}
			return lastEvent[E](lib, documents[n])
		}), nil
	})
}

func lastEvent[E event](lib *library.Library, text []byte) (event, error) {
	decoded := new(batch[E])
	if err := lib.Unmarshal(text, decoded); err != nil {
		return nil, err
	}
	return decoded.Events[len(decoded.Events)-1], nil
}
