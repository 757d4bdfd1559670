package main

import (
	"fmt"
	"reflect"
	"strings"
)

func zero[T any]() (any, []any) { return new(T), nil }

// fixedCases has what random documents seldom or never reach.
func fixedCases() {
	for _, destination := range []any{nil, 1, (*int)(nil), (*Logged)(nil), map[string]int{}} {
		for _, input := range []string{"1", "{}", "", "[1,"} {
			record([]byte(input), func() (any, []any) { return destination, nil })
		}
	}

	filled := func() (any, []any) {
		return &Object{Labels: map[string]string{"a": "old"}, Extra: new(Object), Items: make([]Object, 3)}, nil
	}
	for _, input := range []string{
		`{"kind":"a","kind":"b","kind":"c","Kind":"d","Kind":"e","k\u0069nd":"f"}`,
		`{"labels":{"a":"1","b":"2"},"labels":{"b":"3","\u0062":"4","":"5","":"6"}}`,
		`{"":{"":{"x":1,"x":2}},"":1}`,
		`{"extra":{"a.b":1,"a.b":2,"a":{"b":1,"b":2},"kind":"x","kind":"y"}}`,
		`{"extra":[[{"x":[{"y":1,"y":2}],"x":0}],{"z":1, "z" : 2}]}`,
		`{"extra":{"kind":"x","new":1},"extra":null,"extra":{"kind":"x","other":1}}`,
		`{"unknown":{"x":1,"x":2},"when":{"x":1,"x": 2},"pair":[{"in":1},{"beyond":1,"kind":"","kind":""}]}`,
		`{"ports":{"1":{},"01":{"new":1},"2":null,"2":{}},"keyed":{"a":{},"a":{"new":1}}}`,
		"{\"labels\":{\"\xff\":\"\",\"\xfe\":\"\",\"\\ud800\":\"\"},\"\xff\":1,\"a\\\"\":2,\"a\\\\\":3}",
		`{"new":1,"items":[{"kind":1}],"kind":"x","kind":"y"}`,
		`{"extra":[0,-0,255,256,-1,1.0,1e2,1E2,9223372036854775807,9223372036854775808,-9223372036854775808,-9223372036854775809,1e999]}`,
		`{"when":1,"kind":"x"}}`,
		`{"items":[` + repeated(150, `{"new%d":0,"new":0,"new":0}`) + `]}`,
		`{` + repeated(300, `"same":%d`) + `,"last":0}`,
		`{` + repeated(99, `"new%d":0`) + `,"new0":0,"hundredth":0,"beyond":0}`,
		`{"labels":{` + repeated(70, `"key%d":""`) + `,` + repeated(70, `"key%d":""`) + `}}`,
	} {
		for _, makeTarget := range []target{zero[Object], filled, zero[any], zero[map[string]any], zero[Logged]} {
			record([]byte(input), makeTarget)
		}
	}

	// Both implementations track the first 64 fields of a struct in another way than the rest.
	wide := make([]reflect.StructField, 300)
	for n := range wide {
		wide[n] = reflect.StructField{Name: fmt.Sprint("F", n), Type: reflect.TypeFor[int]()}
	}
	record([]byte(`{`+repeated(300, `"F%d":1`)+`,"F0":2,"F63":2,"F64":2,"F255":2,"F256":2,"F299":2}`), func() (any, []any) {
		return reflect.New(reflect.StructOf(wide)).Interface(), nil
	})

	const maxDepth = 10000
	for _, depth := range []int{maxDepth - 1, maxDepth} {
		record([]byte(strings.Repeat("[", depth)+`{"a":1,"a":2}`+strings.Repeat("]", depth)), zero[any])
	}
}

// repeated returns n copies of format with commas between, each with its number.
func repeated(n int, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, ",")
}
