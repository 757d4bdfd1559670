package records

import (
	"github.com/briskjson/briskjson/internal/engine/decode"
)

// Preset gives a stream the rules of a Codec. Embedded there, it adds no exported name.
type Preset struct {
	base   *decode.Base
	flags  decode.Flags
	output Output
}

// NewPreset returns the preset that reads with a base and its flags, and writes as given.
func NewPreset(base *decode.Base, flags decode.Flags, output Output) Preset {
	return Preset{base, flags, output}
}

func (p *Preset) preset() *Preset { return p }

type presetHolder interface{ preset() *Preset }

// Adopt reports whether an option embeds a [Preset], and if so applies that.
func (c *Config) Adopt(option any) bool {
	holder, ok := option.(presetHolder)
	if ok && holder.preset().base != nil { // a zero Codec has no rules
		c.Base, c.Flags = holder.preset().base, c.Flags|holder.preset().flags
	}
	return ok
}

// Adopt is like [Config.Adopt].
func (o *Output) Adopt(option any) bool {
	holder, ok := option.(presetHolder)
	if ok && holder.preset().base != nil {
		o.Base, o.Flags = holder.preset().output.Base, o.Flags|holder.preset().output.Flags
	}
	return ok
}
