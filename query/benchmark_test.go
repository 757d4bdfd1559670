package query_test

import (
	"fmt"
	"testing"

	"github.com/briskjson/briskjson/query"
)

// catalog is a document of about 10 KB, with 100 items.
var catalog = []byte(`{"id":7,"user":{"name":"Ada","roles":["admin","owner"]},"pattern":"sku-[0-9]*7","items":[` +
	numbered(100, `{"sku":"sku-%d","price":%[1]d.5,"tags":["new","sale"],"note":"a few words about item %[1]d of the list"}`) +
	`],"total":5000}`)

// measure runs call as a sub-benchmark that reads the catalog.
func measure(b *testing.B, name string, call func() error) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(catalog)))
		b.ReportAllocs()
		for b.Loop() {
			if err := call(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func errorOf[T any](_ T, err error) error { return err }

func BenchmarkPointer(b *testing.B) {
	const pointer = "/items/90/tags/1"
	root, err := query.Get(catalog, "")
	if err != nil {
		b.Fatal(err)
	}
	measure(b, "Get", func() error { return errorOf(query.Get(catalog, pointer)) })
	measure(b, "GetLastMember", func() error { return errorOf(query.Get(catalog, "/total")) })
	measure(b, "Peek", func() error { return errorOf(query.Peek(catalog, pointer)) })
	measure(b, "ValueGet", func() error { return errorOf(root.Get(pointer)) })
	measure(b, "Set", func() error { return errorOf(query.Set(catalog, pointer, "sold")) })
	measure(b, "Delete", func() error { return errorOf(query.Delete(catalog, pointer)) })
}

func BenchmarkGetMany(b *testing.B) {
	for _, count := range []int{4, 16, 100} {
		pointers, values := []string{"/user/name", "/total"}, make([]query.Value, count)
		for len(pointers) < count {
			pointers = append(pointers, fmt.Sprintf("/items/%d/price", 7*len(pointers)%100))
		}
		measure(b, fmt.Sprint(count), func() error { return query.GetMany(catalog, pointers, values) })
	}
}

func BenchmarkSelect(b *testing.B) {
	for _, c := range []struct{ name, path string }{
		{"Wildcard", "$.items[*].sku"},
		{"Descendants", "$..price"},
		{"Comparison", "$.items[?@.price > 50].sku"},
		{"Match", "$.items[?match(@.sku, 'sku-[0-9]*7')].sku"},
		{"Search", "$.items[?search(@.note, 'item 9[0-9]')].sku"},
		{"SearchClass", "$.items[?search(@.note, '[0-9]{2} (of|in)')].sku"},
		{"PatternFromDocument", "$.items[?match(@.sku, $.pattern)].sku"},
	} {
		path := query.MustCompile(c.path)
		measure(b, c.name, func() error { return errorOf(path.Select(catalog)) })
	}
}
