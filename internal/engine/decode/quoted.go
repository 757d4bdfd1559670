package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// The two implementations of encoding/json agree on what Marshal writes for a field with the string
// option. On all other input they differ, so each has a function of its own.

// newQuotedFunc returns the function for a field with the string option.
func newQuotedFunc(tk typeKey) Func {
	var quoted Func
	if dialect.Toolchain().QuotedIsLenient() {
		quoted = newLenientFunc(tk)
	} else {
		quoted = newStrictQuotedFunc(tk)
	}
	bare := FuncFor(tk)
	return withQuotedFastPath(tk, func(d *Decoder, i int, v mem.Ref) int {
		if d.isAllowedBare(i) {
			return bare(d, i, v)
		}
		return quoted(d, i, v)
	})
}

func withQuotedFastPath(tk typeKey, general Func) Func {
	if methodsAt(tk) != 0 {
		return general
	}
	return withQuotedIntegers(tk.Mem(), general)
}

// withQuotedIntegers puts a fast path before general, if t is one of the usual integer types.
func withQuotedIntegers(t *mem.Type, general Func) Func {
	switch t.Kind() {
	case reflect.Int:
		return quotedInteger[int](general)
	case reflect.Int32:
		return quotedInteger[int32](general)
	case reflect.Int64:
		return quotedInteger[int64](general)
	case reflect.Uint32:
		return quotedInteger[uint32](general)
	case reflect.Uint64:
		return quotedInteger[uint64](general)
	}
	return general
}

// quotedInteger reads what the option is mostly for, and leaves the rest to general.
// It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func quotedInteger[T integer](general Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.at(i) == '"' {
			n, end := num.ParseUint(d.text.Bytes, i+1)
			if end != 0 && d.at(end) == '"' && fits[T](n) {
				*mem.As[T](v) = T(n)
				return end + 1
			}
			if n, end := num.ParseInt(d.text.Bytes, i+1); end != 0 && d.at(end) == '"' && T(n) < 0 && int64(T(n)) == n {
				*mem.As[T](v) = T(n)
				return end + 1
			}
		}
		return general(d, i, v)
	}
}

// newStrictQuotedFunc follows the original encoding/json.
func newStrictQuotedFunc(tk typeKey) Func {
	base := schema.Indirect(tk.Type())
	if !schema.IsScalar(base.Kind()) {
		return FuncFor(tk)
	}
	q := &strictQuoted{field: tk.Type(), base: mem.TypeOf(base), methods: methodsAt(tk.WithRootOptions(base, 0)), plain: FuncFor(tk)}
	return q.decode
}

// newLenientFunc follows the newer encoding/json. There the option acts on a scalar without methods,
// and through one pointer, which a quoted null clears.
func newLenientFunc(tk typeKey) Func {
	t := tk.Type()
	if t.Kind() != reflect.Pointer {
		return newLenientValueFunc(tk)
	}
	if kind := t.Elem().Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		return FuncFor(tk)
	}
	value := new(lazyFunc)
	value.Store(newLenientValueFunc(tk.Elem(0)))
	target := mem.TypeOf(t.Elem())
	return nilIfQuotedNull(newAllocatingFunc(target, target.Allocator(), value))
}

func newLenientValueFunc(tk typeKey) Func {
	t := tk.Type()
	typ, methods := mem.TypeOf(t), methodsAt(tk)
	switch {
	case t == schema.NumberType:
		return mem.Func[*Decoder](lenientNumber)
	case methods == schema.UnmarshalJSONFrom && schema.IsScalar(t.Kind()):
		return newHookFunc(typ, hook.Quoted, newLenientScalarFunc(typ))
	case methods.Has(schema.UnmarshalJSONFrom) && !methods.Has(schema.UnmarshalWire):
		return newHookFunc(typ, hook.Quoted, FuncFor(tk.WithUse(schema.NoHook)))
	case methods == 0 && schema.IsScalar(t.Kind()):
		return newLenientScalarFunc(typ)
	}
	return FuncFor(tk)
}

func lenientNumber(d *Decoder, i int, p *json.Number) int {
	if i = d.text.SkipSpace(i); startsNumber(d.at(i)) {
		return d.reject(i, dialect.NotNumber, p)
	}
	return d.Number(i, p)
}

func newLenientScalarFunc(t *mem.Type) Func {
	problem := dialect.BadQuotedNumber
	if t.Kind() == reflect.Bool || t.Kind() == reflect.String {
		problem = dialect.BadQuoted
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.text.SkipSpace(i)
		text, end, ok := d.unquote(i)
		switch {
		case !ok:
			return d.mismatch(end, t.NilPointer())
		case string(text) == "null", storeText(text, v.Value(t)), d.storeDuration(i, v, t):
			return end
		}
		return d.recordError(dialect.DecodeError{Problem: problem, Start: i, End: end, Type: t.Type})
	}
}

// storeDuration sets the t at v from a quoted duration at i, if the flags allow that.
func (d *Decoder) storeDuration(i int, v mem.Ref, t *mem.Type) bool {
	duration, end := d.quotedDuration(i, t.Type)
	if end != 0 {
		v.Value(t).SetInt(duration)
	}
	return end != 0
}

