package work

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"
)

// digest writes the exported content of v, telling nil from empty. It uses no JSON code, since that is what it checks.
func digest(w io.Writer, v reflect.Value) {
	if !v.IsValid() {
		fmt.Fprint(w, "nil;")
		return
	}
	switch x := v.Interface().(type) {
	case time.Time:
		fmt.Fprint(w, x.UTC().Format(time.RFC3339Nano), ";")
		return
	case []byte:
		fmt.Fprintf(w, "%t%q;", x == nil, x)
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		digest(w, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				digest(w, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		fmt.Fprint(w, v.IsZero(), v.Len(), "[")
		for i := range v.Len() {
			digest(w, v.Index(i))
		}
	case reflect.Map:
		var entries []string
		for k, e := range v.Seq2() {
			var b strings.Builder
			digest(&b, k)
			digest(&b, e)
			entries = append(entries, b.String())
		}
		slices.Sort(entries)
		fmt.Fprint(w, v.IsNil(), entries)
	case reflect.Func, reflect.Chan:
	default:
		fmt.Fprintf(w, "%s:%#v;", v.Kind(), v.Interface())
	}
}
