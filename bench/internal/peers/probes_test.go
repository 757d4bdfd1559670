package peers

import (
	"encoding/json"
	"math"
	"net"
	"time"
)

// probes is indexed by the name of a difference. A library has the difference if it gives the old result for any of its probes.
var probes = map[string][]probe{
	"pointer-marshaler": {
		encodes(struct{ A, B pointerText }{}, `{"A":"hidden","B":"hidden"}`, `{"A":{"S":""},"B":{"S":""}}`),
		encodes(map[string]pointerJSON{"a": {}}, `{"a":"json"}`, `{"a":{"S":""}}`),
	},
	"pointer-marshaler-in-array": {encodes([2]pointerJSON{}, `["json","json"]`, `[{"S":""},{"S":""}]`)},
	"pointer-marshaler-embedded": {encodes(struct {
		*Holder
		N int
	}{Holder: &Holder{}}, `{"A":{"S":""},"N":0}`, `{"A":"json","N":0}`)},
	"array-of-one-pointer": {
		encodes([1]*int{}, `null`, `[null]`),
		encodes([1]*int{new(0)}, `[null]`, `[0]`),
	},
	"struct-of-one-pointer": {encodes(struct {
		A *int `json:"-"`
	}{}, `null`, `{}`)},
	"text-before-json":   {encodes([]both{{}}, `["text"]`, `["json"]`)},
	"byte-marshaler":     {encodes([]letter{1}, `"AQ=="`, `["b"]`)},
	"nil-map-marshaler":  {encodes(struct{ A, B set }{}, `{"A":null,"B":null}`, `{"A":[],"B":[]}`)},
	"nil-text-marshaler": {encodes((*pointerText)(nil), `""`, `null`)},
	"named-pointer-marshaler": {
		encodes(namedPointer(&pointerJSON{}), `{"S":""}`, `"json"`),
		encodes(struct{ A, B namedPointer }{A: &pointerJSON{}}, `{"A":{"S":""},"B":null}`, `{"A":"json","B":null}`),
	},
	"pointer-to-marshaler-interface": {encodes(struct{ A, B *json.Marshaler }{A: new(json.Marshaler(&pointerJSON{}))}, `{"A":null,"B":null}`, `{"A":"json","B":null}`)},
	"embedded-marshalers":            {encodes(rivals{}, `{"Left":"left","Right":"right"}`, `{"L":0,"R":0}`)},
	"omitzero": {encodes(struct {
		A int `json:",omitzero"`
	}{}, `{"A":0}`, `{}`)},
	"omitempty-interface": {encodes(struct {
		A any `json:",omitempty"`
	}{(*int)(nil)}, `{}`, `{"A":null}`)},
	"omitempty-marshaler": {encodes(struct {
		N int
		A letter `json:",omitempty"`
	}{}, `{"N":0,"A":"a"}`, `{"N":0}`)},
	"omitempty-pointer-marshaler": {
		encodes(struct {
			N int
			A counter `json:",omitempty"`
		}{}, `{"N":0,"A":[0]}`, `{"N":0}`),
		encodes(&struct {
			N int
			A counter `json:",omitempty"`
		}{}, `{"N":0,"A":[0]}`, `{"N":0}`),
	},
	"omitempty-embedded": {encodes(struct{ *Optional }{&Optional{}}, `{"A":0}`, `{}`)},
	"omitempty-array": {encodes(struct {
		N int
		A [0]int `json:",omitempty"`
	}{}, `{"N":0,"A":[]}`, `{"N":0}`)},
	"omitempty-negative-zero": {encodes(struct {
		A float64 `json:",omitempty"`
	}{math.Copysign(0, -1)}, `{"A":-0}`, `{}`)},
	"quoted-nil": {encodes(struct {
		A, B *int `json:",string"`
	}{}, `{"A":"null","B":"null"}`, `{"A":null,"B":null}`)},
	"quoted-non-scalar": {encodes(struct {
		A []int `json:",string"`
	}{[]int{1}}, `{"A":"[1]"}`, `{"A":[1]}`)},
	"quoted-indirect": {
		encodes(struct {
			A, B intPointer `json:",string"`
		}{new(1), new(1)}, `{"A":"1","B":"1"}`, `{"A":1,"B":1}`),
		encodes(struct {
			A, B **int `json:",string"`
		}{new(new(1)), new(new(1))}, `{"A":"1","B":"1"}`, `{"A":1,"B":1}`),
	},
	"quoted-marshaler": {encodes(&struct {
		A counter `json:",string"`
	}{}, `{"A":"[0]"}`, `{"A":[0]}`)},
	"quoted-string-escapes": {encodes(struct {
		A string `json:",string"`
	}{"<"}, `{"A":"\"\u003c\""}`, `{"A":"\"\\u003c\""}`)},
	"quoted-duration": {encodes(struct {
		A time.Duration `json:",string"`
	}{1}, `{"A":"\"1ns\""}`, `{"A":"1"}`)},
	"string-key-text":  {encodes(map[word]int{"a": 1}, `{"A":1}`, `{"a":1}`)},
	"integer-key-text": {encodes(map[letter]int{1: 1}, `{"1":1}`, `{"b":1}`)},
	"key-marshal-json": {encodes(map[price]int{1: 1}, `{"1.5":1}`, `{"1":1}`)},
	"float-key": {
		encodes(map[float64]int{1.5: 1}, `{"1.5":1}`, failure),
		encodes(map[float64]int(nil), `null`, failure),
	},
	"odd-key": {
		encodes(map[bool]int{true: 1}, `{"true":1}`, failure),
		encodes(map[*string]int{new("a"): 1}, `{"a":1}`, failure),
		encodes(map[pointerText]int(nil), `null`, failure),
	},
	"shared-key": {
		encodes(struct {
			A int `json:"B"`
			B int
		}{1, 2}, `{"B":2}`, `{"B":1}`),
		encodes(struct {
			A int `json:"B"`
			B int
		}{1, 2}, `{"B":1,"B":2}`, `{"B":1}`),
		encodes(twoDepths{}, `{}`, `{"X":0}`),
	},
	"unexported-embedded": {encodes(struct {
		inner `json:"in"`
	}{}, `{}`, `{"in":{"X":0}}`)},
	"odd-name": {encodes(struct {
		A int `json:"€"`
	}{}, `{"€":0}`, `{"A":0}`)},
	"newer-encoding":     {encodes(appender{}, `{}`, `"appended"`).fromGo127()},
	"raw-copied":         {encodes(json.RawMessage(`[ "<" ]`), `[ "<" ]`, `["\u003c"]`)},
	"raw-invalid":        {encodes(json.RawMessage(`[1`), `null`, failure)},
	"raw-cut-off":        {encodes(json.RawMessage(`1 x`), `1`, failure)},
	"result-copied":      {encodes(verbatim(`[ "<" ]`), `[ "<" ]`, `["\u003c"]`)},
	"unsorted":           {runs(keyOrder, "unsorted", "sorted")},
	"sorted-with-quotes": {runs(prefixOrder, `{"a b":0,"a":0}`, `{"a":0,"a b":0}`)},
	"six-decimals":       {encodes(0.123456789, `0.123457`, `0.123456789`)},
	"unescaped":          {encodes("<\xff", "\"<\xff\"", `"\u003c\ufffd"`)},
	"control-escapes":    {encodes("\b\f", `"\u0008\u000c"`, `"\b\f"`)},
	"replacement-escape": {encodes("\xff", `"\ufffd"`, "\"\ufffd\"").fromGo127()},
	"exponent":           {encodes(1e-7, `1e-07`, `1e-7`)},
	"invalid-output": {
		encodes(json.Number("01"), `01`, failure),
		encodes(verbatim(`[1`), `[1`, failure),
	},
	"far-year":          {encodes(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), `"10000-01-01T00:00:00Z"`, failure)},
	"marshaler-error":   {runs(marshalerError, "other", "standard")},
	"indent":            {runs(indentation, "other", "standard")},
	"null-string":       {decodes(struct{ A string }{"a"}, `{"A":null}`, `{""}`, `{"a"}`)},
	"null-bytes":        {decodes(struct{ A []byte }{[]byte{1}}, `{"A":null}`, `{[1]}`, `{nil}`)},
	"null-raw":          {decodes(struct{ A json.RawMessage }{}, `{"A":null}`, `{nil}`, `{[110 117 108 108]}`)},
	"raw-leading-space": {decodes(json.RawMessage(nil), ` 1`, `[32 49]`, `[49]`)},
	"null-calls-text":   {decodes(struct{ A pointerText }{}, `{"A":null}`, `{{"text()"}}`, `{{""}}`)},
	"null-clears-text":  {decodes(struct{ A level }{1}, `{"A":null}`, `{0}`, `{1}`)},
	"null-keeps-text":   {decodes(struct{ A net.IP }{net.IP{1}}, `{"A":null}`, `{[1]}`, `{nil}`)},
	"null-interface": {
		decodes(struct{ A json.Unmarshaler }{&pointerJSON{}}, `{"A":null}`, `{&{""}}`, `{nil}`),
		decodes(struct{ A json.Unmarshaler }{&pointerJSON{}}, `{"A":null}`, `{&{"json(null)"}}`, `{nil}`),
	},
	"null-second-pointer": {
		decodes(struct{ A **int }{new(new(1))}, `{"A":null}`, `{&nil}`, `{nil}`),
		decodes((**int)(nil), `null`, `&nil`, `nil`),
	},
	"interface-content": {
		decodes(struct{ A any }{new(any)}, `{"A":1}`, `{1}`, `{&1}`),
		decodes(struct{ A any }{(*int)(nil)}, `{"A":1}`, `{&1}`, `{1}`),
		decodes(struct{ A any }{new(*int)}, `{"A":1}`, `{1}`, `{&&1}`),
	},
	"unexported-pointer": {
		decodes(struct{ *inner }{}, `{"X":1}`, `{&{1}}`, failure),
		decodes(struct{ Hiding }{}, `{"X":1}`, `{{&{1}}}`, failure),
		decodes(struct{ Hiding }{}, `{"X":1}`, `{{nil}}`, failure),
	},
	"short-array": {
		decodes([2]int{7, 7}, `[1]`, `[1 7]`, `[1 0]`),
		decodes([1]struct{ A, B int }{{7, 7}}, `[]`, `[{0 7}]`, `[{0 0}]`),
	},
	"map-element-merged": {decodes(map[string]struct{ A, B int }{"k": {7, 7}}, `{"k":{"A":1}}`, `map["k":{1 7}]`, `map["k":{1 0}]`)},
	"slice-element-zeroed": {
		decodes([]struct{ A, B int }{{7, 7}}, `[{"A":1}]`, `[{1 0}]`, `[{1 7}]`),
		runs(spareCapacity, `[{1 0}]`, `[{1 7}]`),
	},
	"named-pointer-unmarshaler": {decodes(struct{ A namedPointer }{}, `{"A":{}}`, `{&{"json({})"}}`, `{&{""}}`)},
	"embedded-unmarshalers":     {decodes(rivals{}, `{"L":1}`, `{{0} {0}}`, `{{1} {0}}`)},
	"text-of-non-string":        {decodes(struct{ A pointerText }{}, `{"A":true}`, `{{"text(true)"}}`, failure)},
	"number-unchecked":          {decodes(json.Number(""), `"a"`, `"a"`, failure)},
	"reads-quoted-non-scalar": {decodes(struct {
		A []int `json:",string"`
	}{}, `{"A":"[1]"}`, `{[1]}`, failure)},
	"reads-quoted-pointer": {decodes(struct {
		A *[]int `json:",string"`
	}{}, `{"A":"[1]"}`, `{&[1]}`, failure)},
	"reads-quoted-indirect": {decodes(struct {
		A intPointer `json:",string"`
	}{}, `{"A":"1"}`, `{&1}`, failure)},
	"reads-quoted-string": {decodes(struct {
		A string `json:",string"`
	}{}, `{"A":"a"}`, `{""}`, failure)},
	"reads-quoted-unmarshaler": {
		decodes(struct {
			A word `json:",string"`
		}{}, `{"A":"B"}`, `{"b"}`, failure),
		decodes(struct {
			A word `json:",string"`
		}{}, `{"A":"\"B\""}`, `{"B"}`, `{"b"}`),
		decodes(struct {
			A level `json:",string"`
		}{}, `{"A":"1"}`, `{1}`, failure),
	},
	"key-unmarshal-json":     {decodes(map[price]int(nil), `{"1":1}`, `map[100:1]`, `map[1:1]`)},
	"key-text-before-json":   {decodes(map[both]int(nil), `{"a":1}`, `map[{"text"}:1]`, `map[{"json"}:1]`)},
	"key-json-before-text":   {decodes(map[both]int(nil), `{"a":1}`, `map[{"json"}:1]`, `map[{"text"}:1]`).fromGo127()},
	"string-key-reads-text":  {decodes(map[word]int(nil), `{"A":1}`, `map["A":1]`, `map["a":1]`)},
	"integer-key-reads-text": {decodes(map[level]int(nil), `{"1":1}`, `map[1:1]`, `map[11:1]`)},
	"reads-float-key":        {decodes(map[float64]int(nil), `{"1.5":1}`, `map[1.5:1]`, failure)},
	"reads-odd-key": {
		decodes(map[bool]int(nil), `{"true":1}`, `map[true:1]`, failure),
		decodes(map[any]int(nil), `{"a":1}`, `map["a":1]`, failure),
		decodes(map[*pointerText]int(nil), `{"a":1}`, `map[&{"text(a)"}:1]`, failure),
	},
	"reads-shared-key": {
		decodes(struct {
			A int `json:"B"`
			B int
		}{}, `{"B":1}`, `{0 1}`, `{1 0}`),
		decodes(struct {
			B int
			A int `json:"B"`
		}{}, `{"B":1}`, `{1 0}`, `{0 1}`),
	},
	"keys-differ-in-case": {
		decodes(struct {
			A int `json:"ab"`
			B int `json:"AB"`
		}{}, `{"Ab":1}`, `{0 0}`, `{1 0}`),
		decodes(struct {
			A int `json:"Ab"`
			B int `json:"ab"`
		}{}, `{"AB":1}`, `{0 1}`, `{1 0}`),
	},
	"reads-unexported-embedded": {decodes(struct {
		inner `json:"in"`
	}{}, `{"in":{"X":1}}`, `{{0}}`, `{{1}}`)},
	"reads-odd-name": {decodes(struct {
		A int `json:"€"`
	}{}, `{"€":1}`, `{1}`, `{0}`)},
	"newer-decoding": {decodes(struct {
		A int `json:",case:strict"`
	}{}, `{"a":1}`, `{1}`, `{0}`).fromGo127()},
	"float32-rounding": {decodes(float32(0), `16777217.000000001`, `1.6777216e+07`, `1.6777218e+07`)},
	"negative-zero":    {decodes([1]float64{}, `[-0]`, `[0]`, `[-0]`)},
	"overflow": {
		decodes(uint64(0), `30000000000000000000`, `11553255926290448384`, failure),
		decodes(float32(0), `1e39`, `+Inf`, failure),
	},
	"integer-key": {decodes(map[int]int(nil), `{"null":1}`, `map[0:1]`, failure)},
	"unicode-case": {
		decodes(struct{ Ünit int }{}, `{"üNIT":1}`, `{0}`, `{1}`),
		decodes(struct{ S int }{}, `{"ſ":1}`, `{0}`, `{1}`),
	},
	"mixed-case":     {decodes(struct{ NAME, Ünit int }{}, `{"NamE":1}`, `{0 0}`, `{1 0}`)},
	"quoted-integer": {decodes(map[int]int(nil), `{"1.5":1}`, `map[1:1]`, failure)},
	"escaped-key": {
		decodes(struct{ A int }{}, `{"\u0041":1}`, `{0}`, `{1}`),
		decodes(struct {
			A int `json:"世"`
		}{}, `{"\u4e16":1}`, `{0}`, `{1}`),
	},
	"invalid-utf8":      {decodes("", "\"\xff\"", `"\xff"`, `"\ufffd"`)},
	"invalid-utf8-raw":  {decodes(json.RawMessage(nil), "\"\xff\"", `[34 239 191 189 34]`, `[34 255 34]`)},
	"control-character": {decodes("", "\"a\nb\"", `"a\nb"`, failure)},
	"malformed": {
		decodes(struct{}{}, `{"a":"\q"}`, `{}`, failure),
		decodes(struct{ A float64 }{}, `{"A":+1}`, `{1}`, failure),
		decodes([1]int{}, `[1,]`, `[1]`, failure),
		decodes([1]int{}, `[1 2]`, `[1]`, failure),
	},
	"deep": {runs(deepInput, "accepted", failure)},
	"refused": {
		decodes(map[int]int(nil), `{"+1":1}`, failure, `map[1:1]`),
		decodes(struct {
			A int `json:",string"`
		}{}, `{"A":"null"}`, failure, `{0}`),
		decodes(struct {
			A json.Number `json:",string"`
		}{}, `{"A":"null"}`, failure, `{""}`),
	},
	"after-syntax-error": {runs(afterError(`{"A":1,"B":x}`), `{1 0}`, `{0 0}`)},
	"after-mismatch":     {runs(afterError(`{"A":"x","B":1}`), `{0 0}`, `{0 1}`)},
	"errors":             {runs(syntaxError, "other", "standard")},
	"valid-trailing": {
		runs(validates(`{} x`), "true", "false"),
		runs(validates(`{}]`), "true", "false"),
	},
	"valid-number": {runs(validates(`1`), "false", "true")},
	"valid-malformed": {
		runs(validates(`["\q"]`), "true", "false"),
		runs(validates("[\"\n\"]"), "true", "false"),
		runs(validates(`[-.5]`), "true", "false"),
		runs(validates(`[01]`), "true", "false"),
	},
	"stream-cut-off": {
		runs(streamEnd(`{"A":`), "other", "unexpected EOF"),
		runs(streamEnd(`{"A":`), "EOF", "unexpected EOF"),
	},
	"stream-end":        {runs(streamEnd(" \n"), "other", "EOF")},
	"stream-read-error": {runs(readError, "other", "standard")},
	"input-offset":      {runs(inputOffset, "4", "2")},
}
