package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file serves the packages that keep the behaviour of easyjson and ffjson.

// TypeMismatch is a value of the wrong type or range, which was skipped.
type TypeMismatch struct {
	Start, End int
	Reason     string
}

// UnmarshalGenerated decodes data with the generated code that the target of p has, whatever its methods. Unlike [Unmarshal]
// it may leave the destination partly filled by bad syntax. If mismatches is set, it gathers those there.
func UnmarshalGenerated(data []byte, p any, mode Mode, mismatches *[]TypeMismatch) (err error) {
	if mem.Target(p).IsNil() {
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(p)}
	}
	root := rootFor(&generatedRoots, p, typeinfo.GeneratedKey)
	d := StandardEngine.acquire(data, 0, mode)
	d.forecast.start(root)
	d.errs.mismatches = mismatches
	switch end := root.decode(d, 0, mem.Target(p)); {
	case d.state == broken, d.state == running && end != len(data) && d.text.SkipSpace(end) != len(data):
		err = dialect.SyntaxError(data)
	case d.errs.pending != nil:
		err = d.errs.pending.toError(d, root)
	}
	d.errs.mismatches = nil
	d.release()
	return err
}

// collectMismatch keeps f among the mismatches, if it is one and they are wanted.
func (d *Decoder) collectMismatch(f dialect.DecodeError) bool {
	if d.errs.mismatches == nil || f.Type == nil {
		return false
	}
	*d.errs.mismatches = append(*d.errs.mismatches, TypeMismatch{f.Start, f.End, "expected " + f.Type.String()})
	return true
}

// TypeMismatches returns where d gathers mismatches, or nil.
func TypeMismatches(d *Decoder) *[]TypeMismatch { return d.errs.mismatches }

// RawForMethod validates the value at i and returns it for a method that was written for easyjson, or nil.
// [Resume] must follow. Such a method may keep the bytes, so they are a copy unless the caller has
// allowed that, or unless nested calls would then hold one each; transient reports that case.
func RawForMethod(d *Decoder, i int) (value []byte, start, end int, transient bool) {
	value, start, end = d.rawForMethod(i)
	transient = d.mode&Pooled == 0 && (d.mode&Transient != 0 || d.mode&ForLexer == 0 && d.flags&DontCopyRawMessage == 0)
	if value != nil && transient && !d.input.suspended {
		return d.allocBytes(end, value), start, end, false
	}
	return value, start, end, transient
}

// Resume takes back what [RawForMethod] lent.
func Resume(d *Decoder) { d.resume() }

// Stop ends decoding with err, the error of a method for the value from start to end, unless a value before that one has failed.
func Stop(d *Decoder, start, end int, err error) int {
	switch {
	case d.engine.placer != nil && (d.errs.pending == nil || d.engine.gathersErrors):
		return d.stop(dialect.DecodeError{Problem: dialect.FromMethod, Start: start, End: end, Cause: err})
	case d.errs.pending == nil:
		return d.stop(dialect.DecodeError{Cause: err})
	case d.state == running:
		d.state = stopped
	}
	return d.text.Len
}

// Unquote returns the text of the string at i, which is valid until d is used again.
// If no string is there, it returns the offset of what is.
func Unquote(d *Decoder, i int) (text []byte, end int, ok bool) { return d.unquote(i) }

// UnknownKey returns the key of the unknown member whose value is next.
func UnknownKey(d *Decoder) (key string) {
	defer d.returnTo(d.leaveArena())
	d.String(d.members.unknownKey, &key)
	return key
}

// QuotedScalar decodes the boolean or number that p points to from a string, as strconv
// reads it. A string loses a second pair of quotes if it has one.
func QuotedScalar(d *Decoder, i int, p any) int {
	text, end, ok := d.unquote(i)
	switch v := reflect.ValueOf(p).Elem(); {
	case d.isAllowedBare(i):
		return d.decodeThrough(end, p)
	case !ok:
		return d.mismatch(end, p)
	case v.Kind() == reflect.String:
		inner, ok := scan.UnquoteString(text)
		if !ok {
			inner = string(text)
		}
		v.SetString(inner)
	case !storeText(text, v):
		return d.reject(i, dialect.WrongKind, p)
	}
	return end
}

// NumberKey is [QuotedScalar] for a map key that is a number.
func NumberKey(d *Decoder, i int, p any) bool {
	text, _ := d.text.Unquote(i)
	v := reflect.ValueOf(p).Elem()
	return storeText(text, v) || d.badKey(i, v.Type())
}

// Library has the functions that need the types of easyjson or ffjson.
type Library interface {
	Decoder(tk typeinfo.TypeKey, form schema.Form) Func
	KeyDecoder(key *mem.Type) KeyFunc
	// UnknownDecoder returns the function that gives a member to the struct's UnmarshalUnknown.
	UnknownDecoder(tk typeinfo.TypeKey) Func
}
