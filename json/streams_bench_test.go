package json_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

type logEntry struct {
	ID      int      `json:"id"`
	Level   string   `json:"level"`
	Message string   `json:"message"`
	Tags    []string `json:"tags"`
	Elapsed float64  `json:"elapsed"`
}

// logEntries returns 500 entries with the separator between them.
func logEntries(separator string) string {
	entries := make([]string, 500)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"id":%d,"level":"info","message":"request %d was served","tags":["a","bc"],"elapsed":%d.25}`, i, 7*i, i%9)
	}
	return strings.Join(entries, separator)
}

// benchmarkReading measures a function that reads all of input.
func benchmarkReading(b *testing.B, name, input string, read func(io.Reader) error) {
	b.Run(name, func(b *testing.B) {
		data, r := []byte(input), new(bytes.Reader)
		b.SetBytes(int64(len(data)))
		b.ReportAllocs()
		for b.Loop() {
			r.Reset(data)
			if err := read(r); err != nil && err != io.EOF { //nolint:errorlint // only EOF itself ends a stream
				b.Fatal(err)
			}
		}
	})
}

func drain[T any](values iter.Seq2[T, error]) error {
	for _, err := range values {
		if err != nil {
			return err
		}
	}
	return nil
}

func BenchmarkDecoder(b *testing.B) {
	untilError := func(call func(*json.Decoder) error) func(io.Reader) error {
		return func(r io.Reader) (err error) {
			for d := json.NewDecoder(r); err == nil; {
				err = call(d)
			}
			return err
		}
	}
	var entry logEntry
	decode := func(d *json.Decoder) error {
		entry = logEntry{}
		return d.Decode(&entry)
	}
	lines := logEntries("\n")
	first, _, _ := strings.Cut(lines, "\n")
	benchmarkReading(b, "OneValue", first, func(r io.Reader) error { return decode(json.NewDecoder(r)) })
	benchmarkReading(b, "Decode", lines, untilError(decode))
	benchmarkReading(b, "Skip", lines, untilError((*json.Decoder).Skip))
	benchmarkReading(b, "Token", lines, untilError(func(d *json.Decoder) error {
		_, err := d.Token()
		return err
	}))
	benchmarkReading(b, "More", "["+logEntries(",")+"]", func(r io.Reader) error {
		d := json.NewDecoder(r)
		_, err := d.Token()
		for err == nil && d.More() {
			err = decode(d)
		}
		return err
	})
}

func BenchmarkLines(b *testing.B) {
	benchmarkReading(b, "Objects", logEntries("\n"), func(r io.Reader) error { return drain(json.Lines[logEntry](r)) })
	benchmarkReading(b, "Numbers", strings.Repeat("12345\n", 2000), func(r io.Reader) error { return drain(json.Lines[int](r)) })
}

func BenchmarkElements(b *testing.B) {
	entries := func(options ...json.StreamOption) func(io.Reader) error {
		return func(r io.Reader) error { return drain(json.Elements[logEntry](r, options...)) }
	}
	array := "[" + logEntries(",") + "]"
	benchmarkReading(b, "Objects", array, entries())
	benchmarkReading(b, "Indented", "[\n  "+logEntries(",\n  ")+"\n]", entries())
	benchmarkReading(b, "Numbers", "["+strings.Repeat("12345,", 2000)+"0]", func(r io.Reader) error { return drain(json.Elements[int](r)) })
	benchmarkReading(b, "At", `{"items":`+array+`}`, entries(json.At("/items")))
	benchmarkReading(b, "PastOthers", `{"others":`+array+`,"items":[]}`, entries(json.At("/items")))
	benchmarkReading(b, "PastOthersCheckingKeys", `{"others":`+array+`,"items":[]}`, entries(json.At("/items"), json.RejectDuplicateKeys))
}

func BenchmarkRead(b *testing.B) {
	first, _, _ := strings.Cut(logEntries("\n"), "\n")
	var entry logEntry
	benchmarkReading(b, "OneValue", first, func(r io.Reader) error {
		entry = logEntry{}
		return json.Read(r, &entry, 0, 0)
	})
}
