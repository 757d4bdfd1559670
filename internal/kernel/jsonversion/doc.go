// Package jsonversion says which implementation of encoding/json this build has: the original, or the
// one built on encoding/json/v2 that is the default from Go 1.27. The build tag goexperiment.jsonv2
// chooses, as it does in the standard library. Experiments end and lose their tags, so from Go 1.28
// on the newer one is assumed.
//
// It has only constants, so that every layer can import it. Package dialect has what follows from them.
package jsonversion
