package json_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/briskjson/briskjson/json"
)

func ExampleAppend() {
	buf := make([]byte, 0, 256)
	for _, book := range []*Book{{Title: "Emma"}, {Title: "Q&A"}} {
		var err error
		if buf, err = json.Append(buf[:0], book, json.NilSliceAsEmpty); err != nil {
			log.Fatal(err)
		}
		fmt.Println(string(buf))
	}
	// Output:
	// {"title":"Emma","tags":[]}
	// {"title":"Q&A","tags":[]}
}

func ExampleParse() {
	for rest := []byte(`{"title":"Emma"} {"title":"Ulysses"}`); len(rest) > 0; {
		var book Book
		var err error
		if rest, err = json.Parse(rest, &book, json.ZeroCopy); err != nil {
			log.Fatal(err)
		}
		fmt.Println(book.Title)
	}
	// Output:
	// Emma
	// Ulysses
}

func ExampleParse_integers() {
	var v []any
	if _, err := json.Parse([]byte(`[9007199254740993, 0.5]`), &v, json.UseInt64); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%T %[1]v, %T %[2]v\n", v[0], v[1])
	// Output: int64 9007199254740993, float64 0.5
}

func ExampleEncoder_SetFlags() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetFlags(json.FormatDurations | json.NilMapAsEmpty)
	if err := enc.Encode([]any{90 * time.Second, map[string]int(nil)}); err != nil {
		log.Fatal(err)
	}
	// Output: ["1m30s",{}]
}

func ExampleDecoder_SetFlags() {
	dec := json.NewDecoder(strings.NewReader(`{"wait":"1m30s"} {"wait":1,"wait":2}`))
	dec.SetFlags(json.ParseDurations | json.RejectDuplicateKeys | json.RejectInvalidUTF8)
	for dec.More() {
		var v struct{ Wait time.Duration }
		err := dec.Decode(&v)
		fmt.Println(v.Wait, errors.Is(err, json.ErrDuplicateKey))
	}
	// Output:
	// 1m30s false
	// 0s true
}

func ExampleEscape() {
	quoted := json.Escape(`say "<hi>"`)
	fmt.Printf("%s\n%s\n", quoted, json.Unescape(quoted))
	// Output:
	// "say \"\u003chi\u003e\""
	// say "<hi>"
}

func ExampleTokenizer() {
	t := json.NewTokenizer([]byte(`{"title": "Emma", "sales": [12, 30]}`))
	for t.Next() {
		switch {
		case t.IsKey:
			fmt.Printf("key %s\n", t.String())
		case t.Kind().Class() == json.Num:
			fmt.Printf("number %d at index %d\n", t.Int(), t.Index)
		}
	}
	if t.Err != nil {
		log.Fatal(t.Err)
	}
	// Output:
	// key title
	// key sales
	// number 12 at index 0
	// number 30 at index 1
}

func ExampleLines() {
	file := strings.NewReader(`{"title": "Emma"}
{"title": 1984}

{"title": "Ulysses"}`)
	for book, err := range json.Lines[Book](file) {
		if bad, ok := errors.AsType[*json.RecordError](err); ok {
			fmt.Printf("skipping line %d: %s\n", bad.Number, bad.Text)
			continue
		}
		fmt.Println(book.Title)
	}
	// Output:
	// Emma
	// skipping line 2: {"title": 1984}
	// Ulysses
}

func ExampleElements() {
	file := strings.NewReader(`[{"title": "Emma"}, {"title": "Ulysses"}, {"title": "The Life and Opinions of Tristram Shandy"}]`)
	for book, err := range json.Elements[Book](file, json.Parallel(2), json.MaxRecordSize(32), json.DisallowUnknownFields) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(book.Title)
	}
	// Output:
	// Emma
	// Ulysses
	// json: element 3: value too large: the limit is 32 bytes
}

func ExampleWrite() {
	books := []Book{{Title: "Emma"}, {Title: "Ulysses"}}
	if err := json.Write(os.Stdout, books, json.EscapeHTML|json.SortMapKeys|json.NilSliceAsEmpty); err != nil {
		log.Fatal(err)
	}
	// Output: [{"title":"Emma","tags":[]},{"title":"Ulysses","tags":[]}]
}

func ExampleRead() {
	var book Book
	for _, limit := range []int{8, 1 << 20} {
		err := json.Read(strings.NewReader(`{"title": "Emma"}`), &book, limit, 0)
		fmt.Printf("%q %v\n", book.Title, err)
	}
	// Output:
	// "" json: value too large: the limit is 8 bytes
	// "Emma" <nil>
}

func ExampleSetPoolLimit() {
	previous := json.SetPoolLimit(64 << 20) // this program's documents are large
	defer json.SetPoolLimit(previous)
	fmt.Println(previous)
	// Output: 4194304
}

func ExampleExplain() {
	input := []byte(`{
  "title": "Emma",
  "tags": ["novel",]
}`)
	if err := json.Unmarshal(input, new(Book)); err != nil {
		fmt.Println(json.Explain(err, input))
	}
	// Output:
	// line 3, column 20, at $.tags[1]: invalid character ']' looking for beginning of value
	//   "tags": ["novel",]
	//                    ^
	// hint: JSON allows no trailing comma
}

func ExampleUnknownFieldError() {
	var user struct{ Name string }
	_, err := json.Parse([]byte(`{"name": "Ada", "age": 36}`), &user, json.DisallowUnknownFields)
	if unknown, ok := errors.AsType[*json.UnknownFieldError](err); ok {
		fmt.Println(unknown.Key, unknown.Offset)
	}
	// Output: age 16
}

func ExampleAt() {
	page := strings.NewReader(`{"data": {"items": [{"id": 1}, {"id": 2}]}, "next": "p2"}`)
	var next string
	for item, err := range json.Elements[struct{ ID int }](page, json.At("/data/items"), json.Capture("/next", &next)) {
		fmt.Println(item.ID, err)
	}
	fmt.Println(next)
	// Output:
	// 1 <nil>
	// 2 <nil>
	// p2
}

func ExampleWriteElements() {
	err := json.WriteElements(os.Stdout, strings.FieldsSeq("one by one"))
	fmt.Println("", err)
	// Output: ["one","by","one"] <nil>
}

func ExampleRead_comments() {
	file := strings.NewReader(`{
	// The port may come from a template, as a string.
	"port": "8080",
}`)
	var settings struct{ Port int }
	err := json.Read(file, &settings, 0, json.AllowComments|json.AllowTrailingCommas|json.AllowQuotedNumbers)
	fmt.Println(settings.Port, err)
	// Output: 8080 <nil>
}
