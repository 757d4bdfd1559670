// Package clash takes the names that generated code would like.
package clash

import clock "time"

//go:generate briskjson -pkg -all -std_marshalers -omit_empty

var d, e, i, v, f, k, sep, seen, null, data, briskcode, time, json, opt int

func decodeT_clash() {}

type any struct{ A int }

type T struct {
	A any
	B interface{}
	C []clock.Time
	D map[string]interface{}
	E interface{ String() string }
}

type G[d, v interface{ ~int | ~string }] struct{ M map[d]v }
