// Package workload lists the rows of the benchmark: documents, and the types
// that they are decoded into.
package workload

import (
	"github.com/briskjson/briskjson/bench/internal/corpus"
	"github.com/briskjson/briskjson/bench/internal/synthetic"
	"github.com/briskjson/briskjson/bench/internal/types/generated"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// A Group is a set of workloads that has a mean of its own.
type Group string

// The groups of workloads.
const (
	Core Group = "core" // what JSON libraries are usually measured on
	API  Group = "api"  // what services usually exchange

	Classic Group = "classic" // the three sizes of easyjson's published table
)

// A Trait says how a workload differs from the usual.
type Trait uint8

// The traits of a workload.
const (
	Untyped    Trait = 1 << iota // also measured with any and with Valid
	DecodeOnly                   // encoding it would repeat another row
	Partial                      // its types leave members out on purpose
)

// A Workload is a document and its Go types.
type Workload struct {
	Name   string
	Group  Group
	Copies int // as given to Repeated, or 0
	traits Trait

	// Load reads or makes the document. Nothing is cached, so that the live
	// heap is the same for the rows that follow.
	Load func() ([]byte, error)

	// NewPlain and NewGenerated return a pointer to a fresh value of the type
	// without generated code, and of its twin with it.
	NewPlain, NewGenerated func() any
}

// Is reports whether w has the trait.
func (w Workload) Is(trait Trait) bool { return w.traits&trait != 0 }

// All returns every workload, group by group.
func All() []Workload {
	twitter := corpus.File("twitter_status")
	return []Workload{
		define[plain.Reading, generated.Reading](Core, "tiny", synthetic.Reading, 0),
		define[plain.Order, generated.Order](Core, "record", synthetic.Order, 0),
		define[plain.LogRecord, generated.LogRecord](Core, "cloudflare_log", corpus.LogRecord, 0),
		define[plain.Customer, generated.Customer](Core, "stripe_customer", corpus.Customer, 0),
		define[plain.Search, generated.Search](Core, "tweet_search", corpus.TweetSearch, Untyped),
		file[plain.Timeline, generated.Timeline]("twitter_status", Untyped),
		file[plain.Catalog, generated.Catalog]("citm_catalog", Untyped),
		file[plain.FeatureCollection, generated.FeatureCollection]("canada_geometry", Untyped),
		file[plain.SourceHistory, generated.SourceHistory]("golang_source", Untyped),
		file[plain.Bundle, generated.Bundle]("synthea_fhir", Untyped),
		file[plain.Scripts, generated.Scripts]("string_unicode", 0),
		file[plain.Scripts, generated.Scripts]("string_escaped", 0),
		define[plain.Digest, generated.Digest](Core, "twitter_partial", twitter, DecodeOnly|Partial),
		define[plain.Timeline, generated.Timeline](Core, "twitter_shuffled", shuffled(twitter), DecodeOnly),

		define[plain.PodList, generated.PodList](API, "kubernetes_pods", synthetic.PodList, 0),
		define[plain.BidRequest, generated.BidRequest](API, "openrtb_bid", synthetic.BidRequest, 0),
		define[plain.IssueList, generated.IssueList](API, "github_issues", synthetic.IssueList, 0),
	}
}

func define[Plain, Generated any](group Group, name string, load func() ([]byte, error), traits Trait) Workload {
	return Workload{
		Name:         name,
		Group:        group,
		traits:       traits,
		Load:         load,
		NewPlain:     func() any { return new(Plain) },
		NewGenerated: func() any { return new(Generated) },
	}
}

// file defines a workload on the document of the same name in the corpus.
func file[Plain, Generated any](name string, traits Trait) Workload {
	return define[Plain, Generated](Core, name, corpus.File(name), traits)
}
