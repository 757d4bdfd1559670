package limits

import (
	std "encoding/json"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/briskjson/briskjson/json"
)

// Whatever stays live makes a small heap be collected more often, which costs even a program that does little JSON.

// structCount makes each type of newStruct a new one, also when a test is repeated.
var structCount atomic.Int64

// newStruct returns a struct with n optional members. No engine has seen it.
func newStruct(n int, fieldType func(int) reflect.Type) reflect.Type {
	id, fields := structCount.Add(1), make([]reflect.StructField, n)
	for i := range fields {
		fields[i] = reflect.StructField{
			Name: fmt.Sprintf("F%d_%d", id, i), Type: fieldType(i), Tag: reflect.StructTag(fmt.Sprintf(`json:"m%d,omitempty"`, i)),
		}
	}
	return reflect.StructOf(fields)
}

// newTree returns a struct of pointers to other structs and slices of them, and a document that reaches all of those.
func newTree(branches, leaves int) (root reflect.Type, document string) {
	members := make([]string, branches)
	root = newStruct(branches, func(i int) reflect.Type {
		branch := newStruct(leaves, func(int) reflect.Type { return reflect.TypeFor[string]() })
		if i%2 == 0 {
			members[i] = fmt.Sprintf(`"m%d":{"m0":"a"}`, i)
			return reflect.PointerTo(branch)
		}
		members[i] = fmt.Sprintf(`"m%d":[{"m0":"a"},{}]`, i)
		return reflect.SliceOf(branch)
	})
	return root, "{" + strings.Join(members, ",") + "}"
}

// keptBy returns how much more is live after use, apart from what pools hold.
func keptBy(use func()) int64 {
	before := heapWithoutPools()
	use()
	return heapWithoutPools() - before
}

func TestOnlyTheStructsThatAreReachedKeepMemory(t *testing.T) {
	const branches, leaves = 100, 40
	root, document := newTree(branches, leaves)
	// Package reflect keeps the pointer types that it makes, and those of unnamed structs have very long names.
	for f := range root.Fields() {
		_, _ = reflect.PointerTo(f.Type), reflect.PointerTo(f.Type.Elem())
	}
	v := reflect.New(root).Interface()
	for _, step := range []struct {
		name      string
		use       func() error
		perBranch int64
	}{
		{"decoding no branch", func() error { return json.Unmarshal([]byte(`{}`), v) }, 1500},
		{"encoding no branch", func() error { _, err := json.Marshal(v); return err }, 1000},
		{"decoding all", func() error { return json.Unmarshal([]byte(document), reflect.New(root).Interface()) }, 375 * leaves},
		{"encoding all", func() error { _, err := json.Marshal(filled(t, root, document)); return err }, 170 * leaves},
	} {
		kept := keptBy(func() { must(t, step.use()) }) / branches
		t.Logf("%s keeps %d bytes for each branch", step.name, kept)
		if kept > step.perBranch {
			t.Errorf("%s keeps more than %d bytes for each branch", step.name, step.perBranch)
		}
	}
}

func filled(t *testing.T, root reflect.Type, document string) any {
	t.Helper()
	v := reflect.New(root).Interface()
	if err := json.Unmarshal([]byte(document), v); err != nil {
		t.Error(err)
	}
	return v
}

// The function for a struct is put in place while other goroutines are running the one that holds it.
func TestGoroutinesMayReachAStructAtOnce(t *testing.T) {
	root, document := newTree(50, 2)
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if got, err := json.Marshal(filled(t, root, document)); err != nil || string(got) != document {
				t.Errorf("got %s and %v, want %s", got, err, document)
			}
		})
	}
	all.Wait()
}

type streamDecoder interface{ Decode(any) error }

// pausingReader gives its text, then calls a function in place of waiting for more, and then ends.
type pausingReader struct {
	text string
	wait func()
}

func (r *pausingReader) Read(p []byte) (int, error) {
	if r.text == "" {
		r.wait()
		return 0, io.EOF
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

// heldByEach returns the bytes that a Decoder holds once it has decoded some values of text. If it waits, it is then in the
// middle of a read, and otherwise between calls.
func heldByEach(t *testing.T, open func(io.Reader) streamDecoder, text string, values int, waits bool) int64 {
	t.Helper()
	const count = 200
	var after int64
	var next func()
	readers, decoders := make([]io.Reader, count), make([]streamDecoder, 0, count)
	for i := range readers {
		readers[i] = &pausingReader{text, func() { next() }}
	}
	next = func() {
		if len(decoders) == count {
			after = heapWithoutPools()
			return
		}
		d := open(readers[len(decoders)])
		decoders = append(decoders, d)
		for range values {
			must(t, d.Decode(new(struct{ ID int })))
		}
		if waits {
			_ = d.Decode(new(any)) // The read opens the next Decoder, and ends the stream when all have been measured.
		} else {
			next()
		}
	}
	before := heapWithoutPools()
	// A large value leaves its buffer in a pool, where a Decoder that waits must not pick it up.
	must(t, open(strings.NewReader(`{"Other":"`+strings.Repeat("x", 16<<10)+`"}`)).Decode(new(struct{ ID int })))
	next()
	runtime.KeepAlive(decoders)
	runtime.KeepAlive(readers)
	return (after - before) / count
}

func TestAnOpenDecoderHoldsAboutAsMuchAsTheStandardOne(t *testing.T) {
	useOneProcessor(t)
	const line = `{"ID":1,"Text":"a small value"}` + "\n"
	for _, c := range []struct {
		name          string
		lines, values int
		waits         bool
	}{
		{"before the first call", 1, 0, false},
		{"in the first read", 0, 0, true},
		{"after a line", 1, 1, false},
		{"with a line unread", 2, 1, false},
		{"in the read after a line", 1, 1, true},
		{"with many lines unread", 400, 300, false},
		{"in the read after many lines", 300, 300, true},
	} {
		text := strings.Repeat(line, c.lines)
		got := heldByEach(t, func(r io.Reader) streamDecoder { return json.NewDecoder(r) }, text, c.values, c.waits)
		want := heldByEach(t, func(r io.Reader) streamDecoder { return std.NewDecoder(r) }, text, c.values, c.waits)
		t.Logf("%s: %d bytes, against %d", c.name, got, want)
		// The padding after a buffer can put it in the allocator's next size class, and ours has at least 512 bytes.
		if got > max(want+want/5, 1000) {
			t.Errorf("%s a Decoder holds too much", c.name)
		}
	}
}
