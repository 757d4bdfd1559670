// Package json is a faster drop-in for [encoding/json/v2]. It needs Go 1.27 or later. With an earlier
// one, or with GOEXPERIMENT=nojsonv2, a program that imports it does not build.
//
// Changing the import is the whole migration. The types, options and errors are those of the
// standard package, and the coders are those of [encoding/json/jsontext]. The bytes, the values
// and the errors are the same too, and so is what a call leaves behind when it fails.
//
// The standard package itself runs a call that has [WithMarshalers], [WithUnmarshalers] or another
// option that cannot be read from outside it, and every [MarshalEncode]. On a later Go than 1.27, it runs all calls. See
// https://github.com/briskjson/briskjson/blob/main/docs/v2.md.
package json
