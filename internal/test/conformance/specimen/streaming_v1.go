//go:build !((go1.27 && goexperiment.jsonv2) || go1.28)

package specimen

import "reflect"

// V2 reports whether encoding/json is built on encoding/json/v2.
const V2 = false

var streaming []reflect.Type
