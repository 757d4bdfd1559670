package reach

import (
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/schema"
)

// The calls with which the stacks of these tests are written.
const (
	decode   = " encoding/json.Unmarshal encoding/json.(*decodeState).value "
	jsoniter = " github.com/json-iterator/go.Unmarshal "
	engine   = " " + schema.Module + "/internal/engine/decode.(*Decoder).object "
)

// attributeAfresh forgets the times of an earlier profile.
func attributeAfresh(p *program, samples ...sample) (*Report, error) {
	for _, l := range p.libraries {
		l.time = 0
	}
	return p.report(samples)
}

func TestEachSampleCountsOnce(t *testing.T) {
	t.Parallel()
	p := loadServer(t)
	for _, c := range []struct{ want, symbols string }{
		{"rest", "main.serve strconv.Itoa"},
		{standardJSON, decode + "reflect.Value.Set runtime.mallocgc"},
		{standardJSON, decode + "time.(*Time).UnmarshalJSON"},
		{standardJSON, decode + "encoding/json/v2.Unmarshal encoding/json/jsontext.(*Decoder).ReadToken encoding/json/internal/jsonwire.ConsumeString"},
		{standardJSON, decode + "app/api.(*T).UnmarshalJSON" + decode},
		{standardJSON, jsoniter + "app/api.(*T).UnmarshalJSON" + decode},
		{standardJSON, decode + engine},
		{"sigs.k8s.io/json", "sigs.k8s.io/json.UnmarshalStrict sigs.k8s.io/json/internal/json.stateBeginValue"},
		{"github.com/json-iterator/go", decode + "app/api.(*T).UnmarshalJSON" + jsoniter + "example.com/reflect2.TypeOf"},
		{"github.com/mailru/easyjson", decode + "app/api.(*T).UnmarshalJSON app/api.easyjson6a975c40DecodeAppApi strconv.Atoi"},
		{"google.golang.org/protobuf/encoding/protojson",
			"google.golang.org/protobuf/encoding/protojson.Unmarshal google.golang.org/protobuf/internal/encoding/json.(*Decoder).Read"},
		{"example.com/sdk/v3/internal/next", "example.com/sdk/v3/internal/next/text.(*Decoder).ReadToken"},
		{schema.Module, schema.Module + "/json.Unmarshal" + engine + decode},
		{schema.Module, decode + "app/api.(*T).UnmarshalJSON " + schema.Module + "/json.Unmarshal" + engine},
		{"callbacks", decode + "app/api.(*T).UnmarshalJSON strconv.Atoi"},
		{"callbacks", decode + "example.com/sdk/v3/types.T.IsZero"},
		{"callbacks", decode + "net/netip.(*Addr).UnmarshalText"},
		{"callbacks", decode + "os.(*File).Read syscall.Read"},
		{"callbacks", decode + engine + "main.T.IsZero"},
		{"callbacks", jsoniter + "app/search.each.func1"},
		{"callbacks", jsoniter + "github.com/gin-gonic/gin/codec/json.extension"},
		{"callbacks", jsoniter + "example.com/sdk/v3/types.T.MarshalJSON"},
		{"collector", "runtime.gcBgMarkWorker runtime.systemstack runtime.gcDrain"},
		{"collector", decode + "runtime.mallocgc runtime.gcAssistAlloc runtime.scanobject"},
	} {
		r, err := attributeAfresh(p, stack(10, c.symbols))
		check(t, err)
		times := map[string]time.Duration{"rest": r.shares.rest, "callbacks": r.shares.callbacks, "collector": r.shares.collector}
		for _, l := range r.libraries {
			times[l.path] = l.time
		}
		for name, got := range times {
			if (got != 0) != (name == c.want) {
				t.Errorf("%s has %v of a sample that belongs to %s:\n%s", name, got, c.want, c.symbols)
			}
		}
		if len(r.shares.foreign) > 0 {
			t.Errorf("%v are taken for code of another program", r.shares.foreign)
		}
	}
}

func TestConclusions(t *testing.T) {
	t.Parallel()
	p := loadServer(t)
	const other = "example.com/other.Run"
	for want, samples := range map[string][]sample{
		"reaches 75.0% of the profile's 40ms, so it can gain at most 4.00x.": {stack(30, decode), stack(10, "sigs.k8s.io/json.Unmarshal")},
		"at most 2.00x,\nor 4.00x if":                                        {stack(20, decode), stack(10, "runtime.bgsweep"), stack(10, "main.serve")},
		"so it gains nothing here":                                           {stack(10, jsoniter), stack(10, "runtime.bgsweep")},
		"nothing else in it limits the gain":                                 {stack(10, decode), stack(10, "runtime.bgsweep")},
		"is of a whole build":                                                {stack(10, decode+engine), stack(10, "main.serve")},
		"error: the profile is of another program":                           {stack(30, other+decode), stack(10, decode)},
		"version:\n25.0% of its time is in code that these packages do not have, such as example.com/other.": {stack(10, other), stack(30, decode)},
		"version:\n100.0% of its time is in code that these packages do not have, such as main.gone.":        {stack(10, "main.main main.(*gone).Run")},
	} {
		if got := outcome(attributeAfresh(p, samples...)); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
