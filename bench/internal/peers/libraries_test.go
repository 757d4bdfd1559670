package peers

import (
	"io"
	"reflect"
	"runtime"
	"strings"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"

	compat "github.com/briskjson/briskjson/compat/segmentio/json"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
	"github.com/briskjson/briskjson/json"
)

type decoder interface{ Decode(any) error }

// api has the functions that the command converts.
type api struct {
	marshal       func(any) ([]byte, error)
	marshalIndent func(v any, prefix, indent string) ([]byte, error)
	unmarshal     func([]byte, any) error
	valid         func([]byte) bool
	newDecoder    func(io.Reader) decoder
}

func apiOf[D decoder](
	marshal func(any) ([]byte, error), marshalIndent func(any, string, string) ([]byte, error), unmarshal func([]byte, any) error,
	valid func([]byte) bool, newDecoder func(io.Reader) D,
) api {
	return api{marshal, marshalIndent, unmarshal, valid, func(r io.Reader) decoder { return newDecoder(r) }}
}

// A library has the functions that a program calls before the migration, and those that it calls after.
type library struct {
	differences.Library
	old, now api
}

func (l library) String() string {
	return l.Name + "@" + l.Version + "/" + [...]string{"Default", "Compatible", "Fastest"}[l.Config]
}

// versionOf reads a library's version from the path of a function's source, since a test's build information lists no modules.
func versionOf(function any) string {
	pc := reflect.ValueOf(function).Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	version, _, _ := strings.Cut(file[strings.LastIndex(file, "@")+1:], "/")
	return version
}

func libraries() (all []library) {
	versions := map[string]string{
		differences.Goccy: versionOf(goccy.Marshal), differences.Jsoniter: versionOf(jsoniter.Marshal),
		differences.Segmentio: versionOf(segmentio.Marshal), differences.Sonic: versionOf(sonic.Marshal),
	}
	add := func(name string, config differences.Config, old, now api) {
		l := library{differences.Library{Name: name, Version: versions[name], Config: config}, old, now}
		all = append(all, l)
	}
	ours := apiOf(json.Marshal, json.MarshalIndent, json.Unmarshal, json.Valid, json.NewDecoder)
	add(differences.Goccy, differences.Default,
		apiOf(goccy.Marshal, goccy.MarshalIndent, goccy.Unmarshal, goccy.Valid, goccy.NewDecoder), ours)
	add(differences.Segmentio, differences.Default,
		apiOf(segmentio.Marshal, segmentio.MarshalIndent, segmentio.Unmarshal, segmentio.Valid, segmentio.NewDecoder),
		apiOf(compat.Marshal, compat.MarshalIndent, compat.Unmarshal, compat.Valid, compat.NewDecoder))
	for config, c := range []jsoniter.API{jsoniter.ConfigDefault, jsoniter.ConfigCompatibleWithStandardLibrary, jsoniter.ConfigFastest} {
		add(differences.Jsoniter, differences.Config(config), apiOf(c.Marshal, c.MarshalIndent, c.Unmarshal, c.Valid, c.NewDecoder), ours)
	}
	// On other processors sonic runs other code, or encoding/json.
	if runtime.GOARCH == "amd64" {
		for config, c := range []sonic.API{sonic.ConfigDefault, sonic.ConfigStd, sonic.ConfigFastest} {
			add(differences.Sonic, differences.Config(config), apiOf(c.Marshal, c.MarshalIndent, c.Unmarshal, c.Valid, c.NewDecoder), ours)
		}
	}
	return all
}
