// Package toolchain holds the conformance tests that run the go command. They
// build in temporary modules, with the tags, race setting and architecture of
// the test itself. A foreign architecture needs qemu-ARCH on the PATH.
package toolchain
