package work

import (
	"flag"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/briskjson/json"
)

var (
	call  = flag.String("call", "", "Decode or Token")
	shape = flag.String("shape", "", "what the input consists of")
	size  = flag.Int("size", 0, "how often that repeats")
)

func TestRead(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, *size) }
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
