package decode

import (
	"encoding"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func planMap(t *mem.Type) plan {
	if typed := stringMapPlan(t.Type); typed != nil {
		return typed
	}
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	key, text := planMapKey(t.Type.Key()), methodsOf(t.Type.Key()).Has(schema.UnmarshalText)
	if key == nil {
		return planMismatch(t)
	}
	value := planFor(t.Elem())
	return func(d *Decoder, i int, v mem.Ref) int {
		i, found := d.open(i, '{', t.NilPointer())
		m := v.Value(t)
		if found == null {
			m.SetZero()
		} else if found != refused && m.IsNil() {
			m.Set(reflect.MakeMap(t.Type))
		}
		if found != filled {
			return i
		}
		k, e := keyType.New(), valueType.New()
		keyValue, elemValue := k.Value(keyType), e.Value(valueType)
		return d.elements(i, '}', func(i int) int {
			if text && !dialect.ReusesKeys {
				k = keyType.New()
				keyValue = k.Value(keyType)
			}
			keyValue.SetZero()
			elemValue.SetZero()
			i, ok := readEntry(d, i, k, e, key, value)
			if ok {
				m.SetMapIndex(keyValue, elemValue)
			}
			return i
		})
	}
}

// keyPlan is a [KeyFunc] for a type known only by reflection.
type keyPlan = func(d *Decoder, i int, v mem.Ref) bool

// planMapKey returns the plan for a key of type t, or nil if no map can have such keys.
func planMapKey(t reflect.Type) keyPlan {
	typ := mem.TypeOf(t)
	switch kind := t.Kind(); {
	case t == schema.TimeType && dialect.UnescapesTimes:
		return asKey(planFor(t))
	case methodsOf(t).Has(schema.UnmarshalText):
		return func(d *Decoder, i int, v mem.Ref) bool {
			u, _ := v.Addr(typ).(encoding.TextUnmarshaler)
			return TextKey(d, i, u)
		}
	case kind == reflect.String || schema.IsInt(kind) || schema.IsUint(kind):
		scalar := scalarPlans(kind).key
		return func(d *Decoder, i int, v mem.Ref) bool { return scalar(d, i, v, t) }
	case !dialect.AnyKeys:
		return nil
	case kind == reflect.Float32 || kind == reflect.Float64:
		return func(d *Decoder, i int, v mem.Ref) bool {
			text, _ := d.text.Unquote(i)
			return store(text, v.Value(typ)) || d.badKey(i, t)
		}
	case kind == reflect.Pointer && !pointsForever(t):
		target, key := mem.TypeOf(t.Elem()), planMapKey(t.Elem())
		return func(d *Decoder, i int, v mem.Ref) bool {
			v.Point(target.New())
			return key(d, i, v.Deref())
		}
	case kind == reflect.Interface, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return asKey(planKind(typ))
	}
	return asKey(planMismatch(typ))
}

// asKey decodes a key as the string value that it is.
func asKey(value plan) keyPlan {
	return func(d *Decoder, i int, v mem.Ref) bool {
		before := d.noted
		value(d, i, v)
		return d.noted == before
	}
}
