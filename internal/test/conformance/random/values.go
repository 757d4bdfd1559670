package random

import (
	"encoding/json"
	"math"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// dynamicTypes lists what an empty interface usually holds.
var dynamicTypes = []reflect.Type{
	reflect.TypeFor[bool](), reflect.TypeFor[float64](), reflect.TypeFor[string](), reflect.TypeFor[[]any](),
	reflect.TypeFor[map[string]any](), reflect.TypeFor[int](), reflect.TypeFor[[]byte](), reflect.TypeFor[[]string](),
	reflect.TypeFor[*any](), reflect.TypeFor[*int](), reflect.TypeFor[**string](), reflect.TypeFor[*specimen.Point](),
	reflect.TypeFor[*[]int](), reflect.TypeFor[*map[string]int](), reflect.TypeFor[struct{ A *int }](), reflect.TypeFor[[1]*int](),
}

// Value returns a pointer to a random value of type t, without cycles. It also
// returns the pointers, maps and whole backing arrays inside, through which a
// caller can see whether decoding reused them.
func (s Source) Value(t reflect.Type) (pointer reflect.Value, inside []any) {
	f := filler{Source: s, budget: Pick(s, 10, 40, 40, 200), unencodable: s.OneIn(6)}
	pointer = reflect.New(t)
	f.fill(pointer.Elem())
	return pointer, f.inside
}

type filler struct {
	Source
	budget      int  // how many more elements may be made
	unencodable bool // whether to include values that JSON cannot express
	inside      []any
}

func (f *filler) fill(v reflect.Value) {
	// An unexported embedded struct cannot be set, but its fields can.
	if !v.CanSet() && v.Kind() != reflect.Struct || f.OneIn(9) {
		return
	}
	if special := f.special(v.Type()); special != nil && v.CanSet() {
		v.Set(reflect.ValueOf(special))
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(f.OneIn(2))
	case v.CanInt():
		v.SetInt(int64(f.Bits()))
	case v.CanUint():
		v.SetUint(f.Bits())
	case v.CanFloat() && f.unencodable && f.OneIn(3):
		v.SetFloat(Pick(f.Source, math.NaN(), math.Inf(1), math.Inf(-1)))
	case v.CanFloat():
		v.SetFloat(f.Float(v.Type().Bits()))
	case kind == reflect.String:
		v.SetString(f.Text())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case kind == reflect.Array:
		f.fillElements(v)
	case f.budget > 0:
		f.budget--
		f.fillReference(v)
	}
}

// special returns a value for a type whose content has rules, or else nil.
func (f *filler) special(t reflect.Type) any {
	switch t {
	case reflect.TypeFor[time.Time]():
		return f.time(f.unencodable)
	case reflect.TypeFor[json.Number]():
		if f.unencodable {
			return json.Number(f.NearNumber())
		}
		return json.Number(f.NumberLiteral())
	case reflect.TypeFor[json.RawMessage]():
		return json.RawMessage(f.raw())
	case reflect.TypeFor[specimen.Verbatim]():
		return specimen.Verbatim(f.raw())
	case reflect.TypeFor[specimen.HiddenByPointer]():
		if !f.OneIn(3) {
			return specimen.FilledHidden(f.Text(), f.OneIn(3))
		}
	case reflect.TypeFor[big.Int]():
		return *big.NewInt(int64(f.Bits()))
	case reflect.TypeFor[net.IP]():
		return net.IP{192, 0, 2, byte(f.Bits()), 0}[:Pick(f.Source, 4, 4, 4, 4, 5)]
	case reflect.TypeFor[netip.Addr]():
		return netip.AddrFrom4([4]byte{192, 0, 2, byte(f.Bits())})
	}
	return nil
}

func (f *filler) raw() []byte {
	if f.unencodable {
		return f.Damage(f.JSON())
	}
	return f.JSON()
}

func (f *filler) fillElements(v reflect.Value) {
	for i := range v.Len() {
		f.fill(v.Index(i))
	}
}

func (f *filler) fillReference(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.fill(v.Elem())
		f.inside = append(f.inside, v.Interface())
	case reflect.Slice:
		// The spare capacity is filled too, because decoding can bring it back.
		length := f.length(70)
		capacity := length + Pick(f.Source, 0, 0, 1, 3)
		f.budget -= capacity
		whole := reflect.MakeSlice(t, capacity, capacity)
		f.fillElements(whole)
		f.inside = append(f.inside, whole.Interface())
		v.Set(whole.Slice(0, length))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range f.length(20) {
			f.budget--
			if key := f.make(t.Key()); key.Comparable() {
				v.SetMapIndex(key, f.make(t.Elem()))
			}
			if f.Orderly && t.Key() != reflect.TypeFor[string]() && !slices.Contains(integers, t.Key()) {
				break
			}
		}
		f.inside = append(f.inside, v.Interface())
	case reflect.Interface:
		v.Set(f.make(f.implementation(t)))
	}
}

func (f *filler) make(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	f.fill(v)
	return v
}

// implementation returns a type that the interface can hold.
func (f *filler) implementation(iface reflect.Type) reflect.Type {
	if iface.NumMethod() == 0 && !f.OneIn(4) {
		return Pick(f.Source, dynamicTypes...)
	}
	start := f.IntN(len(specimen.Concrete))
	for _, t := range slices.Concat(specimen.Concrete[start:], specimen.Concrete[:start]) {
		if t.Implements(iface) && f.OneIn(2) {
			return t
		}
		if reflect.PointerTo(t).Implements(iface) {
			return reflect.PointerTo(t)
		}
	}
	f.budget = 0 // Leaves the interface nil.
	return iface
}
