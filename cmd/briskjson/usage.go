package main

const usage = `briskjson generates JSON code for Go types. The json package of the same module
finds that code by itself, and gives the results of encoding/json, faster.

Usage:
  briskjson [flags] [file.go | directory | pattern]...
  briskjson go [arguments of the go command]
  briskjson reach [-profile cpu.pprof] [build flags] packages
  briskjson migrate [-w] [-from libraries] pattern...

  briskjson -all types.go     writes types_briskjson.go
  briskjson -all ./...        writes <package>_briskjson.go in each package
  briskjson ./...             writes each generated file again, by the flags it records
  briskjson -check ./...      writes nothing; fails if a file is out of date
  briskjson go test ./...     runs go test with our engine inside encoding/json
  briskjson reach ./cmd/app   lists the JSON libraries, and those that briskjson go speeds up
  briskjson migrate ./...     shows how to leave easyjson, ffjson or segmentio

Under go generate the input may be left out: it is the file with the comment.

Which types:
  -all                       every struct; without it, those marked //briskjson:json
  -pkg                       with no input, take the whole package, not one file
  -noencoder, -nodecoder     leave that direction to the run-time engine

Which methods:
  -std_marshalers            add MarshalJSON and UnmarshalJSON, for callers of encoding/json
  -no_std_marshalers         never add them, even for the flags of the next group
  -stubs                     write methods that only return an error

Other JSON than that of encoding/json (each implies -std_marshalers):
  -snake_case                key user_id for field UserID, unless its tag names one
  -lower_camel_case          key userID for field UserID; wins over -snake_case
  -tag_key keys              read the tags of this key, not json; of several with commas, the first there is
  -omit_empty                as if each field were tagged omitempty; exempt one with !omitempty
  -omit_zero                 as if each field were tagged omitzero; exempt one with !omitzero
  -byte                      []byte is a plain string, not base64
  -case_sensitive            a key must match its field's case
  -disable_members_unescape  a key with escapes matches no field
  -disallow_unknown_fields   a key that matches no field is an error
  -reset-fields              decoding zeroes the fields that the input leaves out
  -compat LIBRARY            keep the JSON and the methods of easyjson or ffjson

Files and builds:
  -check                     write nothing, and exit with 1 if any output is out of date or missing;
                             with no other flags, each file is checked by those it records,
                             and against its go:generate line
  -header FILE               put this licence above the output
  -output_filename FILE      where to write, in the package's directory (also -w FILE)
  -build_tags TAGS           load with these tags, and make the output need them
  -gen_build_flags FLAGS     more flags for "go list", such as -mod=mod
  -go-cmd PATH               the go command to run
  -version                   print the version

Accepted for easyjson's and ffjson's sake, with nothing left to do:
  -leave_temps               there are no temporary files
  -noformat                  the output is always formatted
  -force-regenerate          the output is always brought up to date
  -import-name PATH          the go command knows the import path

Directives, in a type's comment (easyjson: and ffjson: work too):
  //briskjson:json   //briskjson:skip   //briskjson:noencoder   //briskjson:nodecoder

Tag options, beside the standard ones:
  json:"id,required"             a missing key is an error
  json:"id,nocopy"               the string points into the input
  json:"id,intern"               equal strings share memory
  json:"-" briskjson:"unknown"   this json.RawMessage or map keeps the unknown members
  briskjson:"format:unix"        the format of a time, a duration or bytes
  briskjson:"readonly"           the field is never set from input
  briskjson:"writeonly"          the field is never written
`
