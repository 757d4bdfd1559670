package format1

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/briskimpl"
	"github.com/briskjson/briskjson/internal/encode"
	"github.com/briskjson/briskjson/json"
)

// What files of format 1 rely on. These numbers can never be lowered, so they are not taken from the encoder.
const (
	writeSize = 32
	// runSize is what a function may write after Room without a check.
	runSize = 48 * writeSize
	// callersWrites is for the separators, quotes and brackets with which callers go on.
	callersWrites = 4
	// wideStore is how far writing a number may reach, whatever its length.
	wideStore    = 48
	promisedRoom = runSize + callersWrites*writeSize + wideStore
)

// total is more than a stream gathers before it first writes, and makes a new buffer grow several times.
const total = 40 << 10

var filler = strings.Repeat("1", total)

// A probe is encoded by its own function, as if that were generated code.
type probe struct {
	encode func(e *briskimpl.Encoder, i int) int
}

func (*probe) BriskJSON(*probe) briskimpl.Codec {
	return briskimpl.Codec{Encode: func(e *briskimpl.Encoder, i int, p *probe) int { return p.encode(e, i) }}
}

// needRoom ends the test unless n bytes follow the offset i. It has to look at the buffer:
// in the default build a write past the end is not noticed, and damages other memory.
func needRoom(t *testing.T, e *briskimpl.Encoder, i, n int, after string) {
	t.Helper()
	storage := reflect.ValueOf(e).Elem().FieldByName("storage")
	if storage.Kind() != reflect.Slice {
		t.Fatal("the encoder's buffer has moved; tell this test where it is")
	}
	if room := storage.Len() - i; room < n {
		t.Fatalf("after %s, offset %d of %d has %d bytes of room; want %d", after, i, storage.Len(), room, n)
	}
}

// inBothModes runs a test with a function that encodes into a new buffer, and with one that streams.
func inBothModes(t *testing.T, test func(t *testing.T, marshal func(probe) ([]byte, error))) {
	t.Helper()
	for name, marshal := range map[string]func(probe) ([]byte, error){
		// An encoder that is never released cannot come back with its buffer already grown.
		"whole": func(p probe) ([]byte, error) { return encode.Run(encode.Get(), &p, encode.Standard) },
		"streamed": func(p probe) ([]byte, error) {
			var out bytes.Buffer
			err := json.Write(&out, &p, 0)
			return out.Bytes(), err
		},
	} {
		// Two collections empty the pools, where a large buffer would have room to spare.
		runtime.GC()
		runtime.GC()
		t.Run(name, func(t *testing.T) { test(t, marshal) })
	}
}

// TestRoom writes full runs, shifted in turn so that Room is called at every offset.
func TestRoom(t *testing.T) {
	inBothModes(t, func(t *testing.T, marshal func(probe) ([]byte, error)) {
		const runs = total / runSize
		for shift := range runSize {
			out, err := marshal(probe{func(e *briskimpl.Encoder, i int) int {
				i = e.Put(i, filler[:shift])
				for range runs {
					i = e.Room(i)
					needRoom(t, e, i, promisedRoom, "Room")
					for range runSize / writeSize {
						i = e.Put32(i, filler[:writeSize])
					}
				}
				return i
			}})
			if want := shift + runs*runSize; err != nil || len(out) != want || bytes.Count(out, []byte("1")) != want {
				t.Fatalf("shifted by %d: got %d bytes, %v; want %d ones", shift, len(out), err, want)
			}
		}
	})
}

// TestLongValuesLeaveRoom checks the calls of unbounded size, after which a run goes on without Room.
func TestLongValuesLeaveRoom(t *testing.T) {
	text, data := strings.Repeat("\x00", 200), make([]byte, 1000)
	number := json.Number(filler[:1000])
	raw := json.RawMessage(number)
	calls := map[string]func(e *briskimpl.Encoder, i int) int{
		"Put":        func(e *briskimpl.Encoder, i int) int { return e.Put(i, string(number)) },
		"Key":        func(e *briskimpl.Encoder, i int) int { return e.Key(i, text) },
		"String":     func(e *briskimpl.Encoder, i int) int { return e.String(i, &text) },
		"Bytes":      func(e *briskimpl.Encoder, i int) int { return e.Bytes(i, &data) },
		"PlainBytes": func(e *briskimpl.Encoder, i int) int { return e.PlainBytes(i, &data) },
		"Number":     func(e *briskimpl.Encoder, i int) int { return e.Number(i, &number) },
		"Raw":        func(e *briskimpl.Encoder, i int) int { return e.Raw(i, &raw) },
	}
	inBothModes(t, func(t *testing.T, marshal func(probe) ([]byte, error)) {
		for name, call := range calls {
			for shift := 0; shift < runSize; shift += 4 * writeSize {
				_, err := marshal(probe{func(e *briskimpl.Encoder, i int) int {
					i = e.Put(i, filler[:shift])
					for range total / len(number) {
						i = call(e, e.Room(i))
						needRoom(t, e, i, runSize+wideStore, name)
					}
					return i
				}})
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
	})
}
