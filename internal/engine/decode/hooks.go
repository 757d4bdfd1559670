package decode

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// newHookFunc decodes by calling UnmarshalJSONFrom, and by otherwise where that declines.
func newHookFunc(t *mem.Type, settings hook.Settings, otherwise Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		value, start, end := d.rawForMethod(i)
		if value == nil {
			return end
		}
		if d.calls.hooks == nil {
			d.calls.hooks = hook.GetReader()
		}
		declined, err := d.calls.hooks.Call(v.Addr(t), value, settings|d.flags.forHooks())
		d.resume()
		switch {
		case declined:
			return otherwise(d, start, v)
		case err != nil:
			return d.userError(dialect.DecodeError{Problem: dialect.FromHook, Start: start, End: end, Cause: err, HookStart: d.calls.hooks.Start()})
		}
		return end
	}
}

func (f Flags) forHooks() hook.Settings {
	return hook.UseNumber.If(f&UseNumber != 0) |
		hook.RejectUnknown.If(f&DisallowUnknownFields != 0) |
		hook.CaseSensitive.If(f&CaseSensitive != 0)
}

// relocate returns err, which a hook gave, with its place counted in the whole input if it
// is a type error that names a place in the hook's own value.
func (f *pendingError) relocate(err error, value []byte) error {
	e, ok := err.(*json.UnmarshalTypeError) //nolint:errorlint // a wrapped error is not amended
	if !ok || e == nil {
		return err
	}
	within := *e
	within.Offset -= int64(f.HookStart)
	// An offset is just past the token at fault, or for an interface at its start.
	offset := within.Offset - 1
	if e.Type != nil && e.Type.Kind() == reflect.Interface {
		offset++
	}
	if offset < 0 || offset >= int64(len(value)) {
		return err
	}
	return cmp.Or(f.Relocated(within, scan.KeysTo(value, int(offset))), err)
}
