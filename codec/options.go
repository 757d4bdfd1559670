package codec

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/formats"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// An Option is one rule of a [Codec]. Their order does not matter.
type Option struct{ apply func(*config) error }

// Union makes the interface type I a tagged union: an object whose member key has a string that
// chooses the type. Only the types of the variants count. Decoding stores a new one, as a pointer if it
// is given as one. Encoding takes either, and writes the tag first. It also writes the tag of a
// variant that is given as a whole value or in an any.
//
// A variant may declare a field for the key, which must be empty or hold its tag when it is written.
// It must do so, as a string, if it has several tags.
func Union[I any](key string, variants map[string]I) Option {
	samples := map[string]reflect.Value{}
	for tag, variant := range variants {
		samples[tag] = reflect.ValueOf(&variant).Elem()
	}
	return Option{func(c *config) error { return c.addUnion(reflect.TypeFor[I](), key, samples) }}
}

// Fallback gives the [Union] of I a type for objects whose tag is unknown or missing. It gets the whole
// object, and is written with no tag added. A type defined as [json.RawMessage] keeps the text.
// Writing one that has the tag of a variant is an error.
func Fallback[I any](variant I) Option {
	return Option{func(c *config) error {
		return setOnce(c.fallbacks, reflect.TypeFor[I](), reflect.ValueOf(&variant).Elem(), "Fallback")
	}}
}

// For has two functions write and read every T, ahead of its methods. One of them may be nil, to leave
// that direction as it is. Behind a pointer, null is nil and reaches neither.
//
// They also serve the keys of maps, which must be written as strings or numbers, and a struct that only embeds
// a T and has its methods. Any other struct that embeds a T without a name for it is an error.
func For[T any](write func(*wire.Writer, T), read func(*wire.Reader, *T)) Option {
	var functions userFunctions
	if write != nil {
		functions.write = func(v mem.Ref, w *encode.Writer) { write((*wire.Writer)(w), *mem.As[T](v)) }
	}
	if read != nil {
		functions.read = func(v mem.Ref, r *decode.Reader) { read((*wire.Reader)(r), mem.As[T](v)) }
	}
	return Option{func(c *config) error {
		switch t := reflect.TypeFor[T](); {
		case write == nil && read == nil:
			return fmt.Errorf("option For[%v] has no function", t)
		case t.Kind() == reflect.Pointer:
			return fmt.Errorf("option For[%v]: give functions for %v, which then serve its pointers too", t, t.Elem())
		default:
			return setOnce(c.functions, t, functions, "For")
		}
	}}
}

// TimeFormat is that of a [time.Time] whose field has none: unix, unixmilli, unixmicro, unixnano,
// a layout, or the name of one in package time, such as DateOnly. A time that the
// layout cannot hold, such as the year 2080 in two digits, is an error when it is written.
func TimeFormat(format string) Option {
	return formatOption("TimeFormat", formats.Time, format, func(o *schema.CodecRules) *string { return &o.Times })
}

// TimeZone is the zone of the times whose layout has no numeric offset, in place of UTC. Such a time is converted to
// it for writing, and is read in it. A date alone is written as the time has it, and is read as the start of that day in the zone.
// The only zone names that can be read are this zone's, UTC and GMT.
func TimeZone(zone *time.Location) Option {
	return Option{func(c *config) error {
		switch {
		case zone == nil:
			return errors.New("option TimeZone is given nil")
		case c.rules.Zone != nil && c.rules.Zone != zone:
			return fmt.Errorf("option TimeZone is given as both %v and %v", c.rules.Zone, zone)
		}
		c.rules.Zone = zone
		return nil
	}}
}

// DurationFormat is that of a [time.Duration] whose field has none: string, sec, milli, micro or nano.
func DurationFormat(format string) Option {
	return formatOption("DurationFormat", formats.Duration, format, func(o *schema.CodecRules) *string { return &o.Durations })
}

// BytesFormat is that of a slice of bytes whose field has none: hex, base64, base64url or base64rawurl.
func BytesFormat(format string) Option {
	return formatOption("BytesFormat", formats.Bytes, format, func(o *schema.CodecRules) *string { return &o.Bytes })
}

func formatOption(name string, subject formats.Subject, format string, place func(*schema.CodecRules) *string) Option {
	return Option{func(c *config) error { return setText(place(&c.rules), format, name, formats.Check(subject, format)) }}
}

// TagKey reads the tags of another key in place of json. Of several keys, a field uses the first that it has.
// A field tagged json:"-" stays hidden, unless that tag gives it a name.
func TagKey(keys ...string) Option {
	list := strings.Join(keys, ",")
	return Option{func(c *config) error {
		return setText(&c.rules.Options.TagKey, list, "TagKey", schema.CheckTagKey(list))
	}}
}

// SnakeCase gives a field UserID the key user_id, unless its tag names one. Two fields that
// then have one key are an error of each call that meets their struct.
func SnakeCase() Option { return change(func(c *config) { c.rules.Options.SnakeCase = true }) }

// LowerCamelCase is like [SnakeCase], and gives a field UserID the key userID.
func LowerCamelCase() Option {
	return change(func(c *config) { c.rules.Options.LowerCamelCase = true })
}

// OmitEmpty treats every field as tagged omitempty, unless it is tagged !omitempty.
func OmitEmpty() Option { return change(func(c *config) { c.rules.Options.OmitEmpty = true }) }

// OmitZero treats every field as tagged omitzero, unless it is tagged !omitzero.
func OmitZero() Option { return change(func(c *config) { c.rules.Options.OmitZero = true }) }

// ParseFlags adds flags to the behaviour of [json.Unmarshal].
func ParseFlags(flags json.ParseFlags) Option {
	return change(func(c *config) { c.parseFlags |= decode.Flags(flags) })
}

// AppendFlags adds flags to the behaviour of [json.Marshal], which escapes HTML and sorts keys.
func AppendFlags(flags json.AppendFlags) Option {
	return change(func(c *config) { c.writeFlags |= encode.Flags(flags) })
}

func change(apply func(*config)) Option {
	return Option{func(c *config) error {
		apply(c)
		return nil
	}}
}

func setOnce[V any](all map[reflect.Type]V, t reflect.Type, value V, option string) error {
	if _, taken := all[t]; taken {
		return fmt.Errorf("option %s[%v] is given twice", option, t)
	}
	all[t] = value
	return nil
}

func setText(p *string, text, option string, invalid error) error {
	switch {
	case invalid != nil:
		return fmt.Errorf("%s: %w", option, invalid)
	case *p != "" && *p != text:
		return fmt.Errorf("%s is given as both %q and %q", option, *p, text)
	}
	*p = text
	return nil
}
