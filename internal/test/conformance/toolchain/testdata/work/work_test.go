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

type leaf struct{}

func (branch) node() {}
func (leaf) node()   {}

// readUnions decodes nested objects whose tags come last.
func readUnions(t *testing.T) {
	variants, start, end := map[string]node{"branch": branch{}}, `{"Inner":`, `,"type":"branch"}`
	options := []codec.Option{codec.Union("type", variants)}
	switch *shape {
	case "peeking":
		options[0] = codec.For(nil, func(r *wire.Reader, _ *node) {
			if r.Peek("type", new(string)) {
				r.Value(new(branch))
			}
		})
	case "adjacent tags":
		options = []codec.Option{codec.AdjacentUnion("type", "d", variants), codec.ParseFlags(json.RejectDuplicateKeys)}
		start, end = `{"d":{"Inner":`, "}"+end
	case "external fallbacks":
		options = []codec.Option{codec.ExternalUnion(map[string]node{"leaf": leaf{}}), codec.Fallback[node](branch{})}
	}
	c, err := codec.New(options...)
	if err == nil {
		err = c.Unmarshal([]byte(strings.Repeat(start, *size)+"null"+strings.Repeat(end, *size)), new(node))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// parseComments reads a series of values that have comments.
func parseComments(t *testing.T) {
	var err error
	for rest := []byte(strings.Repeat("/* a */ [1,] 2 // b\n", *size)); len(rest) > 0; {
		if rest, err = json.Parse(rest, new(any), json.AllowComments|json.AllowTrailingCommas); err != nil {
			t.Fatal(err)
		}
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
	if *call == "Parse" {
		parseComments(t)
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
