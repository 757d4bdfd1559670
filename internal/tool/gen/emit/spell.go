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

// spell returns t as source, with the names that it was written with.
func (p *printer) spell(t types.Type) string {
	switch u := t.(type) {
	case *types.Alias:
		return p.spellName(u.Obj(), u.TypeArgs())
	case *types.Named:
		return p.spellName(u.Obj(), u.TypeArgs())
	case *types.TypeParam:
		if u.Obj().Name() == "_" {
			return "blank" + strconv.Itoa(u.Index()) + p.suffix // it must be named to be passed on
		}
	case *types.Pointer:
		return "*" + p.spell(u.Elem())
	case *types.Slice:
		return "[]" + p.spell(u.Elem())
	case *types.Array:
		return "[" + strconv.FormatInt(u.Len(), 10) + "]" + p.spell(u.Elem())
	case *types.Map:
		return "map[" + p.spell(u.Key()) + "]" + p.spell(u.Elem())
	case *types.Struct:
		return "struct{" + strings.Join(p.spellFields(u), "; ") + "}"
	}
	return types.TypeString(t, p.qualify)
}

func (p *printer) spellName(name *types.TypeName, args *types.TypeList) string {
	text := name.Name()
	if name.Pkg() != nil && name.Pkg() != p.pkg {
		text = p.qualify(name.Pkg()) + "." + text
	}
	var list []string
	for arg := range args.Types() {
		list = append(list, p.spell(arg))
	}
	if list == nil {
		return text
	}
	return text + "[" + strings.Join(list, ", ") + "]"
}

func (p *printer) spellFields(s *types.Struct) (fields []string) {
	for i := range s.NumFields() {
		text := p.spell(s.Field(i).Type())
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

// spellPath returns a type of a schema.Signature as source.
func (p *printer) spellPath(t string) string {
	base := strings.TrimLeft(t, "*[]")
	dot := strings.LastIndexByte(base, '.')
	if dot < 0 {
		return t[:len(t)-len(base)] + p.builtin(base)
	}
	return t[:len(t)-len(base)] + p.function(plan.Function{Path: base[:dot], Name: base[dot+1:]})
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// function returns a name of another package, qualified.
func (p *printer) function(f plan.Function) string {
	return p.imported(f.Path, path.Base(majorVersion.ReplaceAllString(f.Path, ""))) + "." + f.Name
}

// support returns a name of package briskcode, qualified.
func (p *printer) support(name string) string {
	return p.function(plan.Function{Path: plan.SupportPath, Name: name})
}

// synonyms stand in for the predeclared names that a package has taken over. The plan does without the others.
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
