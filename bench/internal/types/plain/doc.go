// Package plain declares the types of every workload, with no methods, for the
// libraries that work by reflection. Fields follow the order of the documents.
//
// The packages beside this one are copies, which package ondemand keeps up to date.
package plain
