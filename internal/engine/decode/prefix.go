package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// prefixState lets [Engine.TryPrefix] stop trying for a caller whose attempts keep failing.
type prefixState struct {
	// neededCheck says that the attempt has met a value that it could not have restored.
	neededCheck bool
	// The next callsToSkip attempts are not made, if they are for the root whose id is skippedFor.
	callsToSkip, skippedFor uint32
}

// TryPrefix tries to decode the array or object that data starts with, and returns the offset after it. That
// saves a pass to find its end. Depth is the number of brackets that are open around it.
//
// It returns 0, with nothing changed or called, if data ends too soon, if decoding into v could not be undone, or if there
// is an error. The caller must then find the end and call [Engine.Unmarshal]. But if refusal is not nil, an error
// that has let decoding go on to the end is stored there, as that call would return it.
func (engine *Engine) TryPrefix(data []byte, v any, flags Flags, mode Mode, depth int, arena Arena, refusal *error) (end int) {
	to := engine.destinationFor(v)
	if to == nil || mem.Target(v).IsNil() || len(data) == 0 || !scan.IsOpener(data[0]) || !to.callsNoMethods() {
		return 0
	}
	d := engine.take(flags, mode&^Checked|prefixOnly)
	if d.prefix.callsToSkip > 0 && d.prefix.skippedFor == to.id {
		d.prefix.callsToSkip--
		decoders.Put(d)
		return 0
	}
	d.begin(data)
	d.useArena(arena)
	d.depthLeft -= depth
	end = d.decodeRoot(to, mem.Target(v))
	switch {
	case d.hasNoError():
	case refusal != nil && d.state == running && flags&strictFlags == 0:
		d.text.Len, d.input.bytes = end, data[:end]
		*refusal = d.finalError(&to.root)
	default:
		if d.prefix.neededCheck {
			// A caller that reuses one destination would pay for a failed attempt with every value.
			d.prefix.callsToSkip, d.prefix.skippedFor, d.prefix.neededCheck = 32, to.id, false
		}
		d.undo(to, mem.Target(v))
		end = 0
	}
	d.release()
	return end
}

// CallsNoMethods reports whether decoding into the zero value that v points to runs no code of the user's.
func (engine *Engine) CallsNoMethods(v any) bool { return engine.destinationFor(v).callsNoMethods() }

// callsNoMethods reports whether decoding into a zero t runs no code of the user's.
func (engine *Engine) callsNoMethods(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	if mayKeepAddress(typeinfo.StandardKey(t, 0)) || engine.hasOwnRules(t) {
		return false
	}
	switch t.Kind() {
	case reflect.Map:
		return engine.callsNoMethods(t.Key(), seen) && engine.callsNoMethods(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return engine.callsNoMethods(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if !isHidden(f) && !engine.callsNoMethods(f.Type, seen) {
				return false
			}
		}
	}
	return true
}

// hasOwnRules reports whether decoding may reach further into a t than its json tags show: under
// another key for tags, by a function or a union, or by the methods and the embedding of easyjson.
func (engine *Engine) hasOwnRules(t reflect.Type) bool {
	if c := engine.config; c.IsCodec() && (c.Profile.TagKey != "" || engine.HasFunction(t) || c.Unions[t] != nil) {
		return true
	}
	description := typeinfo.Describe(t)
	return description != nil && (description.Config.LibraryMethods != nil || description.Config.Profile.TagKey != "")
}

func isHidden(f reflect.StructField) bool {
	promotes := f.Anonymous && schema.Indirect(f.Type).Kind() == reflect.Struct
	return !f.IsExported() && !promotes ||
		f.Tag.Get("json") == "-" && f.Tag.Get("briskjson") == ""
}

// PrefixLen returns how much of a longer text to give to [Engine.TryPrefix], when recent values have
// had about the given length. All of it is copied, but that is far cheaper than a miss.
func PrefixLen(recent int) int { return recent + recent/2 + 64 }

// UpdateRecentLen updates the length that [PrefixLen] goes by, so that it follows the longer values.
func UpdateRecentLen(recent, length int) int { return max(length, recent-recent/32) }
