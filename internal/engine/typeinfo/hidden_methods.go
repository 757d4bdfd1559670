package typeinfo

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/schema"
)

// The generator writes no MarshalJSON or UnmarshalJSON for a struct that inherits one. But an embedded type may gain
// such a method after the code was generated. The generated one then hides it, and could leak what that method is
// there to mask. This file detects that. The engines then treat the generated method as hand-written and call it, and
// it fails with a request to regenerate.

var (
	hiddenByType sync.Map // from reflect.Type to hiddenMethods
	// anyHidden lets CheckMethod return at once in a program whose code is up to date.
	anyHidden atomic.Bool
)

// hiddenMethods has, for each generated method that hides an inherited one, where that one comes from.
type hiddenMethods map[schema.Methods]hiddenMethod

type hiddenMethod struct {
	declarer reflect.Type
	// onValue says that a value of the outer struct would inherit it, and not only a pointer.
	onValue bool
}

// CheckMethod returns an error if the generated method m of what p points to hides an inherited one. It can miss that
// before an engine has seen the type. The engine then calls the method a second time, and that call fails.
func CheckMethod(p any, m schema.Methods) error {
	if !anyHidden.Load() {
		return nil
	}
	t := reflect.TypeOf(p).Elem()
	hidden, ok := hiddenIn(t)[m]
	if !ok {
		return nil
	}
	return fmt.Errorf("json: the generated %s of %v hides that of the embedded %v; run briskjson again", m.Signatures()[0].Name, t, hidden.declarer)
}

func hiddenIn(t reflect.Type) hiddenMethods {
	description := Describe(t)
	// The libraries of -compat wrote their methods whatever a struct inherited, and their JSON is kept.
	if description == nil || description.Generated == 0 || t.Kind() != reflect.Struct || description.Config.Profile.IsLibrary() {
		return nil
	}
	return cached(&hiddenByType, t, func() any {
		found := hiddenMethods{}
		for _, s := range description.Generated.Signatures() {
			if hidden := inherited(t, s); hidden.declarer != nil {
				found[s.Method] = hidden
				anyHidden.Store(true)
			}
		}
		return found
	}).(hiddenMethods)
}

// inherited finds the method that the struct t would inherit if nothing were generated. As in a Go selector,
// the shallowest field or method of that name counts, and only if it is alone at its depth.
func inherited(t reflect.Type, s schema.Signature) (found hiddenMethod) {
	seen, count := map[reflect.Type]bool{}, 0
	for level := []embedded{{typ: t}}; len(level) > 0 && count == 0; level = nextLevel(level, seen) {
		for _, at := range level {
			if declaresByHand(at.typ, s.Method) {
				count++
				if sets := standardMethods.All(at.typ); sets.OnPointer.Has(s.Method) { // it has the right signature
					found = hiddenMethod{at.typ, at.behindPointer || sets.OnValue.Has(s.Method)}
				}
			}
			for i := 0; at.typ.Kind() == reflect.Struct && i < at.typ.NumField(); i++ {
				if at.typ.Field(i).Name == s.Name {
					count++
				}
			}
		}
	}
	if count > 1 {
		return hiddenMethod{}
	}
	return found
}

// declaresByHand reports whether t itself has a hand-written method with the name of m.
func declaresByHand(t reflect.Type, m schema.Methods) bool {
	_, onValue := MethodByKind(t, m)
	_, onPointer := MethodByKind(reflect.PointerTo(t), m)
	description := Describe(t)
	return (onValue || onPointer) && (description == nil || !description.Generated.Has(m)) && standardMethods.declares(t, m)
}
