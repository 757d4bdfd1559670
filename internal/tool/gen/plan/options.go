package plan

import (
	"errors"
	"flag"
	"fmt"
	"go/build/constraint"
	"go/token"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/gogenerate"
)

// Options are the flags that decide what a generated file holds.
type Options struct {
	// Options change the JSON.
	schema.Options
	// Compat is empty, or names a library of [schema.Libraries] in lower case.
	Compat string

	All                            bool
	StdMarshalers, NoStdMarshalers bool
	NoEncoder, NoDecoder           bool
	Stubs                          bool
	BuildTags                      string
	// Header names a file whose text goes above the output. In a job it is relative to the package.
	Header string
}

// checkedFlag is a string flag whose value must pass a check.
type checkedFlag struct {
	value *string
	check func(string) error
}

func (f checkedFlag) String() string { return *f.value }

func (f checkedFlag) Set(value string) error {
	*f.value = value
	return f.check(value)
}

func checkLibrary(name string) error {
	var names []string
	for _, p := range schema.Libraries() {
		names = append(names, strings.ToLower(p.Library))
	}
	if !slices.Contains(names, name) {
		return errors.New("give " + strings.Join(names, " or "))
	}
	return nil
}

// newProfile returns the rules for a file with these options. They are those of the newer implementation of
// encoding/json, which calls all the methods that the older one does, so that the output is the same on every toolchain.
func (r *Run) newProfile(o Options) *schema.Profile {
	base := schema.Generated()
	for _, library := range schema.Libraries() {
		if strings.ToLower(library.Library) == o.Compat {
			base = library
		}
	}
	r.profiles++
	return base.With(o.Options, true, r.profiles)
}

// FlagSet returns the flags that set the options.
func (o *Options) FlagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("briskjson", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	switches := o.Switches()
	maps.Copy(switches, map[string]*bool{
		"all": &o.All, "std_marshalers": &o.StdMarshalers, "no_std_marshalers": &o.NoStdMarshalers,
		"noencoder": &o.NoEncoder, "nodecoder": &o.NoDecoder, "stubs": &o.Stubs,
	})
	for name, value := range switches {
		fs.BoolVar(value, name, *value, "")
	}
	fs.StringVar(&o.BuildTags, "build_tags", o.BuildTags, "")
	fs.Var(checkedFlag{&o.Compat, checkLibrary}, "compat", "")
	fs.Var(checkedFlag{&o.TagKey, schema.CheckTagKey}, "tag_key", "")
	fs.StringVar(&o.Header, "header", o.Header, "")
	return fs
}

// constraint returns the build constraint of -build_tags, which is an expression or a list of tags. It may be nil.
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

// asksForStdMethods reports whether the options alone ask for MarshalJSON and UnmarshalJSON. It ignores NoStdMarshalers.
func (o Options) asksForStdMethods() bool {
	return o.StdMarshalers || o.Stubs || o.ForJSON() != Options{}
}

// ForJSON returns only those options that change the JSON.
func (o Options) ForJSON() Options { return Options{Options: o.Options, Compat: o.Compat} }

// Tags returns the build tags to load with. The go command takes only the names that are set, and not an expression.
func (o Options) Tags() []string {
	names := strings.FieldsFunc(o.BuildTags, func(r rune) bool { return strings.ContainsRune(", &|()", r) })
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '!' })
}

// Arguments returns the flags that ask for these options, in one fixed form.
func (o Options) Arguments() (args []string) {
	o.FlagSet().VisitAll(func(f *flag.Flag) {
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

// Record returns the arguments that ask for these options and input, as go generate would read them.
func (o Options) Record(input string) string {
	if strings.HasPrefix(input, "-") {
		input = "./" + input
	}
	args := append(o.Arguments(), input)
	for n, arg := range args {
		if quoted := strconv.Quote(arg); strings.ContainsAny(arg, " `'") || quoted[1:len(quoted)-1] != arg {
			args[n] = quoted
		}
	}
	return strings.Join(args, " ")
}

// ParseRecord is the inverse of [Options.Record].
func ParseRecord(record string) (o Options, input string, err error) {
	var args []string
	for _, word := range gogenerate.Split(record, token.NoPos) {
		args = append(args, word.Text)
	}
	fs := o.FlagSet()
	if err = fs.Parse(args); err == nil && fs.NArg() != 1 {
		err = errors.New("it names no input")
	}
	if err != nil {
		return o, "", fmt.Errorf("cannot read the arguments below its header: %w", err)
	}
	return o, strings.TrimPrefix(fs.Arg(0), "./"), nil
}
