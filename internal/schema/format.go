package schema

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/briskjson/briskjson/internal/schema/formats"
)

// formatNames numbers the formats that tags have named, so that one fits in the high bits of a [Use].
var formatNames struct {
	sync.Mutex
	all []string
}

// formatUse returns the Use that stands for a format.
func formatUse(name string) Use {
	formatNames.Lock()
	defer formatNames.Unlock()
	if !slices.Contains(formatNames.all, name) {
		formatNames.all = append(formatNames.all, name)
	}
	return Use(slices.Index(formatNames.all, name)+1) * firstFormat
}

func (u Use) format() string {
	formatNames.Lock()
	defer formatNames.Unlock()
	return formatNames.all[u/firstFormat-1]
}

// SubjectOf tells whether t is a time, a duration or bytes, and so which formats it can have.
func SubjectOf(t Type) formats.Subject {
	switch special := SpecialOf(t); {
	case special == TimeValue, isDefinedAsTime(t):
		return formats.Time
	case special == DurationValue:
		return formats.Duration
	case special == Ordinary && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && isPlainByte(t.Elem()):
		return formats.Bytes
	}
	return formats.Nothing
}

// isDefinedAsTime reports whether t has the fields of a time.Time, as after type Day time.Time.
func isDefinedAsTime(t Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() != 3 || t.Field(0).Name != "wall" || t.Field(1).Name != "ext" || t.Field(2).Name != "loc" {
		return false
	}
	path, name := Pointee(t.Field(2).Type).Name()
	return t.Field(0).Type.Kind() == reflect.Uint64 && t.Field(1).Type.Kind() == reflect.Int64 &&
		t.Field(2).Type.Kind() == reflect.Pointer && path == "time" && name == "Location"
}

// isPlainByte reports whether t is byte, or is defined as that and has no JSON of its own.
func isPlainByte(t Type) bool {
	return t.Kind() == reflect.Uint8 && !t.Methods().OnPointer.Has(Marshalers|Unmarshalers|LibraryCodecs)
}

const formatPrefix = "format:"

func hasFormat(field StructField) bool {
	_, rest := ownTag(field)
	return strings.HasPrefix(rest, formatPrefix)
}

// withFormat returns the use of a field whose tag has a format, or else says why the format cannot apply.
func withFormat(use Use, field StructField) (_ Use, problem string) {
	_, rest := ownTag(field)
	name, t := rest[len(formatPrefix):], field.Type
	if hasAccessWord(name) { // Any text can be a layout, so the field would be written with the word in it.
		return use, "its format has the word readonly or writeonly; write one of them first or last, in lower case and with a comma between"
	}
	for seen := []Type{}; SubjectOf(t) == formats.Nothing; {
		switch {
		case SpecialOf(t) == OptionalValue:
			t = t.Field(0).Type
		case HasElem(t.Kind()) && SpecialOf(t) == Ordinary && !slices.Contains(seen, t):
			seen, t = append(seen, t), t.Elem()
		default:
			return use, "a format applies only to time.Time, time.Duration and bytes, and to pointers and containers of those"
		}
	}
	if err := formats.Check(SubjectOf(t), name); err != nil {
		return use, err.Error()
	}
	return formatUse(name), ""
}

// formattedShape returns the shape of t within a field that has a format. The format passes through pointers and
// containers, and beats any method.
func (p *Profile) formattedShape(dir Direction, t Type, use Use) Shape {
	switch use &= formatBits; {
	case SubjectOf(t) != formats.Nothing:
		return Shape{Form: Formatted, Format: use.format()}
	case SpecialOf(t) == OptionalValue:
		return Shape{Form: Optional, Use: use}
	}
	s := p.shapeByKind(dir, t, 0)
	s.Use |= use
	return s
}
