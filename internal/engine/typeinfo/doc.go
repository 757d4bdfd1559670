// Package typeinfo describes the types of a running program to the decoder and the encoder.
//
// A [Config] is a set of rules: those of a generated file, of a Codec, of encoding/json/v2 or of a
// whole build. A [TypeKey] is a type together with the Config and everything else that its JSON
// depends on. The engines build one function for each TypeKey, and ask it for the [schema.Shape] to
// build. A [Description] is what generated code says about a type.
package typeinfo
