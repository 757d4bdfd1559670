package emit

import (
	"cmp"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// typeString returns t as source. Unlike types.TypeString, it prints tags as raw strings, and names blank type parameters.
func (p *printer) typeString(t types.Type) string {
	switch u := t.(type) {
	case *types.Alias:
		return p.nameString(u.Obj(), u.TypeArgs())
	case *types.Named:
		return p.nameString(u.Obj(), u.TypeArgs())
	case *types.TypeParam:
		if u.Obj().Name() == "_" {
			return "blank" + strconv.Itoa(u.Index()) + p.suffix // it must be named to be passed on
		}
	case *types.Pointer:
		return "*" + p.typeString(u.Elem())
	case *types.Slice:
		return "[]" + p.typeString(u.Elem())
	case *types.Array:
		return "[" + strconv.FormatInt(u.Len(), 10) + "]" + p.typeString(u.Elem())
	case *types.Map:
		return "map[" + p.typeString(u.Key()) + "]" + p.typeString(u.Elem())
	case *types.Struct:
		return "struct{" + strings.Join(p.fieldStrings(u), "; ") + "}"
	}
	return types.TypeString(t, p.qualify)
}

func (p *printer) nameString(name *types.TypeName, args *types.TypeList) string {
	text := name.Name()
	if name.Pkg() != nil && name.Pkg() != p.pkg {
		text = p.qualify(name.Pkg()) + "." + text
	}
	var list []string
	for arg := range args.Types() {
		list = append(list, p.typeString(arg))
	}
	if list == nil {
		return text
	}
	return text + "[" + strings.Join(list, ", ") + "]"
}

func (p *printer) fieldStrings(s *types.Struct) (fields []string) {
	for i := range s.NumFields() {
		text := p.typeString(s.Field(i).Type())
		if !s.Field(i).Embedded() {
			text = s.Field(i).Name() + " " + text
		}
		if s.Tag(i) != "" {
			text += " " + literal(s.Tag(i))
		}
		fields = append(fields, text)
	}
	return fields
}

// signatureType returns a type of a schema.Signature as source.
func (p *printer) signatureType(t string) string {
	base := strings.TrimLeft(t, "*[]")
	dot := strings.LastIndexByte(base, '.')
	if dot < 0 {
		return t[:len(t)-len(base)] + p.builtin(base)
	}
	return t[:len(t)-len(base)] + p.qualified(plan.Function{Path: base[:dot], Name: base[dot+1:]})
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// qualified returns a name of another package with its qualifier, and imports that package.
func (p *printer) qualified(f plan.Function) string {
	return p.imported(f.Path, path.Base(majorVersion.ReplaceAllString(f.Path, ""))) + "." + f.Name
}

// synonyms replace the predeclared names that a package has redeclared. Package plan avoids code that needs any other such name.
var synonyms = map[string]string{"any": "interface{}", "byte": "uint8", "true": "0 == 0"}

func (p *printer) builtin(name string) string {
	if p.out.Shadowed[name] {
		return cmp.Or(synonyms[name], name)
	}
	return name
}

// typeArguments returns those of a named type.
func typeArguments(t types.Type) []types.Type {
	if named, ok := t.(*types.Named); ok {
		return slices.Collect(named.TypeArgs().Types())
	}
	return nil
}
