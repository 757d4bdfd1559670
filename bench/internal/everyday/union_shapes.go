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
)

// This file has the unions whose tag is no string among the variant's members. All but the last hold the same payloads.

type (
	byInteger any
	byBoolean any
	adjacent  any
	external  any
	// content is a text or a list of parts, as in the APIs of chat models.
	content any

	ping struct {
		ID       string `json:"id"`
		Sequence int    `json:"sequence"`
	}
	part struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
	chatMessage[C any] struct {
		Role    string `json:"role"`
		Content C      `json:"content"`
	}
)

var payloadNames = []string{"order", "account", "ping"}

func emptyPayload(n int) any {
	switch n {
	case 0:
		return new(order)
	case 1:
		return new(account)
	}
	return new(ping)
}

// tagged draws one of the first count payloads, and has wrap put its number and its JSON together.
func tagged(count int, wrap func(n int, payload []byte) []byte) func(fake.Source) stdjson.RawMessage {
	return func(f fake.Source) stdjson.RawMessage {
		switch n := f.IntN(count); n {
		case 0:
			return wrap(n, raw(newOrder(f)))
		case 1:
			return wrap(n, raw(newAccount(f)))
		default:
			return wrap(n, raw(ping{f.UUID(), f.IntN(1e6)}))
		}
	}
}

func newConversation(f fake.Source) []chatMessage[any] {
	return fake.Several(f.Between(2, 10), func() chatMessage[any] {
		if f.IntN(2) == 0 {
			return chatMessage[any]{"assistant", newString(f)}
		}
		return chatMessage[any]{"user", fake.Several(f.Between(1, 3), func() part { return part{"text", newString(f)} })}
	})
}

func unionShapes() table.Table {
	ours := mustCodec(
		codec.Union("op", map[int]byInteger{0: &order{}, 1: &account{}, 2: &ping{}}),
		codec.Union("ok", map[bool]byBoolean{true: &order{}, false: &account{}}),
		codec.AdjacentUnion("t", "d", map[string]adjacent{"order": &order{}, "account": &account{}, "ping": &ping{}}),
		codec.ExternalUnion(map[string]external{"order": &order{}, "account": &account{}, "ping": &ping{}}),
		codec.UntaggedUnion[content]("", []part{}),
	)
	return table.Table{
		Name: "codec-shapes", Title: "Other shapes of union, against two steps", Extra: true,
		Libraries: append([]library.Library{ours}, library.Named("goccy", "sonic", "segmentio", library.Standard)...),
		Note:      "A peer decodes the tag, and keeps any content as a RawMessage. It then decodes the variant.",
	}.With("codec", slices.Concat(
		one("integer-tag", 600, tagged(3, func(n int, p []byte) []byte { return fmt.Appendf(nil, `{"op":%d,%s`, n, p[1:]) }), inSteps[byInteger](integerSteps)),
		one("boolean-tag", 600, tagged(2, func(n int, p []byte) []byte { return fmt.Appendf(nil, `{"ok":%t,%s`, n == 0, p[1:]) }), inSteps[byBoolean](booleanSteps)),
		one("adjacent-first", 600, tagged(3, func(n int, p []byte) []byte { return fmt.Appendf(nil, `{"t":%q,"d":%s}`, payloadNames[n], p) }), inSteps[adjacent](adjacentSteps)),
		one("adjacent-last", 600, tagged(3, func(n int, p []byte) []byte { return fmt.Appendf(nil, `{"d":%s,"t":%q}`, p, payloadNames[n]) }), inSteps[adjacent](adjacentSteps)),
		one("external", 600, tagged(3, func(n int, p []byte) []byte { return fmt.Appendf(nil, `{%q:%s}`, payloadNames[n], p) }), inSteps[external](externalSteps)),
		one("by-kind", 400, newConversation, inSteps[[]chatMessage[content]](conversationSteps)),
	)...)
}

// inSteps returns the call in which our Codec decodes a T at once, and a peer takes the given steps.
func inSteps[T any](steps func(lib *library.Library, text []byte) (any, error)) call.Call {
	return func(documents [][]byte) (call.Work, error) {
		return call.Each(documents, func(lib *library.Library, n int) (any, error) {
			if !lib.Ours {
				return steps(lib, documents[n])
			}
			var v T
			err := lib.Unmarshal(documents[n], &v)
			return v, err
		}), nil
	}
}

// secondStep decodes text as payload n, unless the first step has failed.
func secondStep(lib *library.Library, text []byte, n int, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	v := emptyPayload(n)
	return v, lib.Unmarshal(text, v)
}

func integerSteps(lib *library.Library, text []byte) (any, error) {
	var head struct {
		Op int `json:"op"`
	}
	err := lib.Unmarshal(text, &head)
	return secondStep(lib, text, head.Op, err)
}

func booleanSteps(lib *library.Library, text []byte) (any, error) {
	var head struct {
		OK bool `json:"ok"`
	}
	err := lib.Unmarshal(text, &head)
	if head.OK {
		return secondStep(lib, text, 0, err)
	}
	return secondStep(lib, text, 1, err)
}

func adjacentSteps(lib *library.Library, text []byte) (any, error) {
	var envelope struct {
		Tag     string             `json:"t"`
		Content stdjson.RawMessage `json:"d"`
	}
	err := lib.Unmarshal(text, &envelope)
	return secondStep(lib, envelope.Content, slices.Index(payloadNames, envelope.Tag), err)
}

func externalSteps(lib *library.Library, text []byte) (any, error) {
	var envelope map[string]stdjson.RawMessage
	err := lib.Unmarshal(text, &envelope)
	for tag, payload := range envelope {
		return secondStep(lib, payload, slices.Index(payloadNames, tag), err)
	}
	return nil, err
}

func conversationSteps(lib *library.Library, text []byte) (any, error) {
	var kept []chatMessage[stdjson.RawMessage]
	err := lib.Unmarshal(text, &kept)
	all := make([]chatMessage[content], len(kept))
	for n := 0; n < len(kept) && err == nil; n++ {
		if kept[n].Content[0] == '"' {
			var s string
			err = lib.Unmarshal(kept[n].Content, &s)
			all[n] = chatMessage[content]{kept[n].Role, s}
		} else {
			var parts []part
			err = lib.Unmarshal(kept[n].Content, &parts)
			all[n] = chatMessage[content]{kept[n].Role, parts}
		}
	}
	return all, err
}
