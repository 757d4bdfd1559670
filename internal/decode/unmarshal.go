package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/reflected"
	"github.com/briskjson/briskjson/internal/scan"
)

// Unmarshal decodes data into the value that v points to.
func Unmarshal(data []byte, v any, flags Flags) error { return Standard.Unmarshal(data, v, flags) }

// Unmarshal is the function of that name, by the rules of b.
func (b *Base) Unmarshal(data []byte, v any, flags Flags) error {
	root, known := b.roots.Get(mem.TypeID(v)).(*root)
	if !known {
		root = b.rootFor(v)
	}
	var target mem.Ref
	if root != nil {
		target = mem.Target(v)
	}
	if target.IsNil() {
		if !dialect.TargetBeforeSyntax && !scan.Valid(data) {
			return dialect.SyntaxError(data)
		}
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}

	if flags&strict != 0 {
		return b.unmarshalStrictly(root, data, target, flags)
	}
	if root.delegates && flags&Pooled == 0 {
		return root.delegate(data, v, flags)
	}

	undo := noWay
	if flags&(Checked|CheckFirst) == 0 {
		undo = root.way(target)
	}
	if flags&Checked == 0 && undo == noWay && !scan.Valid(data) {
		return dialect.SyntaxError(data)
	}

	// If a user's method panics, the decoder is dropped with its half-used scratch.
	d := b.acquireFor(root, data, flags)
	var saved mem.Ref
	if undo == byCopying {
		saved = root.save(d, target)
	}
	var err error
	if end := root.decode(d, 0, target); end != len(data) || d.state != running || d.fault != nil {
		var malformed bool
		malformed, err = d.finish(end, root, undo == noWay)
		if malformed && undo != noWay {
			root.undo(target, saved)
		}
	}
	if undo == byCopying {
		root.discard(saved)
	}
	d.release()
	return err
}

// unmarshalStrictly is Unmarshal under a strict flag. A refusal too leaves the destination as it was.
func (b *Base) unmarshalStrictly(root *root, data []byte, target mem.Ref, flags Flags) (err error) {
	d, undo := b.acquireFor(root, data, flags), noWay
	if d.watchKeys(); flags&CheckFirst == 0 && !root.delegates && !d.refusesEncoding() {
		undo = root.way(target)
	}
	var saved mem.Ref
	switch undo {
	case noWay:
		err = d.checkStrictly()
		d.flags &^= strict
	case byCopying:
		saved = root.save(d, target)
	}
	if err == nil {
		end := d.planOf(root)(d, 0, target)
		if undo != noWay && (d.suspect || d.state != running || d.fault != nil || d.text.SkipSpace(end) != len(data)) {
			if err = d.checkStrictly(); err != nil {
				root.undo(target, saved)
			}
		}
		if err == nil {
			_, err = d.finish(end, root, true)
		}
	}
	if undo == byCopying {
		root.discard(saved)
	}
	d.release()
	return err
}

// delegate gives data to the UnmarshalJSON of v. Unless that fails, there is no need for a Decoder.
func (r *root) delegate(data []byte, v any, flags Flags) error {
	start := scan.SkipSpace(data, 0)
	end := scan.Skip(data, start, scan.MaxDepth)
	if end == 0 || scan.SkipSpace(data, end) != len(data) {
		return dialect.SyntaxError(data)
	}
	u, _ := v.(json.Unmarshaler)
	err := u.UnmarshalJSON(rawSlice(data, start, end))
	if err == nil {
		return nil
	}
	d := Standard.acquire(data, flags)
	d.returned(start, end, err, "UnmarshalJSON")
	err = d.faultError(r)
	d.release()
	return err
}

func (b *Base) acquireFor(root *root, data []byte, flags Flags) *Decoder {
	d := b.acquire(data, flags)
	if d.lastRoot != root {
		d.lastRoot, d.density = root, densityUnit/2
	}
	return d
}

// finish handles every ending but success at the very end of the input.
func (d *Decoder) finish(end int, root *root, checked bool) (malformed bool, err error) {
	text := d.text.Bytes.Slice(0, d.text.Len) // a method may have changed the caller's bytes
	switch {
	case d.state == broken, d.state == running && d.text.SkipSpace(end) != d.text.Len,
		d.state == stopped && !checked && !scan.Valid(text):
		return true, dialect.SyntaxError(text)
	case d.fault != nil:
		return false, d.faultError(root)
	}
	return false, nil
}

func (d *Decoder) faultError(root *root) error {
	return dialect.AtTop(d.fault.word(d, root.pointer, root.site), len(d.input))
}

// Attempt tries to decode the array or object that data starts with, within the given
// number of brackets, and returns the offset after it. That saves a pass to find its end.
// It returns 0, with nothing changed or called, if anything is amiss: also if data ends too
// soon, or if decoding into v could not be undone.
func (b *Base) Attempt(data []byte, v any, flags Flags, depth int) (end int) {
	root := b.rootFor(v)
	if root == nil || mem.Target(v).IsNil() || len(data) == 0 || data[0]|0x20 != '{' {
		return 0
	}
	target := mem.Target(v)
	if !root.pure() || root.way(target) != byZeroing {
		return 0
	}
	d := b.acquireFor(root, data, flags)
	d.room -= depth
	if flags&strict == 0 {
		end = root.decode(d, 0, target)
	} else if d.watchKeys(); !d.refusesEncoding() {
		end = d.planOf(root)(d, 0, target)
	}
	if d.state != running || d.fault != nil || flags&RejectDuplicateKeys != 0 && d.suspect {
		root.undo(target, mem.Ref{})
		end = 0
	}
	d.release()
	return end
}

// IsPure reports whether decoding into the zero value that v points to runs no code of the user's.
func (b *Base) IsPure(v any) bool { return b.rootFor(v).pure() }

// isPure reports whether decoding into a zero t runs no code of the user's.
func (b *Base) isPure(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	if mayKeepAddress(reflected.Standard(t, 0)) || b.hasOwnRules(t) {
		return false
	}
	switch t.Kind() {
	case reflect.Map:
		return b.isPure(t.Key(), seen) && b.isPure(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return b.isPure(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if !isHidden(f) && !b.isPure(f.Type, seen) {
				return false
			}
		}
	}
	return true
}

// Window returns how much of a longer text to give to [Base.Attempt], when recent values have
// had about the given length. All of it is copied, but that is far cheaper than a miss.
func Window(recent int) int { return recent + recent/2 + 64 }

// Recent updates the length that [Window] goes by, so that it follows the longer values.
func Recent(recent, length int) int { return max(length, recent-recent/32) }
