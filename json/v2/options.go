//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import jsonv2 "encoding/json/v2"

// Options configure a call. They are those of [encoding/json/v2], so the options of
// [encoding/json/jsontext] and [encoding/json] can be given too.
type Options = jsonv2.Options

// JoinOptions combines options into one. The later of two settings wins.
func JoinOptions(srcs ...Options) Options { return jsonv2.JoinOptions(srcs...) }

// GetOption returns what opts says of the option that setter makes, and whether it says anything.
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return jsonv2.GetOption(opts, setter)
}

// DefaultOptionsV2 turns off all that [encoding/json.DefaultOptionsV1] turns on.
func DefaultOptionsV2() Options { return jsonv2.DefaultOptionsV2() }

// StringifyNumbers writes numbers inside strings, and reads them only from there.
func StringifyNumbers(v bool) Options { return jsonv2.StringifyNumbers(v) }

// Deterministic sorts the keys of maps, which otherwise come in any order.
func Deterministic(v bool) Options { return jsonv2.Deterministic(v) }

// FormatNilSliceAsNull writes a nil slice as null, not as an empty array or string.
func FormatNilSliceAsNull(v bool) Options { return jsonv2.FormatNilSliceAsNull(v) }

// FormatNilMapAsNull writes a nil map as null, not as an empty object.
func FormatNilMapAsNull(v bool) Options { return jsonv2.FormatNilMapAsNull(v) }

// OmitZeroStructFields treats every field as if it were tagged omitzero.
func OmitZeroStructFields(v bool) Options { return jsonv2.OmitZeroStructFields(v) }

// MatchCaseInsensitiveNames lets a name match a field in another case, and with other dashes and underscores.
func MatchCaseInsensitiveNames(v bool) Options { return jsonv2.MatchCaseInsensitiveNames(v) }

// RejectUnknownMembers makes a name that matches no field an error, caused by [ErrUnknownName].
func RejectUnknownMembers(v bool) Options { return jsonv2.RejectUnknownMembers(v) }

// WithMarshalers has functions encode some types. The standard package then runs the whole call.
func WithMarshalers(v *Marshalers) Options { return jsonv2.WithMarshalers(v) }

// WithUnmarshalers has functions decode some types. The standard package then runs the whole call.
func WithUnmarshalers(v *Unmarshalers) Options { return jsonv2.WithUnmarshalers(v) }
