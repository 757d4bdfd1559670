package decode

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// Kubernetes decodes for sigs.k8s.io/json. That is a fork of the original encoding/json, and so has its rules on every
// toolchain. Its strict mode refuses nothing, but lists unknown and repeated keys.
type Kubernetes struct{ plain, listingDuplicates *Engine }

// NewKubernetes returns a Kubernetes that has met no types.
func NewKubernetes() *Kubernetes {
	profile := schema.PlainOriginal()
	k := &Kubernetes{newEngine(&typeinfo.Config{Profile: profile}, buildOriginal), newEngine(&typeinfo.Config{Profile: profile}, buildOriginal)}
	k.listingDuplicates.listsDuplicates = true
	return k
}

// KubernetesCall has the settings of one call.
type KubernetesCall struct {
	// Flags may have [CaseSensitive], [UseNumber] and [UseInt64], and also [DisallowUnknownFields] and [RejectDuplicateKeys],
	// which here only ask for those keys to be reported.
	Flags Flags
	// Mode may have [Checked].
	Mode Mode
	// NamesEmbedded says that the path of an error has the embedded structs on the way to a field.
	NamesEmbedded bool
	// Report is given the unknown and the repeated keys in the order of the input, if there is no error.
	Report KeyReporter
}

// KubernetesOutcome is how a call has ended.
type KubernetesOutcome struct {
	// IsRefused says that the syntax or the destination is bad. Nothing has been changed, and no method called.
	IsRefused bool
	// Err lacks its location, since the versions of the fork add that in different ways.
	Err error
	// Struct is the innermost struct around the value that failed, if any, and Fields is the path to that value.
	Struct reflect.Type
	Fields []string
}

// Unmarshal decodes data into the value that v points to.
func (k *Kubernetes) Unmarshal(data []byte, v any, call KubernetesCall) (outcome KubernetesOutcome) {
	engine := k.plain
	if call.Flags&RejectDuplicateKeys != 0 {
		engine = k.listingDuplicates
	}
	to := engine.destinationFor(v)
	switch {
	case to == nil || mem.Target(v).IsNil(), to.delegates && call.Mode&Checked == 0 && !scan.Valid(data):
		return KubernetesOutcome{IsRefused: true}
	case to.delegates:
		return KubernetesOutcome{Err: v.(json.Unmarshaler).UnmarshalJSON(data[scan.SkipSpace(data, 0):valueEnd(data)])}
	}

	d := engine.acquire(data, call.Flags&^RejectDuplicateKeys, call.Mode|CheckBeforeMethods|originalRules)
	if call.Flags&(DisallowUnknownFields|RejectDuplicateKeys) != 0 {
		d.strict.turnOn(false, false)
		d.strict.listsKeys = true
	}
	end := d.decodeRoot(to, mem.Target(v))
	switch f := d.errs.pending; {
	case d.hasBadSyntax(end):
		d.undo(to, mem.Target(v))
		outcome.IsRefused = true
	case f != nil:
		d.mendText()
		f.locate(d, &to.root, call.NamesEmbedded)
		outcome = KubernetesOutcome{Err: f.OriginalError(), Struct: f.Location.Struct, Fields: slices.Clone(f.Location.Fields)}
	case d.strict.listed != nil:
		d.mendText()
		reportKeys(d.text.Bytes.Slice(0, d.text.Len), d.strict.listed, call.Report)
	}
	d.release()
	return outcome
}

// buildOriginal is the [Builder] for calls under [originalRules].
func buildOriginal(tk typeKey, shape schema.Shape) Func {
	switch shape.Form {
	case schema.StringOption:
		tk = tk.WithRootOptions(tk.Type(), 0)
		return withQuotedFastPath(tk, newStrictQuotedFunc(tk))
	case schema.Map:
		f := newMapFunc(tk, shape, newOriginalKeyFunc(tk.Type().Key()))
		if EngineOf(tk.Root()).listsDuplicates {
			return listingDuplicates(f, hasPlainKeys(tk, shape))
		}
		return f
	}
	return buildStandard(tk, shape)
}
