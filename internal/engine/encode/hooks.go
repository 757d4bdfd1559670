package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// planHook encodes by calling MarshalJSONTo, and as if there were none where it declines.
func planHook(tk typeKey, use schema.Use) encodeFunc {
	t, settings := tk.Mem(), hook.Quoted.If(use.Has(schema.Quoted))
	otherwise := FuncFor(tk.WithRootOptions(t.Type, use|schema.NoHook))
	return func(e *Encoder, i int, v mem.Ref) int {
		if end, declined := e.callHook(i, v.Addr(t), settings); !declined {
			return end
		}
		return otherwise(e, i, v)
	}
}

// callHook calls the MarshalJSONTo method of what p points to.
func (e *Encoder) callHook(i int, p any, settings hook.Settings) (end int, declined bool) {
	if e.hooks == nil {
		e.hooks = hook.GetWriter()
	}
	out, declined, err := e.hooks.Call(p, settings|e.flags.forHooks())
	switch {
	case err == nil:
	case jsonversion.Draft:
		e.fail(err)
	default:
		e.fail(dialect.HookError(reflect.TypeOf(p), err, e.flushed+i))
	}
	return e.Put(i, mem.String(out)), declined
}

func (f Flags) forHooks() hook.Settings {
	return hook.KeepHTML.If(f&EscapeHTML == 0) | hook.UnsortedKeys.If(f&SortMapKeys == 0) |
		hook.NilSliceAsEmpty.If(f&NilSliceAsEmpty != 0) | hook.NilMapAsEmpty.If(f&NilMapAsEmpty != 0)
}
