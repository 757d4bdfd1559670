// Command orders decodes an order and encodes a page of them, with generated code.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/briskjson/briskjson/json"
)

//go:generate go run github.com/briskjson/briskjson/cmd/briskjson -all main.go

// Order is what a customer bought.
type Order struct {
	ID     int64     `json:"id,string"`
	Placed time.Time `json:"placed"`
	Lines  []Line    `json:"lines"`
	Note   string    `json:"note,omitempty"`
}

// Line is one product in an order.
type Line struct {
	SKU   string  `json:"sku"`
	Count int     `json:"count"`
	Price float64 `json:"price"`
}

// Page is one page of any list.
type Page[T any] struct {
	Items []T  `json:"items"`
	More  bool `json:"more"`
}

const input = `{
	"id": "1042",
	"placed": "2031-03-04T05:06:07Z",
	"lines": [{"sku": "TEA-1", "count": 2, "price": 4.5}]
}`

func main() {
	var order Order
	if err := json.Unmarshal([]byte(input), &order); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("order %d: %d x %s\n", order.ID, order.Lines[0].Count, order.Lines[0].SKU)

	out, err := json.Marshal(Page[Order]{Items: []Order{order}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(out))
}
