//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2Plans has the plans for all options that differ only in what plans do not depend on.
type v2Plans struct {
	config *typeinfo.Config
	// contents has a cache of *root for what interfaces hold: as a value, as a name, and under the string option.
	contents [3]mem.Cache
}

var v2PlansBySemantics sync.Map

func v2PlansFor(s schema.V2Options) *v2Plans {
	fresh := &v2Plans{config: &typeinfo.Config{Profile: schema.V2Profile(s)}}
	newEngine(fresh.config, planV2)
	known, _ := v2PlansBySemantics.LoadOrStore(s, fresh)
	plans, _ := known.(*v2Plans)
	return plans
}

// planV2 is the [Builder] of the profile.
func planV2(tk typeKey, shape schema.Shape) encodeFunc {
	t := tk.Mem()
	if shape.Steps.Has(schema.Copy) {
		shape.Steps = 0
		return onCopy(t, planV2(tk, shape))
	}
	switch shape.Form {
	case schema.Scalar:
		return planV2Scalar(t)
	case schema.StringOption:
		return planV2Quoted(t)
	case schema.Number:
		return planV2Number(tk)
	case schema.Time:
		return v2Time
	case schema.Bytes:
		return planV2Bytes(t)
	case schema.Raw:
		return v2Raw
	case schema.HookMethod:
		return planV2Hook(tk)
	case schema.JSONMethod:
		return planV2Marshaler(t, tk.Use)
	case schema.AppendMethod, schema.TextMethod:
		return planV2TextMarshaler(t, shape.Form, tk.Use)
	case schema.Struct:
		return planV2Struct(tk.WithUse(shape.Use))
	case schema.Pointer, schema.Slice, schema.Array:
		return planShape(tk, shape)
	case schema.Map:
		return planV2Map(tk)
	case schema.Interface:
		return planV2Interface(t, shape.Use)
	case schema.NonStringKey:
		return planV2NotName(tk)
	case schema.InvalidStringOption:
		return planV2Refusal(t.Type, v2err.Misquoted)
	case schema.DurationWithoutFormat:
		return planV2Refusal(t.Type, v2err.NoDefault)
	default:
		return planV2Refusal(t.Type, v2err.None)
	}
}

func planV2Refusal(t reflect.Type, cause v2err.Cause) encodeFunc {
	return func(e *Encoder, i int, _ mem.Ref) int { return e.call().refuse(i, t, cause()) }
}
