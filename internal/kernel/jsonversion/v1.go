//go:build !goexperiment.jsonv2 && !go1.28

package jsonversion

// V2 reports whether encoding/json is built on encoding/json/v2.
const V2 = false

// InvalidUTF8 is what is written for each byte of a string that is not UTF-8.
const InvalidUTF8 = `\ufffd`
