//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2Plans has the plans for all options that differ only in what plans do not depend on.
type v2Plans struct {
	scope generated.Scope
	// contents has a cache of *root for what interfaces hold: as a value, as a name, and under the string option.
	contents [3]mem.Cache
}

var v2PlansBySemantics sync.Map

func v2PlansFor(s schema.Semantics) *v2Plans {
	fresh := &v2Plans{scope: generated.Scope{Profile: schema.Version2(s), Planners: [2]any{schema.Encoding: Planner(planV2)}}}
	known, _ := v2PlansBySemantics.LoadOrStore(s, fresh)
	plans, _ := known.(*v2Plans)
	return plans
}

// planV2 is the [Planner] of the profile.
func planV2(s site, shape schema.Shape) plan {
	t := s.Mem()
	if shape.Steps.Has(schema.Copy) {
		shape.Steps = 0
		return onCopy(t, planV2(s, shape))
	}
	switch shape.Form {
	case schema.Scalar:
		return planV2Scalar(t)
	case schema.StringOption:
		return planV2Quoted(t)
	case schema.Number:
		return planV2Number(s)
	case schema.Time:
		return v2Time
	case schema.Bytes:
		return planV2Bytes(t)
	case schema.Raw:
		return v2Raw
	case schema.HookMethod:
		return planV2Hook(s)
	case schema.JSONMethod:
		return planV2Marshaler(t, s.Use)
	case schema.AppendMethod, schema.TextMethod:
		return planV2TextMarshaler(t, shape.Form, s.Use)
	case schema.Struct:
		return planV2Struct(s.With(shape.Use))
	case schema.Pointer, schema.Slice, schema.Array:
		return planShape(s, shape)
	case schema.Map:
		return planV2Map(s)
	case schema.Interface:
		return planV2Interface(t, shape.Use)
	case schema.NotName:
		return planV2NotName(s)
	case schema.Misquoted:
		return planV2Refusal(t.Type, v2err.Misquoted)
	case schema.NoDefault:
		return planV2Refusal(t.Type, v2err.NoDefault)
	default:
		return planV2Refusal(t.Type, v2err.None)
	}
}

func planV2Refusal(t reflect.Type, cause v2err.Cause) plan {
	return func(e *Encoder, i int, _ mem.Ref) int { return e.call().refuse(i, t, cause()) }
}
