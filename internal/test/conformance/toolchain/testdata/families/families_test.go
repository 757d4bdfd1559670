package families

import (
	"reflect"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
)

type family struct {
	source string
	types  []reflect.Type
}

func TestEngine(t *testing.T) { compare(t) }

func TestGenerated(t *testing.T) {
	structs, generated := 0, 0
	for _, f := range families {
		for _, typ := range f.types {
			if typ.Kind() != reflect.Struct {
				continue
			}
			structs++
			if _, ok := reflect.PointerTo(typ).MethodByName("BriskJSON"); ok {
				generated++
			}
		}
	}
	// Some types are rightly left to the engine, but the test must not become the engine's.
	if generated < structs/3 {
		t.Errorf("only %d of %d structs have generated code", generated, structs)
	}
	compare(t)
}

func compare(t *testing.T) {
	seeds, failures := effort.Rand(t), 0
	for _, f := range families {
		for _, typ := range f.types {
			err := differ.Type(typ, seeds.Uint64(), 10)
			if err == nil {
				continue
			}
			t.Errorf("%v: %v\n\n%s", typ, err, f.source)
			if failures++; failures == 5 {
				t.FailNow()
			}
			break
		}
	}
}
