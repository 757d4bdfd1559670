package decode

// Flags adjust one call. The public json.ParseFlags have the same values.
type Flags uint32

// The flags.
const (
	DisallowUnknownFields Flags = 1 << iota
	UseNumber
	DontCopyString
	DontCopyNumber
	DontCopyRawMessage
	CaseSensitive
	UseBigInt
	UseInt64
	UseUint64
	DurationStrings
	RejectDuplicateKeys
	RejectInvalidUTF8
	// AllowInvalidUTF8 is read only by the callers that refuse such text by default.
	AllowInvalidUTF8
	// AllowComments and AllowTrailingCommas are read only by the callers that take flags from the user. See lenient.go.
	AllowComments
	AllowTrailingCommas
	AllowQuotedNumbers

	// Public is every flag that package json exports.
	Public = AllowQuotedNumbers<<1 - 1
	// NumberFlags is every flag that changes what a number in an interface is.
	NumberFlags = UseNumber | UseBigInt | UseInt64 | UseUint64
	// ZeroCopy is every flag that lets values point into the input.
	ZeroCopy = DontCopyString | DontCopyNumber | DontCopyRawMessage
)

// Mode is what the module's own callers say about a call. Users cannot set it.
type Mode uint16

// The modes.
const (
	// Checked says that the input is known to be valid JSON.
	Checked Mode = 1 << iota
	// Transient says that the input's memory will be reused, so no decoded value may point into it.
	Transient
	// Pooled says that other calls will reuse the input's memory, so users' methods get copies too.
	// It goes with Transient.
	Pooled
	// CheckBeforeMethods has all of the input checked before a user's method is first called.
	CheckBeforeMethods
	// ForLexer says that the caller is an easyjson lexer, which lets methods point into its input.
	ForLexer
	// StandardErrors says that an unknown field must get the very error of encoding/json.
	StandardErrors

	// prefixOnly marks a call of [Engine.TryPrefix], whose input cannot be checked as a whole.
	prefixOnly
	// firstValue marks a call of [Engine.Parse], whose input may go on after the value.
	firstValue
	// guardsFields marks a call whose destination is a struct with guards. See undo.go.
	guardsFields
	// v2Rules marks a call of package json/v2.
	v2Rules
	// originalRules marks a call that follows the original encoding/json on every toolchain.
	originalRules
)
