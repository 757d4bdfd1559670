package migrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// The libraries, by the names that -from takes. Those of the generators are those of their commands.
const (
	easyjson  = differences.EasyJSON
	ffjson    = differences.FFJSON
	segmentio = differences.Segmentio

	standard   = "encoding/json"
	standardV2 = "encoding/json/v2"
	goccy      = differences.Goccy
	jsoniter   = differences.Jsoniter
	sonic      = differences.Sonic
)

var (
	// usual are left when no library is named.
	usual     = []string{easyjson, ffjson, segmentio}
	libraries = append([]string{standard, standardV2, goccy, jsoniter, sonic}, usual...)
)

// ParseLibraries reads a list with commas.
func ParseLibraries(list string) ([]string, error) {
	names := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	for _, name := range names {
		if !slices.Contains(libraries, name) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(libraries, ", "))
		}
	}
	return names, nil
}

// leaves reports whether the project is to be moved from a library.
func (m *migration) leaves(library string) bool { return slices.Contains(m.from, library) }

// libraryOf returns the library of a package that has a successor, or "".
func libraryOf(path string) string {
	switch {
	case peers[path] != nil:
		return peers[path].library
	case path == standardV2:
		return standardV2
	case strings.HasPrefix(path+"/", easyjsonModule+"/"):
		return easyjson
	case strings.HasPrefix(path+"/", ffjsonModule+"/"):
		return ffjson
	case strings.HasPrefix(path, segmentioModule+"/"):
		return segmentio
	}
	return ""
}

// A peer is a package whose place package json takes.
type peer struct {
	library string
	// name is the package's own.
	name string
	// members has what each of its names becomes, with %s for our package. If it is nil, all stay as they are.
	members map[string]string
	// configs are its variables that have the same functions as methods. The package's own functions are under "".
	configs map[string]differences.Config
}

// peers are by import path.
var peers = map[string]*peer{
	"encoding/json": {library: standard, name: "json"},
	"github.com/goccy/go-json": {
		library: goccy, name: "json",
		members: counterparts("Compact Delim HTMLEscape Indent InvalidUTF8Error InvalidUnmarshalError Marshaler MarshalerError "+
			"Number RawMessage SyntaxError Token UnmarshalFieldError UnmarshalTypeError Unmarshaler UnsupportedTypeError "+
			"UnsupportedValueError Decoder Encoder", map[string]string{"MarshalNoEscape": "%s.Marshal", "UnmarshalNoEscape": "%s.Unmarshal"}),
	},
	jsoniterPath: {
		library: jsoniter, name: "jsoniter",
		members: counterparts("Decoder Encoder Number RawMessage", map[string]string{"UnmarshalFromString": fromString}),
		configs: map[string]differences.Config{
			"": differences.Default, "ConfigDefault": differences.Default,
			"ConfigCompatibleWithStandardLibrary": differences.Compatible, "ConfigFastest": differences.Fastest,
		},
	},
	"github.com/bytedance/sonic": {
		library: sonic, name: "sonic",
		members: counterparts("", map[string]string{
			"UnmarshalString": fromString, "UnmarshalFromString": fromString, "Decoder": "*%s.Decoder", "Encoder": "*%s.Encoder",
		}),
		configs: map[string]differences.Config{
			"": differences.Default, "ConfigDefault": differences.Default, "ConfigStd": differences.Compatible, "ConfigFastest": differences.Fastest,
		},
	},
}

const jsoniterPath = "github.com/json-iterator/go"

// fromString stands for Unmarshal with a conversion of its first argument.
const fromString = "%s.Unmarshal("

// counterparts adds to renamed the names that stay the same: some, and those that every peer has.
func counterparts(same string, renamed map[string]string) map[string]string {
	for name := range strings.FieldsSeq(same + " Marshal MarshalIndent NewDecoder NewEncoder Unmarshal Valid") {
		renamed[name] = "%s." + name
	}
	return renamed
}

// counterpart returns what a member becomes, or "".
func (p *peer) counterpart(member string) string {
	if p.members == nil {
		return "%s." + member
	}
	return p.members[member]
}

// segmentioJSON is not among the peers, since only its import changes. Its uses are found in the same way.
var segmentioJSON = &peer{library: segmentio, name: "json"}

// path returns the import path of a peer that has differences.
func (p *peer) path() string {
	if p == segmentioJSON {
		return segmentioModule + "/json"
	}
	return differences.Modules[p.library].Path
}

// isCoder reports whether a member gives a Decoder or an Encoder, which are types of our own.
func isCoder(member string) bool {
	return slices.Contains([]string{"Decoder", "Encoder"}, strings.TrimPrefix(member, "New"))
}
