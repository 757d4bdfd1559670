package codec

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/schema"
)

// config collects what the options say.
type config struct {
	rules      schema.CodecRules
	functions  map[reflect.Type]userFunctions
	unions     map[reflect.Type]unionOption
	fallbacks  map[reflect.Type]reflect.Value
	parseFlags decode.Flags
	writeFlags encode.Flags
	// joinErrors is set by AllErrors.
	joinErrors func([]error) error
	// result is the Config that the decoder and the encoder run under.
	result *typeinfo.Config
}

// userFunctions read and write one type. Either may be nil.
type userFunctions struct {
	read  decode.Function
	write encode.Function
}

// New returns a Codec with the options, or an error that says what is wrong with them.
// A mistake in a struct's tags is an error of each call that meets the struct.
func New(options ...Option) (*Codec, error) {
	c := &config{
		functions: map[reflect.Type]userFunctions{}, unions: map[reflect.Type]unionOption{}, fallbacks: map[reflect.Type]reflect.Value{},
		writeFlags: encode.Standard,
		result:     &typeinfo.Config{Unions: map[reflect.Type]*typeinfo.Union{}, Fallbacks: map[reflect.Type][]*typeinfo.Union{}},
	}
	if err := c.build(options); err != nil {
		return nil, fmt.Errorf("codec: %w", err)
	}
	return &Codec{configOption: typeinfo.NewOption(c.result), decoding: decode.EngineOf(c.result), encoding: encode.EngineOf(c.result)}, nil
}

func (c *config) build(options []Option) error {
	for _, option := range options {
		if option.apply == nil {
			return errors.New("an Option is the zero value")
		}
		if err := option.apply(c); err != nil {
			return err
		}
	}
	if err := errors.Join(c.addFallbackFunctions(), c.conflict()); err != nil {
		return err
	}
	if len(c.functions)+len(c.result.Unions) > 0 {
		c.rules.Form = c.formOf
	}
	c.rules.ExactKeys = c.parseFlags&decode.CaseSensitive != 0
	c.result.Profile = c.rules.Profile()
	readers, writers := map[reflect.Type]decode.Function{}, map[reflect.Type]encode.Function{}
	for t, functions := range c.functions {
		readers[t], writers[t] = functions.read, functions.write
	}
	decode.NewCodecEngine(c.result, readers, c.parseFlags, c.joinErrors)
	encode.NewCodecEngine(c.result, writers, c.writeFlags)
	return c.finishUnions()
}

func (c *config) formOf(dir schema.Direction, view schema.Type) schema.Form {
	switch t := typeinfo.KeyOf(view, 0).Type(); {
	case c.result.Engine(dir).HasFunction(t):
		return schema.Function
	case c.result.Unions[t] != nil:
		return schema.Union
	}
	return schema.NoForm
}

// conflict returns an error for options that are right by themselves, but not together.
func (c *config) conflict() error {
	switch o := &c.rules; {
	case c.parseFlags&^decode.Public != 0, c.writeFlags&^encode.Public != 0:
		return errors.New("the flags have a bit that package json does not define")
	case o.Options.SnakeCase && o.Options.LowerCamelCase, o.Options.KeyStyle != nil && (o.Options.SnakeCase || o.Options.LowerCamelCase):
		return errors.New("SnakeCase, LowerCamelCase and KeyStyle exclude each other")
	case o.Durations != "" && (c.parseFlags&decode.DurationStrings != 0 || c.writeFlags&encode.DurationStrings != 0):
		return errors.New("DurationFormat excludes the flags ParseDurations and FormatDurations")
	}
	for t, format := range map[reflect.Type]string{
		reflect.TypeFor[time.Time](): c.rules.Times, reflect.TypeFor[time.Duration](): c.rules.Durations, reflect.TypeFor[[]byte](): c.rules.Bytes,
	} {
		if functions := c.functions[t]; format != "" && functions.read != nil && functions.write != nil {
			return fmt.Errorf("%v has both the format %q and functions by For", t, format)
		}
	}
	for t := range c.result.Unions {
		if _, ok := c.functions[t]; ok {
			return fmt.Errorf("%v has both a Union and functions by For", t)
		}
	}
	return nil
}
