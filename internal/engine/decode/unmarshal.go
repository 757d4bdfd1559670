package decode

import (
	"encoding/json"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Unmarshal decodes data into the value that v points to.
func Unmarshal(data []byte, v any, flags Flags, mode Mode) error {
	return StandardEngine.UnmarshalIn(data, v, flags, mode, nil)
}

// Unmarshal is the function of that name, by the rules of engine.
func (engine *Engine) Unmarshal(data []byte, v any, flags Flags, mode Mode) error {
	return engine.UnmarshalIn(data, v, flags, mode, nil)
}

// UnmarshalIn is [Engine.Unmarshal] with the memory of an arena, which may be nil.
func (engine *Engine) UnmarshalIn(data []byte, v any, flags Flags, mode Mode, arena Arena) error {
	to, known := engine.destinations.Get(mem.TypeID(v)).(*destination)
	if !known {
		to = engine.destinationFor(v)
	}
	var target mem.Ref
	if to != nil {
		target = mem.Target(v)
	}
	if target.IsNil() {
		if !dialect.TargetBeforeSyntax && !scan.Valid(data) {
			return dialect.SyntaxError(data)
		}
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if to.delegates && mode&Pooled == 0 && flags&RejectDuplicateKeys == 0 && (flags&RejectInvalidUTF8 == 0 || utf8.Valid(data)) {
		return engine.delegate(to, data, v, flags, mode)
	}
	if to.loneScalar != nil && flags&DontCopyString == 0 && arena == nil && to.loneScalar(data, target) {
		return nil
	}
	if scan.IsPlainlyInvalid(data) {
		return dialect.SyntaxError(data)
	}

	// If a user's method panics, the decoder is dropped with its half-used scratch.
	d := engine.acquire(data, flags, mode)
	d.useArena(arena)
	var err error
	if end := d.decodeRoot(to, target); end != len(data) || !d.hasNoError() {
		var isRefused bool
		if isRefused, err = d.finish(end, &to.root); isRefused {
			d.undo(to, target)
		}
	}
	d.release()
	return err
}

// decodeRoot decodes the first value of the input, in a way that [Decoder.undo] can take back.
func (d *Decoder) decodeRoot(to *destination, target mem.Ref) int {
	d.forecast.start(&to.root)
	if d.flags&strictFlags != 0 && !d.startStrictly() {
		return d.fail()
	}
	if d.text.Len >= minCachingInput && d.flags&DontCopyString == 0 && d.arena == nil {
		d.cacheStrings()
	}
	checks := plainFunc
	switch {
	case d.mode&Checked != 0:
	case to.guard.kind == undoByFields:
		checks, d.mode = undoableFunc, d.mode|guardsFields
	case to.zeroTest.Load(target) == 0:
		d.lastWritten = 0
	case to.isMap && d.isObject(0) && isEmptyMap(target.Value(to.guard.typ)):
		d.undone.intoEmptyMap = true
	case d.mayWrite(&to.guard, 0, target):
		d.lastWritten = 0
	default:
		return d.text.Len
	}
	return to.decodeFunc(d, checks)(d, 0, target)
}

// hasNoError reports whether nothing has gone wrong so far.
func (d *Decoder) hasNoError() bool {
	return d.state == running && d.errs.pending == nil && !d.strict.maybeDuplicate
}

// delegate gives data to the UnmarshalJSON of v. Unless that fails, there is no need for a Decoder.
func (engine *Engine) delegate(to *destination, data []byte, v any, flags Flags, mode Mode) error {
	start := scan.SkipSpace(data, 0)
	end := scan.Skip(data, start, scan.MaxDepth)
	if end == 0 || scan.SkipSpace(data, end) != len(data) {
		return dialect.SyntaxError(data)
	}
	err := v.(json.Unmarshaler).UnmarshalJSON(rawSlice(data, start, end, dialect.Toolchain()))
	if err == nil {
		return nil
	}
	d := engine.acquire(data, flags, mode)
	d.afterMethod(start, end, err, "UnmarshalJSON")
	err = d.finalError(&to.root)
	d.release()
	return err
}

// finish handles every ending but success at the very end of the input. It reports whether the input
// as a whole is refused, for its syntax or by a strict flag.
func (d *Decoder) finish(end int, root *root) (isRefused bool, err error) {
	if d.isBroken(end) || !d.hasNoError() {
		d.mendText()
	}
	if d.isBroken(end) && d.flags&strictFlags != 0 || d.mode&Checked == 0 && d.flags&RejectDuplicateKeys != 0 && !d.hasNoError() {
		if err := d.checkStrictly(); err != nil {
			return true, err
		}
	}
	switch {
	case d.hasBadSyntax(end):
		return true, dialect.SyntaxError(d.text.Bytes.Slice(0, d.text.Len)) // a method may have changed the caller's bytes
	case d.errs.pending == nil:
		return false, nil
	}
	return d.errs.pending.isDuplicate, d.finalError(root)
}

// isBroken reports whether decoding, which has returned end, has met bad syntax.
func (d *Decoder) isBroken(end int) bool {
	return d.state == broken || d.state == running && d.text.SkipSpace(end) != d.text.Len
}

// hasBadSyntax is [Decoder.isBroken], but also checks what an error has left unread.
func (d *Decoder) hasBadSyntax(end int) bool {
	return d.isBroken(end) || d.state == stopped && d.mode&Checked == 0 && !scan.Valid(d.text.Bytes.Slice(0, d.text.Len))
}

func (d *Decoder) finalError(root *root) error {
	if d.arena != nil && (d.errs.pending.isUsers() || slices.ContainsFunc(d.errs.gathered, (*pendingError).isUsers)) {
		d.arena.Retire() // The error may hold a method's receiver or argument.
	}
	if d.engine.placer != nil {
		return d.engine.placer.placeRecorded(d, root)
	}
	return dialect.CallError(d.errs.pending.toError(d, root), len(d.input.bytes))
}
