//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
)

// dynamicFunc writes a value that an interface holds.
type dynamicFunc struct {
	*coderFunc
	// isPointer says that the interface holds a pointer, and that the coderFunc is for its target.
	isPointer bool
	// inPlace says that the value can be read where the interface has it.
	inPlace bool
}

// address returns where the value for the coderFunc is.
func (f *dynamicFunc) address(v any) mem.Ref {
	if f.isPointer {
		return mem.Target(v)
	}
	if f.inPlace {
		return mem.Boxed(v)
	}
	return f.copyOf(v)
}

func (f *dynamicFunc) copyOf(v any) mem.Ref {
	own := reflect.New(f.typ.Type)
	own.Elem().Set(reflect.ValueOf(v))
	return mem.Target(own.Interface())
}

// buildDynamicFunc returns the function for the type of v, and adds it to a cache. It returns nil if none can be built now.
func (engine *CoderEngine) buildDynamicFunc(cache *mem.Cache, v any) (f *dynamicFunc) {
	// The engines call the standard packages while they build, and so this call may come from one that has the lock.
	typeinfo.TryBuild(func() {
		t, use := reflect.TypeOf(v), schema.Use(0)
		// The standard package looks for no function for the pointer that a call is given.
		isPointer := t.Kind() == reflect.Pointer && (cache == &engine.roots || !engine.hasFunction(t))
		if isPointer {
			t, use = t.Elem(), schema.Addressable
		}
		built := engine.funcFor(typeinfo.RootKey(engine.v2.engine.config, t, use))
		f = &dynamicFunc{built, isPointer, !built.isShared && mem.IsBoxed(t)}
		cache.Put(mem.TypeID(v), f)
	})
	return f
}

// newInterfaceWalk returns the walk of f, which is for an interface type.
func (engine *CoderEngine) newInterfaceWalk(f *coderFunc) walkFunc {
	if f.typ.Type == reflect.TypeFor[any]() && engine.writesAnyDirectly() {
		return func(c *coderCall, i int, v mem.Ref) int { return c.any(i, f, mem.As[any](v)) }
	}
	return func(c *coderCall, i int, v mem.Ref) int {
		content := v.Value(f.typ).Interface()
		switch {
		case content == nil:
			return c.target(i, nil, mem.Ref{})
		case isNilPointer(content): // a legacy option calls its method
			return c.handOver(i, f, v)
		}
		return c.content(i, f, v, content)
	}
}

// writesAnyDirectly reports whether the types that Unmarshal puts into an interface have their usual JSON.
func (engine *CoderEngine) writesAnyDirectly() bool {
	samples := []any{"", 0.0, false, []any{}, map[string]any{}}
	return !engine.has(schema.StringifyNumbers) && !stringsMayCollide(engine.v2.V2Options) &&
		!slices.ContainsFunc(samples, func(v any) bool { return engine.hasFunction(reflect.TypeOf(v)) })
}

// content writes what the interface at v holds, which is not nil. The interface's own function is f.
func (c *coderCall) content(i int, f *coderFunc, v mem.Ref, content any) int {
	dynamic, isKnown := c.owner.contents.Get(mem.TypeID(content)).(*dynamicFunc)
	if !isKnown {
		dynamic = c.owner.buildDynamicFunc(&c.owner.contents, content)
	}
	if dynamic == nil {
		return c.handOver(i, f, v)
	}
	return c.target(i, dynamic.coderFunc, dynamic.address(content))
}

// any is [Encoder.Any] for a coder, and f is the function for that type. It saves 45% of the instructions for a decoded document.
func (c *coderCall) any(i int, f *coderFunc, p *any) int {
	if c.isInvalid || len(c.outer) >= c.depthLeft {
		return c.handOver(i, f, mem.Target(p))
	}
	switch x := (*p).(type) {
	case nil:
		return c.counted(c.null(i))
	case string:
		if end := c.text(i, x); end > 0 {
			return c.counted(end)
		}
	case float64:
		if isFinite(x) {
			return c.counted(num.PutFloat64(c.buf, i, x))
		}
	case bool:
		return c.counted(c.Bool(i, &x))
	case []any:
		return c.anyList(i, f, x)
	case map[string]any:
		if len(x) <= maxCopiedEntries {
			return c.anyObject(i, f, x)
		}
	}
	return c.content(i, f, mem.Target(p), *p)
}

func (c *coderCall) anyList(i int, f *coderFunc, list []any) int {
	if len(list) == 0 {
		return c.counted(c.emptySlice(i, list == nil))
	}
	i = c.open(i, '[', false, false)
	for n := 0; n < len(list) && i >= 0; n++ {
		i = c.flushIfLong(c.any(c.comma(i), f, &list[n]))
	}
	return c.close(i, ']')
}

func (c *coderCall) anyObject(i int, f *coderFunc, m map[string]any) int {
	if len(m) == 0 {
		return c.counted(c.emptyMap(i, m == nil))
	}
	i = c.open(i, '{', !c.settings.Has(schema.AllowInvalidUTF8), false)
	base, mark := len(c.maps.anyValues), c.beginKeys(len(m))
	c.maps.anyValues, c.maps.names = slices.Grow(c.maps.anyValues, len(m))[:base+len(m)], c.maps.names[:mark.names+len(m)]
	names, values := c.maps.names[mark.names:], c.maps.anyValues[base:]
	mem.MapOps(mem.Collect, &m, names, values)
	for _, k := range c.sortKeys(mark, c.flags&SortMapKeys != 0) {
		if i = c.mapKey(i, names[k]); i >= 0 {
			i = c.flushIfLong(c.any(i, f, &values[k]))
		}
		if i < 0 {
			break
		}
	}
	c.endKeys(mark)
	clear(c.maps.anyValues[base:])
	c.maps.anyValues = c.maps.anyValues[:base]
	return c.close(i, '}')
}
