package decode

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file gives each error of a Codec its JSON Pointer, while the input is still there.

// errorPlacer is [codecErrors]. It is an interface so that only programs with a Codec link that.
type errorPlacer interface {
	placeRecorded(d *Decoder, root *root) error
	placeRefusal(err error, text []byte) error
}

// PlaceRefusal returns err, which a call has returned for text. Under a Codec it first adds the place to an error
// that refuses the text as a whole. That is left to the caller, who may have a hint to add to the cause.
func (engine *Engine) PlaceRefusal(err error, text []byte) error {
	if err == nil || engine.placer == nil {
		return err
	}
	return engine.placer.placeRefusal(err, text)
}

// A call that gathers errors keeps MaxErrors of them. It reports fewer once their pointers have maxPointerBytes together,
// or one long key would be repeated in all of them.
const (
	MaxErrors       = 100
	maxPointerBytes = 1 << 20
)

type codecErrors struct {
	// join is nil unless errors are gathered.
	join func([]error) error
}

func (c codecErrors) result(all ...error) error {
	if c.join == nil {
		return all[0]
	}
	return c.join(all)
}

func (c codecErrors) placeRefusal(err error, text []byte) error {
	if _, isPlaced := InputErrorOf(err); isPlaced {
		return err
	}
	e := &InputError{Kind: InvalidValue, Source: FromSyntax, Err: err}
	if strict, ok := errors.AsType[*StrictError](err); ok {
		e.Offset = min(strict.Offset, len(text))
		e.Pointer = scan.Pointer(scan.PathTo(text, e.Offset))
	} else if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		e.Offset = scan.SyntaxErrorOffset(text)
		e.Pointer = scan.Pointer(slices.DeleteFunc(scan.PathTo(text, e.Offset), scan.Step.HasBadKey))
	} else if !errors.Is(err, ErrInvalidUTF8) {
		return err
	}
	return c.result(e.public())
}

func (c codecErrors) placeRecorded(d *Decoder, root *root) error {
	if last := d.errs.pending; last.Problem == dialect.Verbatim && last.input == nil {
		return last.Cause // It is a mistake in the program, or a refusal.
	}
	// Going by their offsets lets one walk through the text serve them all.
	recorded := append(d.errs.gathered, d.errs.pending)
	order := make([]int, len(recorded))
	for n := range order {
		order[n] = n
	}
	slices.SortStableFunc(order, func(a, b int) int { return recorded[a].Start - recorded[b].Start })

	var walk scan.PathStack
	var passed, size int
	type place struct {
		offset  int
		pointer string
	}
	isReported := map[place]bool{}
	text, all := d.text.Bytes.Slice(0, d.text.Len), make([]error, len(recorded))
	for _, n := range order {
		f := recorded[n]
		offset := d.text.SkipSpace(f.Start)
		walk.Pass(text, passed, offset)
		f.path, passed = walk.Steps(text, offset), offset
		e := f.placed(d, root, offset)
		// A function that peeks at a member and then reads the object meets that member's error twice.
		if at := (place{offset, e.Pointer}); !isReported[at] {
			all[n], isReported[at] = e.public(), true
		}
		if size += len(e.Pointer); size > maxPointerBytes {
			break
		}
	}
	return c.result(slices.DeleteFunc(all, func(err error) bool { return err == nil })...)
}

// placed returns the error for f, whose value starts at offset and whose path is set.
func (f *pendingError) placed(d *Decoder, root *root, offset int) *InputError {
	cause := dialect.CallError(f.toError(d, root), len(d.input.bytes))
	if f.input != nil && f.input.Kind == InvalidValue {
		return f.input
	}
	e := &InputError{
		Kind: InvalidValue, Source: FromDecoder, Offset: offset, Pointer: scan.Pointer(f.path), Err: cause,
		End: valueEnd(d.text.Bytes.Slice(0, d.text.Len)),
	}
	if f.isUsers() {
		e.Source = FromMethod
	} else if f.isMissingKey() {
		e.Pointer += pointer.Join([]string{f.input.Key})
	}
	return e
}
