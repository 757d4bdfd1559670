// Package lookup has the tables of package query, against the libraries that read or change a part of a document.
package lookup

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/buger/jsonparser"
	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/ast"
	"github.com/tidwall/gjson"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
	"github.com/briskjson/briskjson/bench/internal/workload"
	"github.com/briskjson/briskjson/query"
)

// A finder looks in a document, which it may have in either form, and returns the length of what it finds.
type finder func(data []byte, text string) (int, error)

// A column prepares its finder for a path: keys and indexes with dots between, and # for every element.
type column struct {
	name    string
	prepare func(path string) finder
}

// Tables returns those for Peek, Get, Select and the patches.
func Tables() []table.Table {
	single := []string{"statuses.0.id", "statuses.99.user.screen_name", "search_metadata.count", "id", "items.2.sku", "trace.span"}
	return []table.Table{
		tableOf("peek", "Peek, against lookups that check nothing", single,
			column{"Peek", pointing(query.Peek)}, column{"sonic", withSonic}, column{"gjson", withGJSON}, column{"jsonparser", withJSONParser}),
		tableOf("get", "Get, against gjson with its validation", single, column{"Get", pointing(query.Get)}, column{"gjson", withValidGJSON}),
		tableOf("select", "Select, which validates, against gjson without", []string{"statuses.#.id", "statuses.#.user.screen_name", "items.#.sku"},
			column{"Select", selecting}, column{"gjson", withGJSON}),
		patchTable(),
	}
}

func tableOf(name, title string, paths []string, columns ...column) table.Table {
	t := table.Table{
		Name: "query-" + name, Title: title, Extra: true,
		Note: "Paths are as gjson spells them. Speeds count the whole document, also where a lookup stops early.",
	}
	for n, c := range columns {
		t.Libraries = append(t.Libraries, library.Library{Name: c.name, Ours: n == 0})
	}
	for _, path := range paths {
		group, load := "record", fake.Documents(200, newRecord)
		if strings.HasPrefix(path, "s") {
			group, load = "twitter_status", loadTwitter
		}
		t = t.With(workload.Group(group), table.Case{Name: path, Load: load, Call: finding(path, columns)})
	}
	return t
}

func loadTwitter() ([][]byte, error) {
	document, err := workload.Named("twitter_status")[0].Load()
	return [][]byte{document}, err
}

func finding(path string, columns []column) call.Call {
	return func(documents [][]byte) (call.Work, error) {
		texts := make([]string, len(documents))
		for n, document := range documents {
			texts[n] = string(document)
		}
		return call.Work{For: func(lib library.Library) call.Pass {
			find := byDecoding(path)
			for _, c := range columns {
				if c.name == lib.Name {
					find = c.prepare(path)
				}
			}
			total := new(int)
			return func(emit func(call.Result)) error {
				*total = 0
				// A lookup may take a few nanoseconds, so a pass has only one result.
				for n := range documents {
					length, err := find(documents[n], texts[n])
					if *total += length; err != nil {
						return err
					}
				}
				emit(call.Result{Value: total})
				return nil
			}
		}}, nil
	}
}

func pointing(get func([]byte, string) (query.Value, error)) func(string) finder {
	return func(path string) finder {
		pointer := query.Pointer(strings.Split(path, ".")...)
		return func(data []byte, _ string) (int, error) {
			v, err := get(data, pointer)
			return len(v.Raw()), err
		}
	}
}

// selecting counts the values as gjson returns them, in one array.
func selecting(path string) finder {
	compiled := query.MustCompile("$." + strings.ReplaceAll(path, "#", "*"))
	return func(data []byte, _ string) (int, error) {
		values, err := compiled.Select(data)
		length := 1
		for _, v := range values {
			length += len(v.Raw()) + 1
		}
		return length, err
	}
}

func withGJSON(path string) finder {
	return func(_ []byte, text string) (int, error) { return len(gjson.Get(text, path).Raw), nil }
}

func withValidGJSON(path string) finder {
	return func(_ []byte, text string) (int, error) {
		if !gjson.Valid(text) {
			return 0, errors.New("malformed")
		}
		return len(gjson.Get(text, path).Raw), nil
	}
}

func withSonic(path string) finder {
	var steps []any
	for step := range strings.SplitSeq(path, ".") {
		steps = append(steps, step)
		if index, err := strconv.Atoi(step); err == nil {
			steps[len(steps)-1] = index
		}
	}
	return func(data []byte, _ string) (int, error) {
		node, findErr := sonic.GetWithOptions(data, ast.SearchOptions{}, steps...) // no check, no copy
		raw, err := node.Raw()
		return len(raw), cmp.Or(findErr, err)
	}
}

func withJSONParser(path string) finder {
	steps := strings.Split(path, ".")
	for n, step := range steps {
		if _, err := strconv.Atoi(step); err == nil {
			steps[n] = fmt.Sprintf("[%s]", step)
		}
	}
	return func(data []byte, _ string) (int, error) {
		value, kind, _, err := jsonparser.Get(data, steps...)
		if kind == jsonparser.String {
			return len(value) + len(`""`), err
		}
		return len(value), err
	}
}
