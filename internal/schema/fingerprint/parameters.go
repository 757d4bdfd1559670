package fingerprint

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// The options of a generated file do not apply to the type arguments of a generic type, but reflection cannot tell
// which types were arguments. So generated code records where its parameters stand. The record lists the types that
// mention a parameter, the generic type first, with semicolons between. Each entry names those fields or elements that
// mention one, with their type's number in the list, or with ? for the parameter itself. For type Page[T] struct{
// Items []T; Next *Page[T] } it is "Items=1 Next=2; elem=?; elem=0".

// The names of a container's parts in the record. The parts of a struct are named after its fields.
const (
	Elem = "elem"
	Key  = "key"
)

// Parameters says where type parameters stand in a type. It is nil if there are none.
type Parameters struct {
	// IsParameter says that the type itself is one.
	IsParameter bool

	parts map[string]*Parameters
}

// In returns the Parameters of one field, or of the [Elem] or [Key].
func (p *Parameters) In(part string) *Parameters {
	if p == nil {
		return nil
	}
	return p.parts[part]
}

// DescribeParameters returns the record for a generic type. Mentions reports whether a type mentions a parameter.
func DescribeParameters(generic schema.Type, mentions func(schema.Type) bool) string {
	var entries []string
	for list := []schema.Type{generic}; len(entries) < len(list); {
		var parts []string
		for _, part := range partsOf(list[len(entries)]) {
			switch {
			case !mentions(part.Type):
			case part.Type.Kind() == reflect.Invalid:
				parts = append(parts, part.Name+"=?")
			default:
				if !slices.Contains(list, part.Type) {
					list = append(list, part.Type)
				}
				parts = append(parts, part.Name+"="+strconv.Itoa(slices.Index(list, part.Type)))
			}
		}
		entries = append(entries, strings.Join(parts, " "))
	}
	return strings.Join(entries, "; ")
}

func partsOf(t schema.Type) []schema.StructField {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		return schema.FieldsOf(t)
	case kind == reflect.Map:
		return []schema.StructField{{Name: Key, Type: t.Key()}, {Name: Elem, Type: t.Elem()}}
	case schema.HasElem(kind):
		return []schema.StructField{{Name: Elem, Type: t.Elem()}}
	}
	return nil
}

// ParseParameters is the inverse of [DescribeParameters].
func ParseParameters(text string) *Parameters {
	if text == "" {
		return nil
	}
	entries := strings.Split(text, ";")
	list, parameter := make([]Parameters, len(entries)), &Parameters{IsParameter: true}
	for n, entry := range entries {
		list[n].parts = map[string]*Parameters{}
		for part := range strings.FieldsSeq(entry) {
			name, number, _ := strings.Cut(part, "=")
			list[n].parts[name] = parameter
			if at, err := strconv.ParseUint(number, 10, 0); err == nil && at < uint64(len(list)) {
				list[n].parts[name] = &list[at]
			}
		}
	}
	return &list[0]
}
