package encode

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// takesQuotes reports whether the string option may change a field of type t. A hook can see it.
func takesQuotes(t reflect.Type) bool {
	return schema.TakesQuotes(t) || methodsOf(schema.Unpointed(t), Addressable).Has(schema.MarshalJSONTo)
}

// planForeign leaves a type to encoding/json, for a hook, tag or kind of map key
// that only it can handle.
func planForeign(t *mem.Type, mode Mode) plan {
	const prefix, suffix = `{"` + dialect.HolderKey + `":`, "}\n"
	return func(e *Encoder, i int, v mem.Ref) int {
		value := v.Value(t)
		if mode&Addressable != 0 {
			value = value.Addr()
		}
		var out strings.Builder
		standard := json.NewEncoder(&out)
		standard.SetEscapeHTML(e.flags&EscapeHTML != 0)
		if err := standard.Encode(inHolder(value, mode)); err != nil {
			return e.fail(dialect.OutOfHolder(err, e.flushed+i, e.path(i)))
		}
		return e.Put(i, out.String()[len(prefix):out.Len()-len(suffix)])
	}
}

// inHolder returns a struct whose one field holds v, with the string option if mode has it.
func inHolder(v reflect.Value, mode Mode) any {
	tag := `json:"` + dialect.HolderKey
	if mode&Quoted != 0 {
		tag += ",string"
	}
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: v.Type(), Tag: reflect.StructTag(tag + `"`)}})).Elem()
	holder.Field(0).Set(v)
	return holder.Interface()
}

// path returns the keys and indexes that lead to the value about to be written at i.
func (e *Encoder) path(i int) (keys []string) {
	if e.flushed == 0 {
		for _, step := range scan.PathTo(e.storage[:e.Byte(i, '0')], i) {
			keys = append(keys, step.String())
		}
	}
	return keys
}
