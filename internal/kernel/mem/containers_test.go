package mem

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"strconv"
	"testing"
	"time"
)

type plainKey string

type keyWithMethod string

func (keyWithMethod) Method() {}

func TestCommonMapOpsServeEveryTypeOfALayout(t *testing.T) {
	if !Unsafe {
		t.Skip("this build has no typed functions")
	}
	checkMapOps[string](t, strconv.Itoa)
	checkMapOps[plainKey](t, func(n int) *int { return &n })
	checkMapOps[string](t, func(n int) map[int]int { return map[int]int{n: n} })
	checkMapOps[string](t, func(n int) []*string { return []*string{new(strconv.Itoa(n))} })
	checkMapOps[string](t, func(n int) error { return fmt.Errorf("%d", n) })
	checkMapOps[string](t, func(n int) bool { return n%3 == 0 })
	checkMapOps[string](t, func(n int) float32 { return float32(n) })
	checkMapOps[plainKey](t, func(n int) int64 { return int64(n) << 40 })
	checkMapOps[string](t, func(int) struct{} { return struct{}{} })
	checkMapOps[int64](t, strconv.Itoa)
	checkMapOps[uint64](t, func(n int) float64 { return float64(n) })
	checkMapOps[time.Duration](t, func(int) [0]byte { return [0]byte{} })

	for _, other := range []any{map[int32]string{}, map[float64]string{}, map[string][0]int64{}, map[keyWithMethod]string{}, map[string]int16{}, map[string]struct{ *int }{}, []string{}} {
		if CommonMapOps(reflect.TypeOf(other)) != nil {
			t.Errorf("%T is given an instance", other)
		}
	}
}

// checkMapOps fills a map in turns by the instance and by ordinary code, with collections between, and reads it both ways.
func checkMapOps[K comparable, V any](t *testing.T, value func(int) V) {
	t.Helper()
	ops := MapFuncOf(CommonMapOps(reflect.TypeFor[map[K]V]()))
	var got map[K]V
	want := map[K]V{}
	for n := range 3000 {
		var key K
		if k := reflect.ValueOf(&key).Elem(); k.Kind() == reflect.String {
			k.SetString(strconv.Itoa(n))
		} else {
			k.Set(reflect.ValueOf(int64(n) << 28).Convert(k.Type()))
		}
		if want[key] = value(n); n%2 == 0 {
			ops.Do(Store, Target(&got), List([]K{key}), List([]V{value(n)}), 1)
		} else {
			got[key] = value(n)
		}
		if n%1000 == 0 {
			runtime.GC()
		}
	}
	keys, values, collected := make([]K, len(got)), make([]V, len(got)), map[K]V{}
	ops.Do(Collect, Target(&got), List(keys), List(values), len(got))
	for n, key := range keys {
		collected[key] = values[n]
	}
	equal := func(a, b V) bool { return reflect.DeepEqual(a, b) }
	if !maps.EqualFunc(got, want, equal) || !maps.EqualFunc(collected, want, equal) {
		t.Errorf("a %T has other entries than were stored", got)
	}
}
