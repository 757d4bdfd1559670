package reach

import (
	"regexp"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file says which packages are JSON libraries, and what helps with those that a whole build does not change.

// A kind is one library in all its versions, or all the copies of one.
type kind struct {
	// path matches the start of the import paths of a known library. Its first group is the library's own path.
	path *regexp.Regexp
	// signatures identify a library under any path: it declares all the names of one of them.
	signatures [][]string
	// generated matches the functions that the library's generator writes into other packages.
	generated *regexp.Regexp

	// about is a sentence that tells what the library is, if its path does not.
	about string
	// remedy is a sentence for those whose own code imports the library, unless briskjson migrate can convert that code.
	remedy string
}

// Import paths that have rules of their own.
const (
	standardJSON = "encoding/json"
	standardV2   = "encoding/json/v2"
	standardText = "encoding/json/jsontext"
)

const (
	useJSON  = "In your own code, briskjson's package json can take its place."
	useQuery = "In your own code, briskjson's package query can take its place."
	protobuf = "It has the rules of protocol buffers. Their binary format is faster, where you can use that."
)

var (
	ours     = &kind{}
	standard = &kind{}
	jsontext = &kind{about: "Only the calls that encoding/json and its v2 make to it get faster."}
	sonic    = &kind{path: at("github.com/bytedance/sonic"), remedy: "In your own code, briskjson's packages json and query can take its place."}
)

var kinds = []*kind{
	{path: at("sigs.k8s.io/json")},

	sonic,
	{path: at("github.com/json-iterator/go"), remedy: useJSON},
	{path: at("github.com/goccy/go-json"), remedy: useJSON},
	{path: at("github.com/segmentio/encoding/json"), remedy: useJSON},
	{path: at("github.com/mailru/easyjson"), remedy: useJSON, generated: regexp.MustCompile(`^easyjson[[:xdigit:]]+(De|En)code`)},
	{path: at("github.com/pquerna/ffjson"), remedy: useJSON, generated: regexp.MustCompile(`\.(MarshalJSONBuf|UnmarshalJSONFFLexer)$`)},
	{path: at("github.com/francoispqt/gojay"), remedy: useJSON},
	{path: at("github.com/go-faster/jx"), remedy: useJSON},
	{path: at("github.com/ohler55/ojg"), remedy: useJSON},
	{path: at("github.com/sugawarayuuta/sonnet"), remedy: useJSON},
	{path: at("github.com/wI2L/jettison"), remedy: useJSON},
	{path: at("github.com/ugorji/go/codec"), remedy: useJSON, about: "It has other formats too, so the program may not use it for JSON."},

	{path: at("github.com/tidwall/gjson"), remedy: useQuery},
	{path: at("github.com/tidwall/sjson"), remedy: useQuery},
	{path: at("github.com/buger/jsonparser"), remedy: useQuery},
	{path: at("github.com/valyala/fastjson"), remedy: useQuery},
	{path: at("github.com/minio/simdjson-go"), remedy: useQuery},

	{path: at("google.golang.org/protobuf/encoding/protojson"), about: protobuf},
	{path: at("github.com/golang/protobuf/jsonpb"), about: protobuf},
	{path: at("github.com/gogo/protobuf/jsonpb"), about: protobuf},
	{path: at("github.com/aws/aws-sdk-go/private/protocol/json/jsonutil"), about: "It is an SDK's own codec."},
	{path: at("github.com/aws/smithy-go/encoding/json"), about: "It is an SDK's own encoder."},

	// Codecs of other formats borrow most names of encoding/json, so each signature has one that only JSON needs.
	{
		signatures: [][]string{
			{"stateBeginValue", "stateBeginStringOrEmpty", "stateInStringEscU"},
			{"encodeState", "htmlSafeSet"},
			{"DefaultOptionsV1", "UnmarshalTypeError"},
			{"Unmarshal", "UnmarshalTypeError", "Unmarshaler.UnmarshalJSON"},
			{"Marshal", "UnsupportedTypeError", "Marshaler.MarshalJSON"},
		},
		about:  "It is a fork or a copy of encoding/json.",
		remedy: "If you can do without its changes, import encoding/json, which a whole build speeds up.",
	},
	{
		// This also finds github.com/go-json-experiment/json, except where that only has aliases of the standard packages.
		signatures: [][]string{{"arshaler", "SemanticError"}, {"stateMachine", "SyntacticError"}},
		about:      "It is a fork, a copy or a prototype of encoding/json/v2.",
		remedy:     "From Go 1.27 on you can import encoding/json/v2, which a whole build speeds up.",
	},
	{signatures: [][]string{{"frozenConfig", "ConfigCompatibleWithStandardLibrary"}}, about: "It is a fork or a copy of jsoniter.", remedy: useJSON},
	{signatures: [][]string{{"GetManyBytes", "ForEachLine", "parseSquash"}}, about: "It is a fork or a copy of gjson.", remedy: useQuery},
	// The SDKs that Stainless generates, such as OpenAI's and Anthropic's, each have this package.
	{signatures: [][]string{{"MarshalRoot", "UnmarshalRoot", "decoderBuilder"}}, about: "It is an SDK's own codec."},
}

// at returns the pattern of a library's path, which may be in a vendor directory and may have a major version.
func at(path string) *regexp.Regexp {
	const version = `(?:/v\d+)?`
	return regexp.MustCompile(`^((?:(?:.*/)?vendor/)?` + strings.ReplaceAll(regexp.QuoteMeta(path), "/", version+"/") + version + `)(?:/|$)`)
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// knownKind returns the kind and the path of the library to which a package belongs by its import path, if any.
func knownKind(p *pkg) (*kind, string) {
	switch {
	case p.Standard && p.ImportPath == standardText:
		return jsontext, standardText
	case p.Standard && p.ImportPath == standardV2:
		return standard, standardV2
	case p.Standard && p.ImportPath == standardJSON:
		return standard, standardJSON
	case p.Module != nil && p.Module.Path == schema.Module:
		return ours, schema.Module
	}
	for _, k := range kinds {
		if k.path == nil {
			continue
		}
		if match := k.path.FindStringSubmatch(p.ImportPath); match != nil {
			if p.Module != nil && len(match[1]) > len(p.Module.Path) {
				// Within a module, a folder such as v2 is no major version.
				return k, majorVersion.ReplaceAllString(match[1], "")
			}
			return k, match[1]
		}
	}
	return nil, ""
}

// A buildTag is a way to make one framework stop using one library.
type buildTag struct{ framework, library, advice string }

const gin = "github.com/gin-gonic/gin"

var buildTags = []buildTag{
	{gin, "github.com/json-iterator/go", "Without the build tag jsoniter, gin uses encoding/json, which a whole build speeds up."},
	{gin, "github.com/goccy/go-json", "Without the build tag go_json, gin uses encoding/json, which a whole build speeds up."},
	{gin, "github.com/bytedance/sonic", "Without the build tag sonic, gin uses encoding/json, which a whole build speeds up."},
	{gin, "github.com/ugorji/go/codec", "Gin uses it only for MessagePack, and leaves it out under the build tag nomsgpack."},
	{"github.com/cloudwego/hertz", "github.com/bytedance/sonic", "With the build tag stdjson, Hertz uses encoding/json, which a whole build speeds up."},
}
