//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// coderField is one member of a struct that a [CoderEngine] walks.
type coderField struct {
	// key is the name with its quotes and colon, and capacity for a wide load.
	key      []byte
	pointers []schema.EmbeddedPointer
	offset   mem.FieldOffset
	// The field is left out if quickOmit finds it zero, or else if omit is set and says so.
	quickOmit mem.OmitTest
	omit      func(mem.Ref) bool
	// callsIsZero says that omit runs the user's code.
	callsIsZero bool
	// mayRetract says that the member is taken back if its value comes out empty.
	mayRetract bool
	value      *coderFunc
}

// buildStruct is [CoderEngine.build] for a struct.
func (engine *CoderEngine) buildStruct(f *coderFunc, tk typeKey) (parts []*coderFunc, mayBePlain bool) {
	all := tk.Members()
	if newV2InvalidStructFunc(tk, &all) != nil {
		return nil, false
	}
	fields, mayBePlain := make([]coderField, len(all.Fields)), true
	for n, member := range all.Fields {
		fields[n] = engine.newField(tk, member)
		parts, mayBePlain = append(parts, fields[n].value), mayBePlain && !fields[n].callsIsZero
	}
	f.walk = newStructWalk(fields)
	if all.Unknown == schema.InFallback {
		f.hasUnknown = newUnknownTest(tk.Type(), all.UnknownIndex)
		return parts, false
	}
	return parts, mayBePlain
}

// newUnknownTest returns a function that reports whether the fallback field at index holds any members.
func newUnknownTest(outer reflect.Type, index []int) func(mem.Ref) bool {
	pointers, offset, declared := schema.FieldPath(outer, index)
	t := mem.TypeOf(declared.Type)
	return func(v mem.Ref) bool {
		if v = schema.FollowPointers(v, pointers); v.IsNil() {
			return false
		}
		members := reflect.Indirect(v.Field(offset).Value(t))
		return members.IsValid() && members.Len() > 0
	}
}

func (engine *CoderEngine) newField(outer typeKey, member schema.Field) coderField {
	pointers, offset, declared := schema.FieldPath(outer.Type(), member.Index)
	t, value := declared.Type, typeinfo.KeyOf(member.Type, member.Use|outer.Use)
	if len(pointers) > 0 {
		value.Use |= schema.Addressable
	}
	key := append(scan.AppendQuoted(make([]byte, 0, 32), member.Key, engine.v2.escapes), ':')
	f := coderField{key: key, pointers: pointers, offset: offset, value: engine.funcFor(value)}

	// The schema knows nothing of functions, which can make any value empty, or an empty one not.
	omit := member.Omit
	if member.OmitEmpty && !engine.has(schema.LegacyOmitEmpty) {
		f.mayRetract = omit.Has(schema.IfWrittenEmpty) || f.value.plain == nil
		if engine.hasFunction(t) {
			omit &^= schema.IfEmpty
		}
	}
	tests := omit.Tests(typeinfo.SchemaType(t), value.Use)
	if tests.Second == schema.CallIsZero { // the standard package calls it even for an empty value
		tests.First, tests.Second = tests.Second, tests.First
	}
	f.callsIsZero = tests.First == schema.CallIsZero && schema.Indirect(t) != schema.TimeType
	// A struct that the user's code can reach has been copied already, unless it has an address.
	f.omit = newOmitFunc(mem.TypeOf(t), tests, value.Use|schema.Addressable)
	if len(pointers) == 0 {
		var isEnough bool
		if f.quickOmit, isEnough = quickOmitTest(outer.Type(), offset, t, tests); isEnough {
			f.omit = nil
		}
	}
	return f
}

//go:noinline
func newStructWalk(fields []coderField) walkFunc {
	return func(c *coderCall, i int, v mem.Ref) int {
		i = c.open(i, '{', true, true)
		for n := 0; n < len(fields) && i >= 0; n++ {
			f, at := &fields[n], v
			if f.quickOmit.IsZero(v) {
				continue
			}
			if f.pointers != nil {
				if at = schema.FollowPointers(v, f.pointers); at.IsNil() {
					continue
				}
			}
			at = at.Field(f.offset)
			if f.omit != nil {
				c.panicAt = i
				if f.omit(at) {
					continue
				}
			}
			if f.mayRetract {
				i = c.memberUnlessEmpty(i, f, at)
			} else {
				i = c.value(c.fieldName(i, f), f.value, at)
			}
			i = c.flushIfLong(i)
		}
		return c.close(i, '}')
	}
}

func (c *coderCall) fieldName(i int, f *coderField) int {
	i = c.comma(i)
	c.countName(i)
	if len(f.key) > 32 {
		return c.Put(i, mem.String(f.key))
	}
	c.buf.Copy32(i, mem.View(f.key), 0)
	return i + len(f.key)
}

// memberUnlessEmpty writes a member, and takes it back if its value is null, "", {} or [].
func (c *coderCall) memberUnlessEmpty(i int, f *coderField, v mem.Ref) int {
	before := c.top
	end := c.value(c.fieldName(i, f), f.value, v)
	switch {
	case end == 0: // the coder has some of the value only if it has all
		// It need not get the name before back, since another name or the object's end comes before anyone can ask.
		c.state.UnwriteEmptyObjectMember(nil)
	case end > 0 && endsEmpty(c.storage[:end]):
		c.top = before
		return i
	}
	return end
}
