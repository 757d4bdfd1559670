package encode

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// In two places encoding/json calls a method of whatever an interface holds: where the interface's type has that
// method, and in a map's key. Under a Codec the content may have a rule, which goes before the method.

// contentForms returns the function that tells the form, under the Codec of a site, of what an interface holds.
func contentForms(tk typeKey) func(content any) schema.Form {
	var known sync.Map // from reflect.Type to schema.Form
	base := tk.WithRootOptions(tk.Type(), 0).Config()
	return func(content any) schema.Form {
		t := reflect.TypeOf(content)
		found, ok := known.Load(t)
		if !ok {
			_, shape := typeinfo.RootKey(base, schema.FinalTarget(t), schema.Addressable).Resolve(schema.Encoding)
			found, _ = known.LoadOrStore(t, shape.Form)
		}
		form, _ := found.(schema.Form)
		return form
	}
}

// planMarshalerInterface returns the plan for an interface such as json.Marshaler.
func planMarshalerInterface(tk typeKey) encodeFunc {
	t, byMethod, formOf := tk.Mem(), planInterface(tk.Mem()), contentForms(tk)
	return func(e *Encoder, i int, v mem.Ref) int {
		content := v.Value(t).Interface()
		if content == nil {
			return e.null(i)
		}
		if form := formOf(content); form == schema.Time || form == schema.Raw || form.IsStandardMethod() && form != schema.WireMethod {
			return byMethod(e, i, v)
		}
		return e.value(i, content)
	}
}

// planInterfaceKey returns the KeyFunc for the map at a site, whose keys are interfaces. It is nil if there can be none.
func planInterfaceKey(tk typeKey) KeyFunc {
	standard, formOf := planKeyName(tk.Mem()), contentForms(tk)
	if standard == nil {
		return nil
	}
	byRule := planKeyByRule(typeinfo.KeyOf(tk.SchemaType().Key(), 0))
	return func(e *Encoder, i int, key reflect.Value) string {
		if !key.IsNil() {
			switch formOf(key.Interface()) {
			case schema.Function, schema.Formatted, schema.Wrapper, schema.Invalid:
				return byRule(e, i, key)
			}
		}
		return standard(e, i, key)
	}
}
