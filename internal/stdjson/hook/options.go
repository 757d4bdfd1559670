//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"strings"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// optionCache builds the options for each value of Settings once.
type optionCache struct {
	build func(Settings) jsonv2.Options
	known [1 << 8]atomic.Pointer[jsonv2.Options]
}

var (
	readingOptions = optionCache{build: optionsForReading}
	writingOptions = optionCache{build: optionsForWriting}
)

func (c *optionCache) get(s Settings) jsonv2.Options {
	options := c.known[s].Load()
	if options == nil {
		options = new(c.build(s))
		c.known[s].Store(options)
	}
	return *options
}

// Nothing public makes the options for the string tag, for UseNumber, or for leaving out
// the newline after a value. So they are copied from a real call of encoding/json.

func optionsForReading(s Settings) jsonv2.Options {
	d := dialect.NewDecoder(strings.NewReader(`{"Plain":0,"Quoted":0}`))
	if s&UseNumber != 0 {
		d.UseNumber()
	}
	var p probes
	_ = d.Decode(&p) // probes take anything
	return jsonv2.JoinOptions(p.optionsFor(s),
		jsonv2.RejectUnknownMembers(s&RejectUnknown != 0),
		jsonv2.MatchCaseInsensitiveNames(s&CaseSensitive == 0))
}

func optionsForWriting(s Settings) jsonv2.Options {
	var p probes
	_, _ = dialect.Marshal(&p) // probes never fail
	return jsonv2.JoinOptions(p.optionsFor(s),
		jsontext.EscapeForHTML(s&KeepHTML == 0),
		jsonv2.Deterministic(s&UnsortedKeys == 0),
		jsonv2.FormatNilSliceAsNull(s&NilSliceAsEmpty == 0),
		jsonv2.FormatNilMapAsNull(s&NilMapAsEmpty == 0))
}

// OutsideCall returns only the options that a call of encoding/json/v2 sets by itself, as they are
// once its methods have returned.
func OutsideCall() jsonv2.Options {
	var p probe
	_, _ = jsonv2.Marshal(&p) // probes never fail
	return p.options
}

// StringTag returns [OutsideCall] with the option that the string tag of a field sets.
func StringTag() jsonv2.Options {
	var p probes
	_, _ = jsonv2.Marshal(&p)
	return p.Quoted.options
}

// probes is a struct whose fields record the options of a call, without and with the string tag.
type probes struct {
	Plain  probe
	Quoted probe `json:",string"`
}

func (p *probes) optionsFor(s Settings) jsonv2.Options {
	if s&Quoted != 0 {
		return p.Quoted.options
	}
	return p.Plain.options
}

// A probe copies the options that its methods are called with. During a call they include a flag that
// forbids resetting the coder. The end of a nested call clears that flag, so a probe makes one first.
type probe struct{ options jsonv2.Options }

func (p *probe) MarshalJSONTo(e *jsontext.Encoder) error {
	err := jsonv2.MarshalEncode(e, nested{})
	p.options = jsonv2.JoinOptions(e.Options())
	return err
}

func (p *probe) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	err := jsonv2.UnmarshalDecode(d, new(nested))
	p.options = jsonv2.JoinOptions(d.Options())
	return err
}

type nested struct{}

func (nested) MarshalJSONTo(e *jsontext.Encoder) error      { return e.WriteToken(jsontext.Null) }
func (*nested) UnmarshalJSONFrom(d *jsontext.Decoder) error { return d.SkipValue() }
