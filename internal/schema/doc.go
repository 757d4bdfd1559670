// Package schema holds the rules that decide the JSON of a Go type. It reads and writes no JSON itself.
// The engines (through reflect) and the generator (through go/types) both show it their types as a
// [Type], so they cannot disagree.
//
// A [Profile] is one set of rules: those of encoding/json, of its v2, of generated code, of easyjson
// or of ffjson. It answers two questions:
//
//   - [Profile.Members]: which fields of a struct become members of the object, under which keys?
//   - [Profile.Shape]: how is one value read or written?
//
// A shape depends on the type and on a [Use], which says where the value stands. It names a [Form],
// for which the engines have code, and goes only one level deep. To encode this struct with the
// rules of encoding/json:
//
//	type Order struct {
//		Count *int `json:"count,string,omitempty"`
//	}
//
// the engine asks in turn:
//
//	Shape(Encoding, Order, 0)                 = Shape{Form: Struct}
//	Members(Order).Fields[0]                  = Field{Key: "count", Use: Quoted, Omit: IfEmpty}
//	Shape(Encoding, *int, Quoted)             = Shape{Form: Pointer, Use: Quoted|Addressable}
//	Shape(Encoding, int, Quoted|Addressable)  = Shape{Form: StringOption}
//
// It builds a function for each answer, and together they write {"count":"3"}. That happens once for
// each type, so nothing here needs to be fast. Had int a MarshalJSON method, the last form would be
// [JSONMethod]; shape.go has the order of precedence.
//
// A new tag goes in Profile.applyExtensions, a new option in [Options], and a new library in a file
// like profile_ffjson.go. Only a new Form needs code in the engines.
package schema
