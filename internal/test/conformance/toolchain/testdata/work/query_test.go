package work

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/query"
)

func many(text string) string { return strings.Repeat(text, *size) }

func numbered(format string) []string {
	all := make([]string, *size)
	for n := range all {
		all[n] = fmt.Sprintf(format, n)
	}
	return all
}

func list(format string) string { return strings.Join(numbered(format), ",") }

func lookUp() (err error) {
	var text string
	var pointers []string
	switch *shape {
	case "members":
		text, pointers = "{"+list(`"k%d":{"a":1}`)+"}", numbered("/k%d/a")
	case "elements":
		text, pointers = "["+list("[%d]")+"]", numbered("/%d/0")
	case "repeated keys":
		text, pointers = "{"+many(`"a":[0],"a":{"0":0},`)+`"b":0}`, numbered("/a/%d")
	case "long key":
		text, pointers = "{"+many(`"a":{"k":0},`)+`"a":{"`+many("k")+`":0}}`, []string{"/a/" + many("k"), "/b"}
	case "hidden arrays":
		text, pointers = "{"+many(`"a":[0],`)+`"a":[`+list("%d")+"]}", []string{"/a/-"}
	}
	switch data := []byte(text); *call {
	case "GetMany":
		err = query.GetMany(data, pointers, make([]query.Value, len(pointers)))
	case "Get":
		_, err = query.Get(data, pointers[0])
	case "Set":
		_, err = query.Set(data, pointers[0], 1)
	case "Delete":
		_, err = query.Delete(data, pointers[0])
	}
	return err
}

func descend(v query.Value) {
	for _, member := range v.Members() {
		descend(member)
	}
	for _, element := range v.Elements() {
		descend(element)
	}
}

func walk() error {
	data := []byte(many(`{"x":"some text","a":`) + "0" + many("}"))
	switch *shape {
	case "Elements":
		data = []byte(many(`["some text",`) + "0" + many("]"))
	case "past the limit on nesting":
		data = []byte(strings.Repeat(many("["), 20) + strings.Repeat(many("]"), 20))
	}
	v, err := query.Peek(data, "")
	switch *shape {
	case "Get":
		for range *size {
			v, err = v.Get("/a")
		}
	case "after Select":
		var all []query.Value
		all, err = query.MustCompile("$..*").Select(data)
		for _, v := range all {
			for range v.Members() {
			}
		}
	default:
		descend(v)
	}
	return err
}

// selectValues runs a path on long values that lie below many others.
func selectValues() error {
	long := `"` + many(`\n`) + `"`
	path, text := *shape, many(`{"x":"b","a":`)+`{"s":`+long+`,"n":`+many("1")+`,"list":[`+list("%d")+"]}"+many("}")
	switch {
	case path == "names":
		path, text = "$["+list("'%d'")+"]", "{"+list(`"%d":0`)+"}"
	case strings.Contains(path, "$.s"):
		text = `{"s":` + long + "," + text[1:]
	}
	_, err := query.MustCompile(path).Select([]byte(text))
	return err
}

func deep(inner string) string { return many(`{"x":"some text","a":`) + inner + many("}") }

// patch takes many inputs in one run, to save starting processes. Any that is quadratic outweighs the others, except that
// with elements: a step through a list is too few statements.
func patch() (err error) {
	if *shape == "elements" {
		_, err = query.Patch([]byte("["+list("%d")+"]"), []byte("["+list(`{"op":"add","path":"/0","value":0},{"op":"move","from":"/%d","path":"/-"}`)+"]"))
		return err
	}
	for text, operations := range map[string]string{
		"{" + list(`"k%d":0`) + "}": list(`{"op":"move","from":"/k%d","path":"/new%[1]d"}`),
		deep("0"):                   `{"op":"remove","path":"` + many("/a") + `"}`,

		`{"a":{` + many(`"n":0,`) + `"n":1.` + many("0") + `},"b":[]}`: list(`{"op":"test","path":"/a","value":{"n":1},"id":%d}`) +
			many(`,{"op":"move","from":"/a","path":"/b/0"},{"op":"move","from":"/b/0","path":"/a"}`),
		`{"a":{` + list(`"k%d":0`) + "}}": list(`{"op":"remove","path":"/a/k%d"}`) + many(`,{"op":"copy","from":"/a","path":"/b"}`),
		"{" + many(`"a":0,`) + `"a":0}`:   list(`{"op":"add","path":"/a","value":%d}`),
	} {
		_, failure := query.Patch([]byte(text), []byte("["+operations+"]"))
		err = errors.Join(err, failure)
	}
	return err
}

func mergePatch() (err error) {
	for text, changes := range map[string]string{
		"{" + list(`"k%d":0`) + "}":       "{" + list(`"k%d":null,"new%[1]d":1`) + "}",
		"{" + list(`"a":{"k%d":0}`) + "}": "{" + many(`"a":{"x":0},`) + `"a":{` + list(`"k%d":1`) + "}}",
		deep("0"):                         deep(deep("null")),
	} {
		_, failure := query.MergePatch([]byte(text), []byte(changes))
		err = errors.Join(err, failure)
	}
	return err
}

func locate() error {
	_, err := query.MustCompile("$..b").Locate([]byte("[" + list(`{"b":%d}`) + "," + deep(`{"b":0}`) + "]"))
	return err
}

func TestQuery(t *testing.T) {
	work := lookUp
	switch *call {
	case "walk":
		work = walk
	case "Select":
		work = selectValues
	case "Patch":
		work = patch
	case "MergePatch":
		work = mergePatch
	case "Locate":
		work = locate
	}
	if err := work(); err != nil {
		t.Fatal(err)
	}
}
