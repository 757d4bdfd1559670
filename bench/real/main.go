// Real is the program behind "go run -C bench . -tables real": the usual one, with two tables
// on the types of real packages. It is a module of its own, so that nothing else needs those.
//
// Its tests need bench's generated code:
//
//	go generate -C bench .
//	go test -C bench/real .
package main

import (
	"slices"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/prebid/openrtb/v20/openrtb2"
	"github.com/sashabaranov/go-openai"
	core "k8s.io/api/core/v1"

	"github.com/briskjson/briskjson/bench/internal/command"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
)

func main() { command.Main(realTable(), wholeBuildTable()) }

// onlyTypes keeps a reader from taking these rows for the speed of the programs that use such types.
const onlyTypes = "The rows give these types straight to the library. Kubernetes' serializer decodes with sigs.k8s.io/json instead,\n" +
	"and go-openai is not the official SDK, which has its own codecs. The table programs measures those."

func realTable() table.Table {
	t := table.Table{
		Name: "real", Title: "The types of real packages", Extra: true, Libraries: library.DropIns(),
		Note: "The types are unchanged, so their own methods still call encoding/json.\n" +
			"The documents are each module's fixtures, except those of go-openai, which are made up.\n" + onlyTypes,
	}
	k8s := fixtures("k8s.io/api")
	t = t.With("k8s-types", slices.Concat(
		table.BothWays[core.Pod]("k8s-types-pod", k8s("testdata/*/core.v1.Pod.json")),
		table.BothWays[core.Node]("k8s-types-node", k8s("testdata/*/core.v1.Node.json")),
		table.BothWays[core.Service]("k8s-types-service", k8s("testdata/*/core.v1.Service.json")),
	)...)
	rtb := fixtures("github.com/prebid/openrtb/v20")
	t = t.With("openrtb", slices.Concat(
		table.BothWays[openrtb2.BidRequest]("openrtb-request", rtb("openrtb2/testdata/bid-request/*/*.json")),
		table.BothWays[openrtb2.BidResponse]("openrtb-response", rtb("openrtb2/testdata/bid-response/*/*.json")),
	)...)
	t = t.With("go-openai-types", slices.Concat(
		table.BothWays[openai.ChatCompletionRequest]("go-openai-request", fake.Documents(50, chatRequest)),
		table.BothWays[openai.ChatCompletionResponse]("go-openai-response", fake.Documents(100, chatResponse)),
		table.BothWays[openai.ChatCompletionStreamResponse]("go-openai-chunk", fake.Documents(300, chatChunk)),
	)...)
	kin := fixtures("github.com/getkin/kin-openapi")
	return t.With("openapi", slices.Concat(
		table.BothWays[openapi3.T]("openapi-petstore", kin("openapi3filter/testdata/fixtures/petstore.json")),
		table.BothWays[openapi3.T]("openapi-small", kin("openapi3/testdata/*openapi.json")),
	)...)
}
