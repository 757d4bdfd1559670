// Package dump prints values and errors so exactly that comparing the text
// compares everything a caller could see.
package dump

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Value prints v so that nil differs from empty, -0 from 0, and one dynamic
// type from another. It follows pointers, survives cycles and shows no address.
func Value(v any) string {
	var p printer
	p.dynamic(reflect.ValueOf(v))
	return p.String()
}

// Error prints the dynamic type, message and exported fields of err and of
// every error that it wraps.
func Error(err error) string {
	var p printer
	p.error(err)
	return p.String()
}

// sentinels are compared with ==, so a copy with the same text will not do.
var sentinels = []error{io.EOF, io.ErrUnexpectedEOF, errors.ErrUnsupported, strconv.ErrRange, strconv.ErrSyntax}

type printer struct {
	strings.Builder
	// enclosing has the references that are being printed. To meet one of them again is a cycle.
	enclosing map[reference]bool
}

// A reference identifies what a pointer, map or slice refers to.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func (p *printer) print(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (p *printer) error(err error) {
	if err == nil {
		p.print("no error")
		return
	}
	v := reflect.ValueOf(err)
	p.print(typeName(v.Type()), " ", strconv.Quote(err.Error()))
	if v.Comparable() && slices.Contains(sentinels, err) {
		p.print(" (the sentinel)")
	}
	v = reflect.Indirect(v)
	if v.Kind() == reflect.Struct {
		for field, value := range v.Fields() {
			if field.IsExported() {
				p.print(" ", field.Name, ":")
				p.errorField(value)
			}
		}
	}
	for _, inner := range wrapped(err) {
		p.print(" wraps (")
		p.error(inner)
		p.print(")")
	}
}

func (p *printer) errorField(v reflect.Value) {
	switch field := v.Interface().(type) {
	case error:
		p.print("(")
		p.error(field)
		p.print(")")
	case reflect.Type:
		p.print(typeName(field))
	case reflect.Value:
		p.dynamic(field)
	default:
		p.value(v)
	}
}

func wrapped(err error) []error {
	if many, ok := err.(interface{ Unwrap() []error }); ok {
		return many.Unwrap()
	}
	if inner := errors.Unwrap(err); inner != nil {
		return []error{inner}
	}
	return nil
}

// typeName uses import paths, because two packages here are called json.
func typeName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return strings.TrimPrefix(t.PkgPath(), "github.com/briskjson/briskjson/internal/test/conformance/") + "." + t.Name()
	case t.Kind() == reflect.Pointer:
		return "*" + typeName(t.Elem())
	}
	return t.String()
}

func (p *printer) dynamic(v reflect.Value) {
	if !v.IsValid() {
		p.print("nil")
		return
	}
	p.print(typeName(v.Type()), "(")
	p.value(v)
	p.print(")")
}

func (p *printer) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		p.dynamic(v.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		p.referent(v)
	case reflect.Array:
		p.elements(v)
	case reflect.Struct:
		p.fields(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.print("set=", strconv.FormatBool(!v.IsNil()))
	case reflect.String:
		p.print(strconv.QuoteToASCII(v.String()))
	case reflect.Bool:
		p.print(strconv.FormatBool(v.Bool()))
	case reflect.Float32, reflect.Float64:
		p.print(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()))
	case reflect.Complex64, reflect.Complex128:
		p.print(fmt.Sprint(v.Complex()))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		p.print(strconv.FormatInt(v.Int(), 10))
	default:
		p.print(strconv.FormatUint(v.Uint(), 10))
	}
}

func (p *printer) referent(v reflect.Value) {
	if v.IsNil() {
		p.print("nil")
		return
	}
	ref := reference{typ: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	if p.enclosing[ref] {
		p.print("cycle")
		return
	}
	if p.enclosing == nil {
		p.enclosing = map[reference]bool{}
	}
	p.enclosing[ref] = true
	defer delete(p.enclosing, ref)

	switch {
	case v.Kind() == reflect.Pointer:
		p.print("&")
		p.value(v.Elem())
	case v.Kind() == reflect.Map:
		p.entries(v)
	case v.Type().Elem().Kind() == reflect.Uint8:
		p.print(strconv.QuoteToASCII(string(v.Bytes())))
	default:
		p.elements(v)
	}
}

func (p *printer) elements(v reflect.Value) {
	p.print("[")
	for i := range v.Len() {
		if i > 0 {
			p.print(" ")
		}
		p.value(v.Index(i))
	}
	p.print("]")
}

func (p *printer) entries(v reflect.Value) {
	p.print("map[")
	defer p.print("]")
	var entries []string
	for key, element := range v.Seq2() {
		if v.Len() == 1 { // Nothing to sort, and a deep chain is not copied at each level.
			p.entry(key, element)
			return
		}
		separate := printer{enclosing: p.enclosing}
		separate.entry(key, element)
		entries = append(entries, separate.String())
	}
	slices.Sort(entries)
	p.print(strings.Join(entries, " "))
}

func (p *printer) entry(key, element reflect.Value) {
	p.value(key)
	p.print(":")
	p.value(element)
}

func (p *printer) fields(v reflect.Value) {
	if v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface() {
		t := v.Interface().(time.Time)
		p.print(t.Format("2006-01-02T15:04:05.999999999-07:00:00"), " in ", strconv.Quote(t.Location().String()))
		return
	}
	p.print("{")
	for i := range v.NumField() {
		if i > 0 {
			p.print(" ")
		}
		p.print(v.Type().Field(i).Name, ":")
		p.value(v.Field(i))
	}
	p.print("}")
}
