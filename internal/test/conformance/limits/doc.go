// Package limits holds the conformance tests of what briskjson promises beyond
// equal results: bounds on depth and memory, and safety on streams and under
// concurrency. They have a process of their own, because they measure its heap.
package limits
