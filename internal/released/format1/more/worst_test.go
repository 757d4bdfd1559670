package more

import (
	"bytes"
	std "encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/encode"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/json"
)

// TestWorstCase has the longest unchecked runs cross the ends of buffers at every offset.
func TestWorstCase(t *testing.T) {
	const (
		longest = -0.0000012345678901234567
		// total is more than a stream gathers before it first writes.
		total = 40 << 10
	)
	codec, err := generated.Find(reflect.TypeFor[Worst]())
	if err != nil || codec.Encode == nil {
		t.Fatalf("the generated code is not in use: %v", err)
	}
	var worst Worst
	for _, field := range reflect.ValueOf(&worst).Elem().Fields() {
		field.SetFloat(longest)
	}
	one, err := std.Marshal(worst)
	if err != nil {
		t.Fatal(err)
	}
	// A number of any length shifts what follows it, and takes no more room than it needs.
	values, tail := []any{nil}, ""
	for len(tail) < total {
		values, tail = append(values, &worst), tail+","+string(one)
	}
	var streamed bytes.Buffer
	for shift := range len(one) + 1 {
		number := strings.Repeat("1", shift+1)
		values[0] = json.Number(number)
		want := "[" + number + tail + "]"

		// An encoder that is never released cannot come back with its buffer already grown.
		out, err := encode.Run(encode.Get(), values, encode.Standard)
		if err != nil || string(out) != want {
			t.Fatalf("shifted by %d: the output is wrong, or %v", shift, err)
		}
		streamed.Reset()
		err = json.Write(&streamed, values, 0)
		if err != nil || streamed.String() != want {
			t.Fatalf("shifted by %d: the stream is wrong, or %v", shift, err)
		}
	}
}
