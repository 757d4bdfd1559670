//go:build !goexperiment.jsonv2 || go1.27

package jsonversion

// Draft reports whether encoding/json is built on Go 1.26's draft of encoding/json/v2.
const Draft = false
