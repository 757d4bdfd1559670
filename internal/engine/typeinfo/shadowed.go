package typeinfo

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/schema"
)

// A struct that would inherit MarshalJSON or UnmarshalJSON gets no generated one. If an embedded type gains
// such a method later, the generated one hides it, and would write or read what that method is there to guard.
// The engines therefore treat the generated method as hand-written and call it, and its body fails.

var (
	hiddenByType sync.Map // from reflect.Type to hiddenMethods
	// anyHidden spares the generated methods of a current program all searching.
	anyHidden atomic.Bool
)

// hiddenMethods has the embedded type that declares each method that a generated one hides.
type hiddenMethods map[schema.Methods]hiddenMethod

type hiddenMethod struct {
	declarer reflect.Type
	// onValue says that a value of the outer struct would inherit it, and not only a pointer.
	onValue bool
}

// CheckMethod returns an error if the generated method m of what p points to hides a promoted one. It may
// miss that until an engine has planned the type, after which the engine calls the method again.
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
	if description == nil || t.Kind() != reflect.Struct || description.Config.Profile.IsLibrary() {
		return nil
	}
	known, ok := hiddenByType.Load(t)
	if !ok {
		found := hiddenMethods{}
		for _, s := range description.Generated.Signatures() {
			if hidden := inherited(t, s); hidden.declarer != nil {
				found[s.Method] = hidden
				anyHidden.Store(true)
			}
		}
		known, _ = hiddenByType.LoadOrStore(t, found)
	}
	found, _ := known.(hiddenMethods)
	return found
}

// inherited finds the method that the struct t would inherit if nothing were generated. As in a Go selector,
// the shallowest member of that name counts, and only if it is alone at its depth.
func inherited(t reflect.Type, s schema.Signature) hiddenMethod {
	type embedded struct {
		typ           reflect.Type
		behindPointer bool
	}
	seen := map[reflect.Type]bool{}
	for level := []embedded{{typ: t}}; len(level) > 0; {
		var next []embedded
		var found hiddenMethod
		count := 0
		for _, at := range level {
			if seen[at.typ] {
				continue
			}
			if declaresByHand(at.typ, s.Method) {
				count++
				if sets := StandardMethods.All(at.typ); sets.OnPointer.Has(s.Method) { // it has the right signature
					found = hiddenMethod{at.typ, at.behindPointer || sets.OnValue.Has(s.Method)}
				}
			}
			if at.typ.Kind() != reflect.Struct {
				continue
			}
			for i := range at.typ.NumField() {
				field := at.typ.Field(i)
				if field.Name == s.Name {
					count++
				}
				if field.Anonymous {
					next = append(next, embedded{schema.Indirect(field.Type), at.behindPointer || field.Type.Kind() == reflect.Pointer})
				}
			}
		}
		switch {
		case count == 1:
			return found
		case count > 1:
			return hiddenMethod{}
		}
		for _, at := range level {
			seen[at.typ] = true
		}
		level = next
	}
	return hiddenMethod{}
}

// declaresByHand reports whether t itself has a hand-written method with the name of m.
func declaresByHand(t reflect.Type, m schema.Methods) bool {
	_, onValue := MethodByKind(t, m)
	_, onPointer := MethodByKind(reflect.PointerTo(t), m)
	description := Describe(t)
	return (onValue || onPointer) && (description == nil || !description.Generated.Has(m)) && StandardMethods.declares(t, m)
}
