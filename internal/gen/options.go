// Package gen writes the code for the briskjson command. It chooses types from loaded
// packages, decides what each needs, and emits calls to package briskimpl.
package gen

import (
	"errors"
	"flag"
	"fmt"
	"go/build/constraint"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Options are the flags that decide what a generated file holds.
type Options struct {
	All                            bool
	SnakeCase, LowerCamelCase      bool
	OmitEmpty, OmitZero            bool
	StdMarshalers, NoStdMarshalers bool
	DisallowUnknownFields          bool
	DisableMembersUnescape         bool
	CaseSensitive                  bool
	PlainBytes                     bool
	ResetFields                    bool
	NoEncoder, NoDecoder           bool
	Stubs                          bool
	BuildTags                      string
	// Header names a file whose text goes above the output. In a job it is relative to the package.
	Header string
	// Compat is "", [CompatEasyJSON] or [CompatFFJSON].
	Compat string
}

// The libraries whose JSON and methods generated code can keep.
const (
	CompatEasyJSON = "easyjson"
	CompatFFJSON   = "ffjson"
)

type compatFlag string

func (f *compatFlag) String() string { return string(*f) }

func (f *compatFlag) Set(library string) error {
	if library != CompatEasyJSON && library != CompatFFJSON {
		return errors.New("give easyjson or ffjson")
	}
	*f = compatFlag(library)
	return nil
}

// flagSet returns the flags that set the options.
func (o *Options) flagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("briskjson", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	for name, value := range map[string]*bool{
		"all": &o.All, "snake_case": &o.SnakeCase, "lower_camel_case": &o.LowerCamelCase,
		"omit_empty": &o.OmitEmpty, "omit_zero": &o.OmitZero,
		"std_marshalers": &o.StdMarshalers, "no_std_marshalers": &o.NoStdMarshalers,
		"disallow_unknown_fields": &o.DisallowUnknownFields, "disable_members_unescape": &o.DisableMembersUnescape,
		"case_sensitive": &o.CaseSensitive, "byte": &o.PlainBytes, "reset-fields": &o.ResetFields,
		"noencoder": &o.NoEncoder, "nodecoder": &o.NoDecoder, "stubs": &o.Stubs,
	} {
		fs.BoolVar(value, name, *value, "")
	}
	fs.StringVar(&o.BuildTags, "build_tags", o.BuildTags, "")
	fs.Var((*compatFlag)(&o.Compat), "compat", "")
	fs.StringVar(&o.Header, "header", o.Header, "")
	return fs
}

// constraint returns what -build_tags demands: an expression, or all of a list of tags.
func (o Options) constraint() (constraint.Expr, error) {
	text := o.BuildTags
	if !strings.ContainsAny(text, "&|") {
		text = strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " && ")
	}
	if text == "" {
		return nil, nil
	}
	expr, err := constraint.Parse("//go:build " + text)
	if err != nil {
		return nil, fmt.Errorf("-build_tags %s: %w; give a list such as a,b or an expression", o.BuildTags, err)
	}
	return expr, nil
}

// changesDecoding reports whether the options treat every struct's members differently.
func (o Options) changesDecoding() bool {
	return o.DisallowUnknownFields || o.DisableMembersUnescape || o.CaseSensitive || o.ResetFields
}

// changesEncoding reports whether options other than Compat change what is written.
func (o Options) changesEncoding() bool {
	return o.SnakeCase || o.LowerCamelCase || o.OmitEmpty || o.OmitZero || o.PlainBytes
}

// changesJSON reports whether the options ask for other results than those of encoding/json.
func (o Options) changesJSON() bool {
	return o.changesDecoding() || o.changesEncoding() || o.Compat != ""
}

// asksForStdMethods reports whether the options alone give every type MarshalJSON and UnmarshalJSON, unless they forbid that.
func (o Options) asksForStdMethods() bool { return o.StdMarshalers || o.Stubs || o.changesJSON() }

// forJSON returns only those options that change the JSON.
func (o Options) forJSON() Options {
	o.All, o.StdMarshalers, o.NoStdMarshalers, o.NoEncoder, o.NoDecoder, o.Stubs = false, false, false, false, false, false
	o.BuildTags, o.Header = "", ""
	return o
}

// tags returns the build tags to load with. The go command takes only the names that are set, and not an expression.
func (o Options) tags() []string {
	names := strings.FieldsFunc(o.BuildTags, func(r rune) bool { return strings.ContainsRune(", &|()", r) })
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '!' })
}

func (o Options) rename() func(string) string {
	switch {
	case o.LowerCamelCase:
		return lowerCamelCase
	case o.SnakeCase:
		return snakeCase
	}
	return nil
}

// arguments returns the flags that ask for these options, in one fixed form.
func (o Options) arguments() (args []string) {
	o.flagSet().VisitAll(func(f *flag.Flag) {
		_, isSwitch := f.Value.(interface{ IsBoolFlag() bool })
		switch value := f.Value.String(); {
		case isSwitch && value == "true":
			args = append(args, "-"+f.Name)
		case !isSwitch && value != "":
			args = append(args, "-"+f.Name, value)
		}
	})
	return args
}

// record returns the arguments that ask for these options and input, as go generate would read them.
func (o Options) record(input string) string {
	if strings.HasPrefix(input, "-") {
		input = "./" + input
	}
	args := append(o.arguments(), input)
	for n, arg := range args {
		if quoted := strconv.Quote(arg); strings.ContainsAny(arg, " `'") || quoted[1:len(quoted)-1] != arg {
			args[n] = quoted
		}
	}
	return strings.Join(args, " ")
}

// parseRecord is the inverse of record.
func parseRecord(record string) (o Options, input string, err error) {
	var args []string
	for record = strings.TrimSpace(record); record != ""; record = strings.TrimSpace(record) {
		arg, rest, _ := strings.Cut(record, " ")
		if quoted, err := strconv.QuotedPrefix(record); err == nil {
			arg, _ = strconv.Unquote(quoted)
			rest = record[len(quoted):]
		}
		args, record = append(args, arg), rest
	}
	fs := o.flagSet()
	if err = fs.Parse(args); err == nil && fs.NArg() != 1 {
		err = errors.New("it names no input")
	}
	if err != nil {
		return o, "", fmt.Errorf("cannot read the arguments below its header: %w", err)
	}
	return o, strings.TrimPrefix(fs.Arg(0), "./"), nil
}
