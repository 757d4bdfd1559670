package migrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// This file lists the libraries that a project can leave, and what becomes of each of their packages.

// The libraries, by the names that -from takes. The generators have the names of their commands.
const (
	standard   = "encoding/json"
	standardV2 = "encoding/json/v2"
	easyjson   = differences.EasyJSON
	ffjson     = differences.FFJSON
	goccy      = differences.Goccy
	jsoniter   = differences.Jsoniter
	segmentio  = differences.Segmentio
	sonic      = differences.Sonic
)

// Import paths of the old libraries and of ours.
const (
	easyjsonModule = "github.com/mailru/easyjson"
	ffjsonModule   = "github.com/pquerna/ffjson"
	jsoniterModule = "github.com/json-iterator/go"
	segmentioJSON  = "github.com/segmentio/encoding/json"

	ourJSON    = schema.Module + "/json"
	ourV2      = schema.Module + "/json/v2"
	ourCommand = schema.Module + "/cmd/briskjson"
	compat     = schema.Module + "/compat"
)

var (
	defaultLibraries = []string{easyjson, ffjson, segmentio}
	allLibraries     = append([]string{standard, standardV2, goccy, jsoniter, sonic}, defaultLibraries...)
	// generators has the import path of each generator's command.
	generators = map[string]string{easyjson: easyjsonModule + "/easyjson", ffjson: ffjsonModule}
)

// ParseLibraries reads the value of -from, which is a list of names with commas.
func ParseLibraries(list string) ([]string, error) {
	names := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	for _, name := range names {
		if !slices.Contains(allLibraries, name) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(allLibraries, ", "))
		}
	}
	return names, nil
}

// LibraryOf returns the name by which -from selects the library of a package, or "" if that cannot be converted.
func LibraryOf(importPath string) string { return oldPackages[importPath].library }

// leaves reports whether the project is to be moved from a library.
func (m *migration) leaves(library string) bool { return slices.Contains(m.From, library) }

// An oldPackage says what becomes of one package of an old library. There are three ways:
//   - If it has a successor, only the path of its import changes.
//   - If it is part of a generator, only a blank import of it can be converted.
//   - Otherwise it is converted call by call, to our package json. (For encoding/json/v2, see v2.go.)
type oldPackage struct {
	library string
	// name is that in its package clause, if it is converted call by call.
	name string

	// successor is our package with the same name and API, and change tells how that behaves differently.
	successor, change string
	// blankSuccessor is set for a part of a generator. A project has a blank import of that to keep the module in go.mod.
	blankSuccessor string

	// members has what each exported name becomes, with %s for our package. If it is nil, all keep their names.
	members map[string]string
	// configs are the variables that have the package's functions as methods.
	configs map[string]differences.Config
}

// oldPackages is indexed by import path. Any other path gives a package of no library.
var oldPackages = map[string]oldPackage{
	standard:   {library: standard, name: "json"},
	standardV2: {library: standardV2, name: "json"},
	"github.com/goccy/go-json": {
		library: goccy, name: "json",
		members: counterparts("Compact Delim HTMLEscape Indent InvalidUTF8Error InvalidUnmarshalError Marshaler MarshalerError "+
			"Number RawMessage SyntaxError Token UnmarshalFieldError UnmarshalTypeError Unmarshaler UnsupportedTypeError "+
			"UnsupportedValueError Decoder Encoder", map[string]string{"MarshalNoEscape": "%s.Marshal", "UnmarshalNoEscape": "%s.Unmarshal"}),
	},
	jsoniterModule: {
		library: jsoniter, name: "jsoniter",
		members: counterparts("Decoder Encoder Number RawMessage", map[string]string{"UnmarshalFromString": "%s.Unmarshal"}),
		configs: map[string]differences.Config{
			"ConfigDefault": differences.Default, "ConfigCompatibleWithStandardLibrary": differences.Compatible, "ConfigFastest": differences.Fastest,
		},
	},
	"github.com/bytedance/sonic": {
		library: sonic, name: "sonic",
		members: counterparts("", map[string]string{
			"UnmarshalString": "%s.Unmarshal", "UnmarshalFromString": "%s.Unmarshal", "Decoder": "*%s.Decoder", "Encoder": "*%s.Encoder",
		}),
		configs: map[string]differences.Config{"ConfigDefault": differences.Default, "ConfigStd": differences.Compatible, "ConfigFastest": differences.Fastest},
	},

	easyjsonModule: {
		library: easyjson, successor: compat + "/easyjson",
		change: "UnknownFieldsProxy copies its members, and writes them in the order of their keys",
	},
	easyjsonModule + "/jlexer": {
		library: easyjson, successor: compat + "/easyjson/jlexer",
		change: "malformed input is an error; a method must not keep its Lexer after it returns, since those are pooled",
	},
	easyjsonModule + "/jwriter": {
		library: easyjson, successor: compat + "/easyjson/jwriter",
		change: "NilSliceAsEmpty and NilMapAsEmpty now reach []byte and the contents of any; DumpTo writes nothing after an error; " +
			"a method must not keep its Writer, nor a caller Buffer.Buf after BuildBytes, since those are pooled",
	},
	easyjsonModule + "/buffer":    {library: easyjson, successor: compat + "/easyjson/buffer"},
	easyjsonModule + "/opt":       {library: easyjson, successor: compat + "/easyjson/opt"},
	easyjsonModule + "/easyjson":  {library: easyjson, blankSuccessor: ourCommand},
	easyjsonModule + "/bootstrap": {library: easyjson, blankSuccessor: compat + "/easyjson"},
	easyjsonModule + "/gen":       {library: easyjson, blankSuccessor: compat + "/easyjson"},
	easyjsonModule + "/parser":    {library: easyjson, blankSuccessor: compat + "/easyjson"},

	ffjsonModule + "/ffjson": {
		library: ffjson, successor: compat + "/ffjson",
		change: "Marshal writes a nil pointer with a hand-written MarshalJSON as null, and does not call the method",
	},
	ffjsonModule + "/fflib/v1":  {library: ffjson, successor: compat + "/ffjson/fflib/v1"},
	ffjsonModule:                {library: ffjson, blankSuccessor: ourCommand},
	ffjsonModule + "/generator": {library: ffjson, blankSuccessor: compat + "/ffjson"},
	ffjsonModule + "/inception": {library: ffjson, blankSuccessor: compat + "/ffjson"},
	ffjsonModule + "/shared":    {library: ffjson, blankSuccessor: compat + "/ffjson"},

	segmentioJSON:                           {library: segmentio, successor: compat + "/segmentio/json"},
	"github.com/segmentio/encoding/iso8601": {library: segmentio, successor: schema.Module + "/iso8601"},
}

// counterparts adds to renamed the members that keep their names: those in same, and the functions that every library has.
func counterparts(same string, renamed map[string]string) map[string]string {
	for name := range strings.FieldsSeq(same + " Marshal MarshalIndent NewDecoder NewEncoder Unmarshal Valid") {
		renamed[name] = "%s." + name
	}
	return renamed
}
