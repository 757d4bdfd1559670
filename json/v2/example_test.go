//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/briskjson/briskjson/json/v2"
)

func ExampleMarshal() {
	type Shelf struct {
		Label string         `json:"label"`
		Note  string         `json:"note"`
		Stock map[string]int `json:"stock"`
	}
	shelf := Shelf{Label: "B4", Stock: map[string]int{"washers": 120, "bolts": 35}}

	out, err := json.Marshal(shelf, json.Deterministic(true), json.OmitZeroStructFields(true), jsontext.WithIndent("  "))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(out))
	// Output:
	// {
	//   "label": "B4",
	//   "stock": {
	//     "bolts": 35,
	//     "washers": 120
	//   }
	// }
}

func ExampleUnmarshal_semanticError() {
	var order struct {
		Lines []struct {
			Count int `json:"count"`
		} `json:"lines"`
	}
	err := json.Unmarshal([]byte(`{"lines": [{"count": 2}, {"count": "many"}]}`), &order)

	// The fields are stable. The wording of the message is not.
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		fmt.Printf("%s: got a %v, want %v\n", mismatch.JSONPointer, mismatch.JSONKind, mismatch.GoType)
	}
	// Output: /lines/1/count: got a string, want int
}

func ExampleUnmarshalRead() {
	body := strings.NewReader(`{"station": "Oban", "heights": [0.8, 3.9]}`)

	var tides struct {
		Station string    `json:"station"`
		Heights []float64 `json:"heights"`
	}
	if err := json.UnmarshalRead(body, &tides, json.RejectUnknownMembers(true)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tides.Station, tides.Heights)
	// Output: Oban [0.8 3.9]
}

type Color struct{ R, G, B uint8 }

func (c Color) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)))
}

func ExampleMarshalerTo() {
	out, err := json.Marshal([]Color{{R: 255, G: 128}, {B: 64}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(out))
	// Output: ["#ff8000","#000040"]
}
