package work

import (
	"flag"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
	"github.com/briskjson/briskjson/wire"
)

var (
	call  = flag.String("call", "", "the function to call")
	shape = flag.String("shape", "", "what the input consists of")
	size  = flag.Int("size", 0, "how often that repeats")
)

type node interface{ node() }

type branch struct{ Inner node }

func (branch) node() {}

// readUnions decodes nested objects whose tags come last.
func readUnions(t *testing.T) {
	c, err := codec.New(codec.Union("type", map[string]node{"branch": branch{}}))
	if *shape == "peeking" {
		c, err = codec.New(codec.For(nil, func(r *wire.Reader, _ *node) {
			if r.Peek("type", new(string)) {
				r.Value(new(branch))
			}
		}))
	}
	if err == nil {
		err = c.Unmarshal([]byte(strings.Repeat(`{"Inner":`, *size)+"null"+strings.Repeat(`,"type":"branch"}`, *size)), new(node))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// selectNested runs a path, or a pointer, in which "…" stands for as many steps as the document is deep.
func selectNested(t *testing.T) {
	data := []byte(strings.Repeat(`{"x":[1,"two"],"a":`, *size) + `{"b":1}` + strings.Repeat("}", *size))
	var err error
	if *shape == "pointer" {
		_, err = query.Set(data, strings.Repeat("/a", *size), 1)
	} else {
		path, step, _ := strings.Cut(*shape, "…")
		_, err = query.MustCompile(path + strings.Repeat(step, *size)).Select(data)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestRead(t *testing.T) {
	if *call == "Select" {
		selectNested(t)
		return
	}
	if *call == "Unmarshal" {
		readUnions(t)
		return
	}
	input := map[string]string{
		"string":   `["` + many("aé") + `"]`,
		"escapes":  `"` + many(`\\\"`) + `"`,
		"number":   "0." + many("12"),
		"space":    many(" ") + "[1" + many(" ") + "," + many(" ") + "2]",
		"elements": "[" + many("1,") + "1]",
		"members":  "{" + many(`"a":{},`) + `"a":1}`,
		"nesting":  many("[") + many("]"),
		"values":   many("{} "),
	}[*shape]

	dec := json.NewDecoder(iotest.OneByteReader(strings.NewReader(input)))
	var err error
	for err == nil {
		if *call == "Token" {
			dec.More()
			_, err = dec.Token()
		} else {
			err = dec.Decode(new(any))
		}
	}
	if err != io.EOF {
		t.Fatal(err)
	}
}
