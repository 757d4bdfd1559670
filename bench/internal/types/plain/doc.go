// Package plain declares the types of every workload, with no methods, for the
// libraries that work by reflection. Fields follow the order of the documents.
//
// Run go generate after a change here: the packages beside this one are copies.
package plain
