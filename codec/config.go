package codec

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/engine/records"
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/schema"
)

// config is what the options have said.
type config struct {
	overlay    schema.Overlay
	owner      generated.Owner
	fallbacks  map[reflect.Type]reflect.Value
	parseFlags decode.Flags
	writeFlags encode.Flags
}

// New returns a Codec with the options, or an error that says what is wrong with them.
// A mistake in a struct's tags is an error of each call that meets the struct.
func New(options ...Option) (*Codec, error) {
	c := &config{writeFlags: encode.Standard, fallbacks: map[reflect.Type]reflect.Value{}}
	c.owner.Functions, c.owner.Unions = map[reflect.Type][2]any{}, map[reflect.Type]*generated.Union{}
	c.owner.Fallbacks = map[reflect.Type][]*generated.Union{}
	scope, err := c.build(options)
	if err != nil {
		return nil, fmt.Errorf("codec: %w", err)
	}
	codec := &Codec{parseFlags: c.parseFlags, writeFlags: c.writeFlags}
	codec.decoding.Scope = scope
	codec.encoding.ServeCodec(scope)
	codec.preset = records.NewPreset(&codec.decoding, c.parseFlags, records.Output{Base: &codec.encoding, Flags: c.writeFlags})
	return codec, nil
}

func (c *config) build(options []Option) (*generated.Scope, error) {
	for _, option := range options {
		if option.apply == nil {
			return nil, errors.New("an Option is the zero value")
		}
		if err := option.apply(c); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(c.addFallbacks(), c.conflict()); err != nil {
		return nil, err
	}
	if len(c.owner.Functions)+len(c.owner.Unions) > 0 {
		c.overlay.Form = c.formOf
	}
	c.overlay.ExactKeys = c.parseFlags&decode.CaseSensitive != 0
	scope := &generated.Scope{Profile: c.overlay.Profile(), Owner: &c.owner, Planners: [2]any{
		schema.Decoding: decode.Planner(decode.PlanOwned), schema.Encoding: encode.Planner(encode.PlanOwned),
	}}
	return scope, c.settleVariants(scope)
}

func (c *config) formOf(dir schema.Direction, view schema.Type) schema.Form {
	switch t := reflected.At(view, 0).Type(); {
	case c.owner.Functions[t][dir] != nil:
		return schema.Function
	case c.owner.Unions[t] != nil:
		return schema.Union
	}
	return schema.NoForm
}

// conflict returns an error for options that are right by themselves, but not together.
func (c *config) conflict() error {
	switch o := &c.overlay; {
	case c.parseFlags&^decode.Public != 0, c.writeFlags&^encode.Public != 0:
		return errors.New("the flags have a bit that package json does not define")
	case o.Options.SnakeCase && o.Options.LowerCamelCase:
		return errors.New("SnakeCase and LowerCamelCase exclude each other")
	case o.Durations != "" && (c.parseFlags&decode.DurationStrings != 0 || c.writeFlags&encode.DurationStrings != 0):
		return errors.New("DurationFormat excludes the flags ParseDurations and FormatDurations")
	}
	for t, format := range map[reflect.Type]string{
		reflect.TypeFor[time.Time](): c.overlay.Times, reflect.TypeFor[time.Duration](): c.overlay.Durations, reflect.TypeFor[[]byte](): c.overlay.Bytes,
	} {
		if functions := c.owner.Functions[t]; format != "" && functions[schema.Decoding] != nil && functions[schema.Encoding] != nil {
			return fmt.Errorf("%v has both the format %q and functions by For", t, format)
		}
	}
	for t := range c.owner.Unions {
		if _, ok := c.owner.Functions[t]; ok {
			return fmt.Errorf("%v has both a Union and functions by For", t)
		}
	}
	return nil
}
