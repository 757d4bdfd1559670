package dialect

import "github.com/briskjson/briskjson/internal/kernel/jsonversion"

// Decoding says whose rules a call of the decoder follows. Before Go 1.27 the compiler knows the result of each method.
type Decoding struct {
	// Original asks for the rules of the original encoding/json, which its forks have on every toolchain.
	Original bool
}

// Toolchain has the rules of this build's encoding/json.
func Toolchain() Decoding { return Decoding{} }

func (d Decoding) isOnV2() bool { return jsonversion.V2 && !d.Original }

// TargetBeforeSyntax says that a bad destination is reported ahead of bad syntax.
const TargetBeforeSyntax = jsonversion.V2

// MethodErrorsStop reports whether an error from a user's method, or from a time, ends decoding
// and displaces earlier errors. Otherwise decoding goes on and the first error wins.
func (d Decoding) MethodErrorsStop() bool { return !d.isOnV2() }

// StopsAt reports whether the given error of a user's method ends decoding.
func (d Decoding) StopsAt(err error) bool { return d.MethodErrorsStop() || isSyntactic(err) }

// MethodError is the function of that name, under these rules.
func (d Decoding) MethodError(err error, method string) error {
	if d.isOnV2() {
		return MethodError(err, method)
	}
	return err
}

// NumberStops reports whether [NotNumber] ends decoding, for a value that starts with c.
func (d Decoding) NumberStops(c byte) bool { return !d.isOnV2() && c == '"' }

// CutsSlicesOnStop reports whether a slice gets its new length even if decoding ends inside it.
func (d Decoding) CutsSlicesOnStop() bool { return d.isOnV2() }

// NullClearsText reports whether null empties a slice or map that has UnmarshalText.
func (d Decoding) NullClearsText() bool { return !d.isOnV2() }

// ClipsRaw reports whether the bytes given to UnmarshalJSON have no spare capacity.
func (d Decoding) ClipsRaw() bool { return d.isOnV2() }

// KeysFirst reports whether a map key is decoded before its value, which is skipped if that fails.
func (d Decoding) KeysFirst() bool { return d.isOnV2() }

// ReusesKeys reports whether all the keys of a map are decoded with the same receiver.
func (d Decoding) ReusesKeys() bool { return d.isOnV2() }

// KeysUseUnmarshalJSON reports whether a key with UnmarshalText is given to its UnmarshalJSON, if any.
func (d Decoding) KeysUseUnmarshalJSON() bool { return !d.isOnV2() }

// QuotedIsLenient reports whether a quoted number is whatever strconv takes, and a quoted null does nothing.
func (d Decoding) QuotedIsLenient() bool { return d.isOnV2() }

// ReusesBytes reports whether base64 is decoded into the destination's old array.
func (d Decoding) ReusesBytes() bool { return d.isOnV2() }

// UnescapesTimes reports whether a time is unescaped before it is parsed.
func (d Decoding) UnescapesTimes() bool { return d.isOnV2() }

// ClearsInterfaces reports whether an interface that holds no pointer is reset even if decoding
// into it then fails, and a number out of range leaves 0.0 in it.
func (d Decoding) ClearsInterfaces() bool { return d.isOnV2() }
