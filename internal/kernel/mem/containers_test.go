package mem

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"strconv"
	"testing"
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

	for _, other := range []any{map[int]string{}, map[keyWithMethod]string{}, map[string]int16{}, map[string]struct{ *int }{}, []string{}} {
		if CommonMapOps(reflect.TypeOf(other)) != nil {
			t.Errorf("%T is given an instance", other)
		}
	}
}

// checkMapOps fills a map in turns by the instance and by ordinary code, with collections between, and reads it both ways.
func checkMapOps[K ~string, V any](t *testing.T, value func(int) V) {
	t.Helper()
	ops := MapFuncOf(CommonMapOps(reflect.TypeFor[map[K]V]()))
	var got map[K]V
	want := map[K]V{}
	for n := range 3000 {
		key := K(strconv.Itoa(n))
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
