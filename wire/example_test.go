package wire_test

import (
	"fmt"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// Point is written as [x,y], and also read from {"x":x,"y":y}.
type Point struct{ X, Y float64 }

func (p Point) MarshalWire(w *wire.Writer) {
	w.BeginArray()
	w.Float(p.X)
	w.Float(p.Y)
	w.EndArray()
}

func (p *Point) UnmarshalWire(r *wire.Reader) {
	if r.Kind() == wire.Object {
		for key := range r.Object() {
			switch key {
			case "x":
				p.X = r.Float()
			case "y":
				p.Y = r.Float()
			}
		}
		return
	}
	for i := range r.Array() {
		switch i {
		case 0:
			p.X = r.Float()
		case 1:
			p.Y = r.Float()
		}
	}
}

func Example() {
	var path []Point
	if err := json.Unmarshal([]byte(`[[1, 2], {"y": 4, "x": 3, "label": "end"}]`), &path); err != nil {
		fmt.Println(err)
	}
	out, err := json.Marshal(path)
	fmt.Println(string(out), err)
	// Output: [[1,2],[3,4]] <nil>
}
