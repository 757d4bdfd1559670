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

// An Option is one rule of a [Codec]. The order of options does not matter.
type Option struct{ apply func(*config) error }

// For has two functions write and read every T, in place of its methods. One of them may be nil, to leave that
// direction as it is. For a *T, null stands for nil and neither function is called.
//
// The functions also handle map keys of type T, which they must write as strings or numbers, and a struct whose only
// field is an embedded T from which it inherits its marshalers. For any other struct that embeds a T without giving it
// a name in a tag, encoding and decoding fail.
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

// TimeFormat sets the format of each [time.Time] whose field has no format tag: unix, unixmilli, unixmicro, unixnano,
// a layout, or the name of a layout in package time, such as DateOnly. Writing a time that the layout cannot hold,
// such as the year 2080 in two digits, is an error.
func TimeFormat(format string) Option {
	return formatOption("TimeFormat", formats.Time, format, func(o *schema.CodecRules) *string { return &o.Times })
}

// TimeZone sets the zone for layouts that have no numeric offset. The default is UTC. A time is converted to the zone
// for writing, and is read in it. A date without a clock is written unconverted, and is read as the start of that day
// in the zone. The only zone names that can be read are this zone's, UTC and GMT.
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

// DurationFormat sets the format of each [time.Duration] whose field has no format tag: string, sec, milli, micro or
// nano.
func DurationFormat(format string) Option {
	return formatOption("DurationFormat", formats.Duration, format, func(o *schema.CodecRules) *string { return &o.Durations })
}

// BytesFormat sets the format of each slice of bytes whose field has no format tag: hex, base64, base64url or
// base64rawurl.
func BytesFormat(format string) Option {
	return formatOption("BytesFormat", formats.Bytes, format, func(o *schema.CodecRules) *string { return &o.Bytes })
}

func formatOption(name string, subject formats.Subject, format string, place func(*schema.CodecRules) *string) Option {
	return Option{func(c *config) error { return setText(place(&c.rules), format, name, formats.Check(subject, format)) }}
}

// TagKey reads struct tags with another key, such as db, in place of json. Given several keys, a field uses the first
// that it has. A field tagged json:"-" stays hidden, unless the other tag gives it a name.
func TagKey(keys ...string) Option {
	list := strings.Join(keys, ",")
	return Option{func(c *config) error {
		return setText(&c.rules.Options.TagKey, list, "TagKey", schema.CheckTagKey(list))
	}}
}

// SnakeCase gives a field UserID the key user_id, unless its tag names a key. It follows easyjson, and so gives UserIDs the key
// user_i_ds; for another rule, see [KeyStyle]. If two fields of a struct end up with the same key, encoding and decoding that struct fail.
func SnakeCase() Option { return change(func(c *config) { c.rules.Options.SnakeCase = true }) }

// LowerCamelCase is like [SnakeCase], and gives a field UserID the key userID.
func LowerCamelCase() Option {
	return change(func(c *config) { c.rules.Options.LowerCamelCase = true })
}

// KeyStyle gives each field whose tag names no key the one that style returns for its Go name. The [Codec] calls style once for
// each name, and never on two goroutines at once. If a key is empty, or two fields of a struct end up with the same one,
// encoding and decoding that struct fail.
func KeyStyle(style func(field string) string) Option {
	return Option{func(c *config) error {
		if style == nil || c.rules.Options.KeyStyle != nil {
			return errors.New("option KeyStyle is given nil, or is given twice")
		}
		c.rules.Options.KeyStyle = schema.NewKeyStyle(style)
		c.result.MeetType = func(t schema.Type) { c.rules.Options.AskKeyStyle(t, map[schema.Type]bool{}) }
		return nil
	}}
}

// OmitEmpty treats every field as tagged omitempty, unless it is tagged !omitempty.
func OmitEmpty() Option { return change(func(c *config) { c.rules.Options.OmitEmpty = true }) }

// OmitZero treats every field as tagged omitzero, unless it is tagged !omitzero.
func OmitZero() Option { return change(func(c *config) { c.rules.Options.OmitZero = true }) }

// AllErrors has decoding go on after each missing key, unknown field, value that does not fit, and error of a method or a
// reading function. The call then returns up to [MaxErrors] of them as [Errors]. Bad syntax, or what a
// Reject flag refuses, is reported alone.
func AllErrors() Option { return change(func(c *config) { c.joinErrors = joinErrors }) }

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
