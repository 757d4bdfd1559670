package main

//go:generate briskjson -all -std_marshalers

type config struct{ Name string }

func init() { println("generating runs no code") }

func main() { _, _ = config{}.MarshalJSON() }
