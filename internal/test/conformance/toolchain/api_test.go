package toolchain

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
)

// TestAPI checks that we have every exported name of the toolchain's
// encoding/json. Only Encoder and Decoder may be types of our own.
func TestAPI(t *testing.T) {
	t.Parallel()
	std, ours := loadPackages(newModule(t), "encoding/json", jsonPackage)
	for _, name := range std.Scope().Names() {
		want, got := std.Scope().Lookup(name), ours.Scope().Lookup(name)
		switch {
		case !want.Exported():
		case reflect.TypeOf(got) != reflect.TypeOf(want):
			t.Errorf("want %v, got %v", want, got)
		case name == "Encoder" || name == "Decoder":
			compareMethods(t, want.Type(), got.Type())
		case name == "NewEncoder" || name == "NewDecoder":
			wantFunc, gotFunc := want.Type().(*types.Signature), got.Type().(*types.Signature)
			result := types.NewPointer(ours.Scope().Lookup(strings.TrimPrefix(name, "New")).Type())
			results := types.NewTuple(types.NewParam(token.NoPos, ours, "", result))
			if !types.Identical(gotFunc, types.NewSignatureType(nil, nil, nil, wantFunc.Params(), results, false)) {
				t.Errorf("want %v, got %v", want, got)
			}
		case !types.Identical(want.Type(), got.Type()):
			t.Errorf("want %v, got %v", want, got)
		}
	}
}

// TestAPIV2 checks that json/v2 has every exported name of encoding/json/v2, with the very same type.
func TestAPIV2(t *testing.T) {
	t.Parallel()
	if !hasV2 {
		t.Skip("needs the encoding/json/v2 of Go 1.27")
	}
	std, ours := loadPackages(newModule(t), "encoding/json/v2", v2Package)
	for _, name := range std.Scope().Names() {
		want, got := std.Scope().Lookup(name), ours.Scope().Lookup(name)
		if want.Exported() && (reflect.TypeOf(got) != reflect.TypeOf(want) || !types.Identical(want.Type(), got.Type())) {
			t.Errorf("want %v, got %v", want, got)
		}
	}
}

func compareMethods(t *testing.T, want, got types.Type) {
	t.Helper()
	methods := types.NewMethodSet(types.NewPointer(got))
	for method := range types.NewMethodSet(types.NewPointer(want)).Methods() {
		if !method.Obj().Exported() {
			continue
		}
		if found := methods.Lookup(nil, method.Obj().Name()); found == nil || !types.Identical(found.Type(), method.Type()) {
			t.Errorf("want %v, got %v", method, found)
		}
	}
}

func loadPackages(m *module, stdPath, ourPath string) (std, ours *types.Package) {
	exports := map[string]string{}
	for line := range strings.Lines(m.output(m.goCommand("list", "-export", "-deps", "-f={{.ImportPath}} {{.Export}}", stdPath, ourPath))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	std, err := loader.Import(stdPath)
	check(m.t, err)
	ours, err = loader.Import(ourPath)
	check(m.t, err)
	return std, ours
}
