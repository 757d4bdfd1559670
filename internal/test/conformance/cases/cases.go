package cases

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"strings"
	"time"
)

// Decode is an input and its target. New returns a pointer, possibly to a pre-filled value.
type Decode struct {
	Name  string
	New   func() any
	Input string
}

// Encode is a value to encode.
type Encode struct {
	Name  string
	Value func() any
}

// Decodes lists the inputs to decode.
var Decodes = []Decode{
	// Member names.
	{"key-case-insensitive", func() any { return new(Truck) }, `{"PLATE":"k-9","gAtE":"north"}`},
	{"key-case-insensitive-wide-struct", func() any { return new(Wide) }, `{"aA":1,"BJ":2,"bc":3}`},
	{"key-exact-match-beats-fold", func() any { return new(Folded) }, `{"SKU":1,"Sku":2,"unitprice":3}`},
	{"key-unicode-fold", func() any { return new(Folded) }, `{"\u212ailo\u017f":4}`},
	{"key-escaped", func() any { return new(Dock) }, `{"b\u0061y":6,"\u0067ate":"e"}`},
	{"key-odd-tag-names", func() any { return new(OddTags) }, `{"-":1,"Skipped":2,"two words":3,"$ref.%d/x":4,"<a&b>":5,"0":6,"unknown":7,"Bare":8,"hidden":9}`},
	{"key-non-ascii-tag-fold", func() any { return new(OddTags) }, `{"ΒΆΡΟΣ":12}`},
	{"key-duplicate-merges", func() any { return new(Holder) }, `{"Ptr":{"bay":1},"Ptr":{"gate":"g"},"List":[1,2],"List":[3]}`},
	{"key-like-keywords", func() any { return new(Reserved) }, `{"type":"t","func":1,"range":{"N":2},"json":[{"N":3}],"strconv":{"k":[{}]},"nil":true}`},

	// Null and pre-filled targets.
	{"null-keeps-scalars", func() any { return &Scalars{Bool: true, Int: 4, F64: 1.5, Str: "kept"} }, `{"bool":null,"int":null,"f64":null,"str":null}`},
	{"null-resets-references", func() any {
		return &Holder{Ptr: &Dock{}, List: []int{1}, Table: map[string]Dock{"a": {}}, Any: 3, Pair: [2]int{1, 2}}
	}, `{"Ptr":null,"List":null,"Table":null,"Any":null,"Pair":null}`},
	{"null-top-level-keeps-struct", func() any { return &Dock{Bay: 2} }, ` null `},
	{"null-reaches-unmarshaler", func() any { return &Hooks{SeenPtr: &Seen{}, Grade: 2} }, `{"seen":null,"seenPtr":null,"grade":null}`},
	{"null-into-raw-message", func() any { return new(Known) }, `{"raw":null}`},
	{"null-keeps-number", func() any { return &Known{Num: "8"} }, `{"num":null}`},
	{"null-resets-bytes", func() any { return &Binary{Slice: []byte{1}, Blob: Blob{2}} }, `{"Slice":null,"Blob":null}`},
	{"prefilled-pointer-merges", func() any { return &Holder{Ptr: &Dock{Bay: 7}} }, `{"Ptr":{"gate":"w"},"Deep":5}`},
	{"prefilled-map-keeps-other-keys", func() any { return &Holder{Table: map[string]Dock{"a": {1, "x"}, "b": {2, "y"}}} }, `{"Table":{"b":{"bay":9}}}`},
	{"prefilled-slice-elements", func() any { return &Holder{Docks: []Dock{{1, "x"}, {2, "y"}}} }, `{"Docks":[{"bay":5}]}`},
	{"prefilled-interface-pointer", func() any { return &Holder{Any: &Dock{Bay: 3}} }, `{"Any":{"gate":"s"}}`},
	{"empty-containers-not-nil", func() any { return new(Holder) }, `{"List":[],"Table":{},"Any":{"a":[],"b":{}}}`},
	{"empty-map-under-omitempty-slice", func() any { return new(Sparse) }, `{"Maps":[{},null]}`},
	{"array-short-input-zeroes-rest", func() any { return &Holder{Pair: [2]int{8, 9}} }, `{"Pair":[1]}`},

	// Embedding.
	{"embedded-pointer-allocated-on-demand", func() any { return new([]Convoy) }, `[{},{"axles":2},{"bay":1}]`},
	{"embedded-unexported-pointer-unset", func() any { return new(Sealed) }, `{"serial":4,"intact":true}`},
	{"embedded-unexported-struct", func() any { return new(Stamped) }, `{"serial":4,"ink":"red"}`},
	{"embedded-conflicts-decode", func() any { return new(Waybill) }, `{"Name":"n","City":"c","from_code":1,"to_code":2}`},
	{"embedded-shadowed-decode", func() any { return new(Override) }, `{"gate":[1,2]}`},
	{"anonymous-structs-decode", func() any { return new(Yard) }, `{"slot":{"bay":1,"row":2},"lanes":[{"open":true},{}],"zones":{"a":{"Cold":true},"b":null}}`},

	// The string option.
	{"string-option-decode", func() any { return new(Quoted) }, `{"int":"-5","uint":"200","float":"2.5e3","bool":"true","str":"\"a\\tb\"","ptr":"3","num":"1.0","list":[1]}`},
	{"string-option-leading-zeros", func() any { return new(Quoted) }, `{"int":"0042"}`},
	{"string-option-bare-number", func() any { return new(Quoted) }, `{"int":42}`},
	{"string-option-quoted-null", func() any { return &Quoted{Int: 1, Str: "s", Ptr: new(int)} }, `{"int":"null","str":"null","ptr":"null"}`},

	// Numbers.
	{"number-limits", func() any { return new(Scalars) }, `{"i8":-128,"i64":-9223372036854775808,"u64":18446744073709551615,"f32":3.4028235e38,"f64":5e-324}`},
	{"number-int64-overflow", func() any { return new(Scalars) }, `{"i64":9223372036854775808}`},
	{"number-float32-overflow", func() any { return new(Scalars) }, `{"f32":1e39}`},
	{"number-exponent-into-int", func() any { return new(Scalars) }, `{"int":1e2}`},
	{"number-negative-zero", func() any { return new(Scalars) }, `{"int":-0,"f32":-0,"f64":-0}`},
	{"number-leading-zero", func() any { return new(Scalars) }, `{"f64":012}`},
	{"number-type-non-numeric-string", func() any { return new(Known) }, `{"num":"many"}`},

	// Strings and bytes.
	{"string-surrogates", func() any { return new([]string) }, `["\ud83d\ude9a","\ud83dx","\ude9a\ud83d","\ud83d\u0041"]`},
	{"string-invalid-utf8-decode", func() any { return new(Dock) }, "{\"gate\":\"a\xffb\xc3\"}"},
	{"string-raw-control-character", func() any { return new(Dock) }, "{\"gate\":\"a\tb\"}"},
	{"bytes-from-number-array", func() any { return new(Binary) }, `{"Slice":[7,8],"Blob":[],"Octets":[255]}`},
	{"byte-arrays-decode", func() any { return new(Binary) }, `{"Array":[1,2,3,4],"Grid":[[5,6],[7]],"Octets":"CQo="}`},
	{"byte-array-rejects-base64", func() any { return new(Binary) }, `{"Array":"CQoL"}`},

	// Malformed input and mismatched types.
	{"syntax-trailing-data", func() any { return new(Dock) }, `{"bay":1}]`},
	{"syntax-trailing-comma", func() any { return new(Dock) }, `{"bay":1,}`},
	{"syntax-empty-input", func() any { return new(Dock) }, ``},
	{"syntax-error-in-skipped-value", func() any { return new(Dock) }, `{"extra":[1 2],"bay":1}`},
	{"syntax-bad-escape-in-skipped-value", func() any { return new(Dock) }, `{"extra":"\q","bay":1}`},
	{"syntax-error-in-raw-message", func() any { return new(Known) }, `{"raw":{"a":tru}}`},
	{"syntax-null-as-map-key", func() any { return new(Keys) }, `{"Str":{null:1}}`},
	{"syntax-error-leaves-target-alone", func() any { return &Dock{Bay: 1} }, `{"bay":2,"gate":`},
	{"type-mismatch-continues", func() any { return new(Scalars) }, `{"int":"x","bool":1,"str":"after"}`},

	// Map keys.
	{"map-key-integers-decode", func() any { return new(Keys) }, `{"Int":{"-3":"a","+4":"b","05":"c"},"U64":{"18446744073709551615":true},"Ptr":{"7":true}}`},
	{"map-key-overflow", func() any { return new(Keys) }, `{"I8":{"128":true}}`},
	{"map-key-text-unmarshaler", func() any { return new(Keys) }, `{"Grade":{"***":1,"":2},"Region":{"EAST":3},"Addr":{"192.0.2.1":4}}`},
	{"map-key-ignores-json-unmarshaler", func() any { return new(Keys) }, `{"Shelf":{"top":"x"}}`},

	// Methods, interfaces and standard types.
	{"unmarshaler-gets-exact-bytes", func() any { return new(Hooks) }, `{"seen": [ 1, "\u0041" ] ,"seenPtr":-1.50}`},
	{"text-unmarshaler-rejects-number", func() any { return new(Hooks) }, `{"grade":3}`},
	{"non-empty-interface-decode", func() any { return new(Dynamic) }, `{"Err":{"a":1}}`},
	{"standard-types-decode", func() any { return new(Known) }, `{"raw":[ 1 ],"num":1e400,"at":"2031-03-04T05:06:07.089+05:30","wait":1500,"big":123456789012345678901234567890}`},
	{"duration-rejects-string", func() any { return new(Known) }, `{"wait":"2s"}`},
	{"time-day-out-of-range", func() any { return new(Known) }, `{"at":"2031-02-29T00:00:00Z"}`},

	// Named, generic and recursive types.
	{"named-and-alias-decode", func() any { return new(Named) }, `{"Route":[1.5],"Index":{"a":[{"bay":1},null]},"Quay":{"bay":2},"Labels":{"k":"v"},"gate":"p"}`},
	{"generics-decode", func() any { return new(Catalog) }, `{"items":[{"bay":1}],"bytes":{"items":"AQ==","first":2},"nested":{"**":{"items":[3]}}}`},
	{"recursive-map-decode", func() any { return new(Tree) }, `{"a":{"b":{},"c":null}}`},
	{"self-embedding-decode", func() any { return new(Loop) }, `{"Turn":2,"Loop":{"Turn":3}}`},
	{"unsupported-field-absent", func() any { return new(Unsupported) }, `{"OK":1}`},

	// The limit on nesting.
	{"depth-at-limit", func() any { return new(Hop) }, nested(9999, `{}`)},
	{"depth-past-limit", func() any { return new(Hop) }, nested(10000, `{}`)},
	{"depth-at-limit-in-skipped-value", func() any { return new(Hop) }, nested(9997, `{"x":[[]]}`)},
	{"depth-past-limit-in-skipped-value", func() any { return new(Hop) }, nested(9998, `{"x":[[]]}`)},
	{"depth-at-limit-in-map", func() any { return new(Tree) }, nested(9999, `{}`)},
	{"depth-past-limit-in-map", func() any { return new(Tree) }, nested(10000, `{}`)},
}

