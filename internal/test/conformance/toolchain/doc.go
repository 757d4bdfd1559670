// Package toolchain holds the conformance tests that run the go command. They
// build in temporary modules, with the tags, race setting and architecture of
// the test itself. A foreign architecture needs qemu-ARCH on the PATH.
//
// Nearly all of their time goes to the compiler and the linker. So they run in
// parallel, share one briskjson command, and build in directories whose names
// are the same on every run, which lets the build cache serve the next run.
package toolchain
