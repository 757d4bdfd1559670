package main

import (
	"fmt"

	"github.com/sashabaranov/go-openai"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// go-openai ships no JSON fixtures, so these functions make up values of its types.

func chatRequest(f fake.Source) openai.ChatCompletionRequest {
	messages := []openai.ChatCompletionMessage{{Role: "system", Content: f.Prose(f.Between(50, 800))}}
	for range f.IntN(4) {
		messages = append(messages, question(f), answer(f))
	}
	return openai.ChatCompletionRequest{
		Model: model(f), Messages: append(messages, question(f)), Stream: f.Percent(50),
		MaxCompletionTokens: 256 * f.IntN(8), Temperature: float32(f.IntN(10)) / 10, User: fake.Maybe(f, 40, f.UUID()),
		Tools: fake.Maybe(f, 50, fake.Several(f.Between(1, 4), func() openai.Tool { return tool(f) })),
	}
}

func chatResponse(f fake.Source) openai.ChatCompletionResponse {
	choice := openai.ChatCompletionChoice{Message: answer(f), FinishReason: openai.FinishReasonStop}
	if choice.Message.ToolCalls != nil {
		choice.FinishReason = openai.FinishReasonToolCalls
	}
	read, written := f.Between(20, 9000), f.Between(5, 900)
	return openai.ChatCompletionResponse{
		ID: "chatcmpl-" + f.Token(29), Object: "chat.completion", Created: f.Instant().Unix(), Model: model(f),
		Choices: []openai.ChatCompletionChoice{choice}, SystemFingerprint: "fp_" + f.Hex(10),
		Usage: openai.Usage{PromptTokens: read, CompletionTokens: written, TotalTokens: read + written},
	}
}

func chatChunk(f fake.Source) openai.ChatCompletionStreamResponse {
	delta := openai.ChatCompletionStreamChoiceDelta{
		Role: fake.Maybe(f, 5, "assistant"), Content: f.OneOf(" "+f.Word(), " "+f.Word(), " the", ",", ".\n\n"),
	}
	choice := openai.ChatCompletionStreamChoice{Delta: delta, FinishReason: fake.Maybe(f, 5, openai.FinishReasonStop)}
	return openai.ChatCompletionStreamResponse{
		ID: "chatcmpl-" + f.Token(29), Object: "chat.completion.chunk", Created: f.Instant().Unix(), Model: model(f),
		Choices: []openai.ChatCompletionStreamChoice{choice}, SystemFingerprint: "fp_" + f.Hex(10),
	}
}

func model(f fake.Source) string { return f.OneOf(openai.GPT4o, openai.GPT4oMini, openai.O3Mini) }

func question(f fake.Source) openai.ChatCompletionMessage {
	text := f.Prose(f.Between(20, 400))
	if f.Percent(85) {
		return openai.ChatCompletionMessage{Role: "user", Content: text}
	}
	return openai.ChatCompletionMessage{Role: "user", MultiContent: []openai.ChatMessagePart{
		{Type: openai.ChatMessagePartTypeText, Text: text},
		{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: f.URL()}},
	}}
}

func answer(f fake.Source) openai.ChatCompletionMessage {
	if f.Percent(75) {
		return openai.ChatCompletionMessage{Role: "assistant", Content: f.Prose(f.Between(50, 1500))}
	}
	arguments := fmt.Sprintf("{%q:%q,\"limit\":%d}", f.Word(), f.Words(3, " "), f.IntN(100))
	return openai.ChatCompletionMessage{Role: "assistant", ToolCalls: []openai.ToolCall{{
		ID: "call_" + f.Token(24), Type: openai.ToolTypeFunction,
		Function: openai.FunctionCall{Name: f.Words(2, "_"), Arguments: arguments},
	}}}
}

func tool(f fake.Source) openai.Tool {
	properties := map[string]any{}
	for range f.Between(1, 4) {
		properties[f.Word()] = map[string]any{"type": f.OneOf("string", "integer"), "description": f.Sentence()}
	}
	return openai.Tool{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{
		Name: f.Words(2, "_"), Description: f.Sentence(),
		Parameters: map[string]any{"type": "object", "properties": properties},
	}}
}
