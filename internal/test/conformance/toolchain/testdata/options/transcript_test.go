// Each test writes down what the module's types do. The test that has made the module compares the results.
package families

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/ffjson"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
)

type subject struct {
	family int
	flags  string
	typ    reflect.Type
}

// exact makes a transcript include the text of errors, and what was decoded before them.
var exact = true

// TestAnyFormat leaves out the wording of errors, and what has been decoded before one.
func TestAnyFormat(t *testing.T) {
	exact = false
	transcribe(t)
}

// TestStandard goes only through encoding/json.
func TestStandard(t *testing.T) {
	callers = callers[1:2]
	transcribe(t)
}

func outcome(err error, result string) string {
	if err != nil && !exact {
		return "an error"
	}
	// The newer encoding/json picks one of these words for each process.
	return strings.ReplaceAll(dump.Error(err), "unable to", "cannot") + "; " + result
}

// TestEngine removes the generated functions from every description, so that the engine does all the work.
func TestEngine(t *testing.T) {
	strip := func(d *typeinfo.Description) { d.FastFuncs, d.New = [2]typeinfo.FastFunc{}, nil }
	for _, d := range descriptions() {
		strip(d)
		if d.Config.Parts == nil {
			continue
		}
		clear(d.Config.Parts().ContainerFuncs)
		for _, nested := range d.Config.Parts().NestedStructs {
			strip(nested)
		}
	}
	transcribe(t)
}

// TestGenerated also checks that the engine accepts the generated functions, as it does only if it sees a type as the generator did.
func TestGenerated(t *testing.T) {
	var used, ignored []reflect.Type
	for typ, d := range descriptions() {
		key := typeinfo.GeneratedKey(typ, 0)
		for dir, function := range d.FastFuncs {
			if function == nil {
				continue
			}
			if found, _ := key.FastFunc(schema.Direction(dir), new(key.Members())); found != nil {
				used = append(used, typ)
			} else {
				ignored = append(ignored, typ)
			}
		}
	}
	// The generator follows the newer encoding/json, which reads a few odd tags in another way.
	if len(used) < 30 || len(ignored) > len(used)/5 || jsonversion.V2 && len(ignored) > 0 {
		t.Errorf("%d generated functions are used, but not those of %v", len(used), ignored)
	}
	transcribe(t)
}

// descriptions returns the description of each generated type that can be reached from the subjects.
func descriptions() map[reflect.Type]*typeinfo.Description {
	all, seen := map[reflect.Type]*typeinfo.Description{}, map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		if d := typeinfo.Describe(t); d != nil {
			all[t] = d
		}
		if schema.HasElem(t.Kind()) {
			visit(t.Elem())
		}
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
			visit(t.Field(i).Type)
		}
	}
	for _, s := range subjects {
		visit(s.typ)
	}
	return all
}

func transcribe(t *testing.T) {
	var out bytes.Buffer
	for _, s := range subjects {
		for round := range uint64(12) {
			s.transcribe(&out, uint64(s.family)<<8|round)
		}
	}
	if err := os.WriteFile("transcript.txt", out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// A caller is a package through which JSON is written and read.
type caller struct {
	name      string
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

var callers = []caller{
	{"json", json.Marshal, json.Unmarshal},
	{"encoding/json", std.Marshal, std.Unmarshal},
	{"ffjson", ffjson.Marshal, ffjson.Unmarshal},
	{"easyjson", func(v any) ([]byte, error) {
		if m, ok := v.(easyjson.Marshaler); ok {
			return easyjson.Marshal(m)
		}
		return nil, nil
	}, func(data []byte, v any) error {
		if u, ok := v.(easyjson.Unmarshaler); ok {
			return easyjson.Unmarshal(data, u)
		}
		return nil
	}},
}

func (s subject) transcribe(out *bytes.Buffer, seed uint64) {
	source := random.New(seed)
	source.Orderly = true
	c := random.Pick(source, callers[0], callers[0], random.Pick(source, callers...))
	record := func(call string, run func() string) {
		text := "panic" // of a method that is promoted through a nil pointer
		defer func() {
			_ = recover()
			fmt.Fprintf(out, "%d %v, by %s: %s\t%s\n", s.family, s.typ.Name(), c.name, call, text)
		}()
		text = run()
	}

	pointer, _ := source.Value(s.typ)
	var written []byte
	for _, v := range []any{pointer.Elem().Interface(), pointer.Interface()} {
		record("Marshal "+dump.Value(v), func() string {
			data, err := c.marshal(v)
			written = data
			return outcome(err, fmt.Sprintf("%+q", data))
		})
	}

	options := schema.Options{SnakeCase: strings.Contains(s.flags, "-snake_case"), LowerCamelCase: strings.Contains(s.flags, "-lower_camel")}
	document := source.RenamedDocument(pointer.Elem(), options.KeyOf)
	inputs := [][]byte{written, document, document}
	if exact {
		inputs = append(inputs, source.Damage(document))
	}
	for _, input := range inputs {
		destination := reflect.New(s.typ)
		if source.OneIn(2) {
			destination, _ = source.Value(s.typ)
		}
		record(fmt.Sprintf("Unmarshal %+q into %s", input, dump.Value(destination.Interface())), func() string {
			err := c.unmarshal(slices.Clone(input), destination.Interface())
			return outcome(err, dump.Value(destination.Interface()))
		})
	}
}