// nested nests last inside n objects.
func nested(n int, last string) string {
	return strings.Repeat(`{"next":`, n) + last + strings.Repeat("}", n)
}

// Encodes lists the values to encode.
var Encodes = []Encode{
	// Embedding.
	{"embedded-nil-pointer", func() any { return Truck{Plate: "p", Axles: 2} }},
	{"embedded-field-order", func() any { return Truck{"p", &Dock{1, "g"}, 2} }},
	{"embedded-pointer-chain", func() any { return []Convoy{{}, {&Truck{}}, {&Truck{Dock: &Dock{Bay: 1}}}} }},
	{"embedded-conflicts-encode", func() any { return Waybill{Sender{"s", "t", 1}, Receiver{"r", "c", 2}} }},
	{"embedded-shadowed-encode", func() any { return Override{Dock: &Dock{1, "hidden"}} }},
	{"embedded-tagged-and-non-struct", func() any { return Berth{Dock: Dock{1, "g"}, Weight: 2.5} }},
	{"embedded-twice-with-omitempty", func() any { return &Pallet{Crate{Size: 1}} }},
	{"embedded-marshaler-is-promoted", func() any { return Dated{time.Date(2031, 1, 2, 3, 4, 5, 0, time.UTC), "unseen"} }},
	{"embedded-recursive-struct", func() any { return Trip{Hop{"a", &Hop{Name: "b"}}, 3} }},
	{"self-embedding-encode", func() any { return Loop{&Loop{Turn: 1}, 2} }},
	{"anonymous-struct-with-embedding", func() any {
		var y Yard
		y.Slot.Bay, y.Slot.Row = 1, 2
		y.Zones = map[string]*struct{ Cold bool }{"a": {true}, "b": nil}
		return y
	}},

	// Omitted fields.
	{"omitempty-zero-values", func() any { return &Sparse{} }},
	{"omitempty-keeps-pointer-to-zero", func() any { return Sparse{Flag: new(bool), Any: 0} }},
	{"omitempty-negative-zero", func() any { return Sparse{Float: math.Copysign(0, -1)} }},
	{"omitzero-zero-values", func() any { return Zeroes{} }},
	{"omitzero-keeps-empty-containers", func() any { return Zeroes{List: []int{}, Table: map[string]int{}, Both: []int{}, Pair: [2]int{0, 1}} }},
	{"omitzero-is-zero-method", func() any {
		q := Quota(-2)
		return Zeroes{Quota: -1, Window: Window{4, 4}, Maybe: &q}
	}},

	// The string option, numbers and strings.
	{"string-option-encode", func() any {
		n := 3
		return Quoted{-5, 200, 1e21, true, "plain", &n, "1.0", []int{1}}
	}},
	{"string-option-escapes-twice", func() any { return Quoted{Str: "<\"\n>"} }},
	{"float-exponent-thresholds", func() any {
		return Floats{[]float64{1e-7, 1e-6, 1e8, 1e20, 1e21, math.Copysign(0, -1)}, []float32{1e-7, 0.1, 16777216, 1e21}}
	}},
	{"float-nan", func() any { return Scalars{F64: math.NaN()} }},
	{"float-infinity", func() any { return Scalars{F32: float32(math.Inf(-1))} }},
	{"string-escapes", func() any { return Dock{Gate: "<&>\u2028\u2029\b\f\x00\x1f\x7f/"} }},
	{"string-invalid-utf8-encode", func() any { return Dock{Gate: "a\xffb\xe2\x82"} }},
	{"byte-slices-and-arrays", func() any {
		return Binary{[]byte{}, Blob{251, 255}, []Octet{1, 2}, [3]byte{1, 2, 3}, [][2]uint8{{4, 5}}}
	}},

	// Map keys.
	{"map-keys-sorted", func() any { return Keys{Str: map[string]int{"b": 1, "a": 2, "a b": 3, "<": 4, "Z": 5, "": 6, "é": 7}} }},
	{"map-key-integers-sorted-as-text", func() any {
		return Keys{Int: map[int]string{9: "a", 10: "b", -1: "c", -20: "d"}, U64: map[uint64]bool{math.MaxUint64: true}, Ptr: map[uintptr]bool{1: true}}
	}},
	{"map-key-text-marshaler", func() any {
		return Keys{Grade: map[Grade]int{0: 1, 2: 2}, Addr: map[netip.Addr]int{netip.MustParseAddr("192.0.2.1"): 3}}
	}},
	{"map-key-string-kind-with-text-marshaler", func() any { return Keys{Region: map[Region]int{"east": 1}} }},
	{"map-key-ignores-json-marshaler", func() any { return Keys{Shelf: map[Shelf]Shelf{"top": "x"}} }},

	// Marshalers and interfaces.
	{"pointer-marshaler-addressable", func() any { return &Tokens{1, [1]Token{2}, []Token{3}, map[string]Token{"k": 4}, nil} }},
	{"pointer-marshaler-not-addressable", func() any { return Tokens{1, [1]Token{2}, []Token{3}, map[string]Token{"k": 4}, nil} }},
	{"text-marshaler-empty-output", func() any { return Hooks{} }},
	{"marshaler-output-compacted", func() any { return Hooks{Verbatim: []Verbatim{" { \"a\" : [ 1, \"< >\" ] }\n"}} }},
	{"marshaler-output-invalid", func() any { return Hooks{Verbatim: []Verbatim{`{"a":}`}} }},
	{"marshaler-on-map-inside-map", func() any { return Hooks{Tallies: map[string]Tally{"a": {"x": 1}, "b": nil}} }},
	{"marshaler-via-local-copy", func() any { return []Fee{{250}} }},
	{"interface-holding-nil-pointer", func() any { return Dynamic{Any: (*Fee)(nil)} }},
	{"non-empty-interface-encode", func() any { return Dynamic{Err: errors.New("x"), Str: time.March, Text: Grade(2)} }},
	{"nil-top-level-pointer", func() any { return (*Dock)(nil) }},

	// Standard, named, generic and recursive types.
	{"standard-types-encode", func() any {
		return Known{json.RawMessage(`42`), "-1.5e+3", time.Date(2031, 3, 4, 5, 6, 7, 80000000, time.FixedZone("", -9000)), 0, big.NewInt(-7)}
	}},
	{"duration-is-a-number", func() any { return Known{Wait: 90 * time.Second} }},
	{"number-type-invalid", func() any { return Known{Num: "1e"} }},
	{"nil-and-empty-containers", func() any { return []Holder{{}, {List: []int{}, Table: map[string]Dock{}, Deep: new(*int)}} }},
	{"named-and-alias-encode", func() any { return Named{&Route{1.5}, new(Index), Quay{1, "q"}, Labels{"k": "v"}, Pier{2, "p"}} }},
	{"generics-encode", func() any {
		return Catalog{Page[*Dock]{Items: []*Dock{nil, {1, "g"}}}, Page[byte]{[]byte{1, 2}, 3}, Lookup[Grade, Page[int]]{1: {}}}
	}},
	{"pointer-cycle", func() any {
		h := &Hop{Name: "a"}
		h.Next = h
		return h
	}},
	{"map-cycle", func() any {
		t := Tree{}
		t["self"] = t
		return t
	}},
	{"interface-cycle", func() any {
		h := &Holder{}
		h.Any = h
		return h
	}},
	{"odd-tag-names-encode", func() any { return OddTags{1, 2, 3, 4, 5, 6, 7, 8, 9, 10} }},
	{"invalid-tag-name", func() any { return BadTag{1} }},
	{"ignored-fields-and-lock", func() any { return &Guarded{Count: 1} }},
	{"unsupported-field", func() any { return Unsupported{} }},
}