// strictQuoted follows the original encoding/json, which reads what the string holds as JSON, and
// goes by its first character. The field's type is base or a pointer to it.
type strictQuoted struct {
	field   reflect.Type
	base    *mem.Type
	methods schema.Methods
	plain   Func
}

func (q *strictQuoted) decode(d *Decoder, i int, v mem.Ref) int {
	if q.methods != 0 && !d.mayCallMethod() {
		return d.text.Len
	}
	i = d.text.SkipSpace(i)
	if q.methods.Has(schema.UnmarshalWire) && (d.at(i) != '"' || !q.methods.Has(schema.UnmarshalJSON)) {
		return q.plain(d, i, v) // MarshalWire writes no extra quotes
	}
	text, end, ok := d.unquote(i)
	if !ok {
		return q.unquoted(d, end, v)
	}
	bad := dialect.DecodeError{Problem: dialect.BadQuoted, Start: i, End: end, Type: q.field}
	isPointer := q.field.Kind() == reflect.Pointer
	switch {
	case len(text) == 0:
		return d.recordError(bad)
	case text[0] == 'n' && (isPointer || !q.methods.Has(schema.UnmarshalJSON)):
		if string(text) != "null" {
			return d.recordError(bad)
		}
		return q.null(end, v)
	case isPointer && v.Deref().IsNil():
		v.SetPointer(d.newValue(q.base))
	}
	if isPointer {
		v = v.Deref()
	}
	if q.methods.Has(schema.UnmarshalJSON) {
		return d.afterMethod(i, end, v.Addr(q.base).(json.Unmarshaler).UnmarshalJSON(d.allocBytes(end, text)), "UnmarshalJSON")
	}
	if !q.methods.Has(schema.UnmarshalText) {
		bad.Type = q.base.Type
	}
	if text[0] == '"' {
		return q.innerString(d, text, v, bad)
	}
	return q.innerLiteral(d, text, v, bad)
}

func (q *strictQuoted) null(end int, v mem.Ref) int {
	if q.field.Kind() == reflect.Pointer {
		v.SetPointer(mem.Ref{})
	}
	return end
}

// unquoted handles a value that is no string.
func (q *strictQuoted) unquoted(d *Decoder, i int, v mem.Ref) int {
	if d.isNull(i) {
		return q.plain(d, i, v)
	}
	// The value is first read as if for an interface, where a number out of range leaves nil.
	if _, text := d.numberText(i); text != "" && d.flags&UseNumber == 0 {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			end := d.reject(i, dialect.HugeNumber, (*float64)(nil))
			if q.methods.Has(schema.UnmarshalJSON) && q.field.Kind() != reflect.Pointer {
				return d.afterMethod(i, end, v.Addr(q.base).(json.Unmarshaler).UnmarshalJSON([]byte("null")), "UnmarshalJSON")
			}
			return q.null(end, v)
		}
	}
	return d.recordError(dialect.DecodeError{Problem: dialect.Unquoted, Start: i, End: d.skip(i), Type: q.field})
}

// apostrophes removes the one escape that that package takes in an inner string and JSON lacks.
var apostrophes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`)

// innerString stores text, which starts with a quote, in the base at v.
func (q *strictQuoted) innerString(d *Decoder, text []byte, v mem.Ref, bad dialect.DecodeError) int {
	s, ok := scan.UnquoteString(text)
	if !ok {
		s, ok = scan.UnquoteString([]byte(apostrophes.Replace(string(text))))
	}
	switch {
	case !ok:
		return d.stop(bad)
	case q.methods.Has(schema.UnmarshalText):
		return d.afterMethod(bad.Start, bad.End, v.Addr(q.base).(encoding.TextUnmarshaler).UnmarshalText([]byte(s)), "UnmarshalText")
	case q.base.Type == schema.NumberType && !scan.IsNumber(mem.ReadOnly(s)):
		bad.Problem = dialect.QuotedNotNumber
		return d.stop(bad)
	case q.base.Kind() == reflect.String:
		v.Value(q.base).SetString(s)
	case !d.storeDuration(bad.Start, v, q.base):
		bad.Problem = dialect.WrongKind
		return d.recordError(bad)
	}
	return bad.End
}

// innerLiteral stores text, which should be a boolean or a number, in the base at v.
func (q *strictQuoted) innerLiteral(d *Decoder, text []byte, v mem.Ref, bad dialect.DecodeError) int {
	switch value, kind := v.Value(q.base), q.base.Kind(); {
	case q.methods.Has(schema.UnmarshalText):
		return d.recordError(bad)
	case text[0] == 't' || text[0] == 'f':
		if kind != reflect.Bool || !storeText(text, value) {
			return d.recordError(bad)
		}
	case startsNumber(text[0]) && q.base.Type == schema.NumberType:
		value.SetString(d.allocString(bad.End, text))
	case !startsNumber(text[0]) || kind == reflect.Bool || kind == reflect.String:
		return d.stop(bad)
	case !storeText(text, value):
		bad.Problem = dialect.BadQuotedNumber
		return d.recordError(bad)
	}
	return bad.End
}
