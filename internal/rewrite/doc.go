// Package rewrite is the only code that edits inside strings.
//
// The secrets stage hands it substitutions, each with its reach. Regions, external
// names and secrets also name the live values that stay: a string that differs from its
// live one only in the place of such a value stays too, which shows the value to nobody new.
package rewrite
