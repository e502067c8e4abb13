// Package edit holds the function's decisions as data.
//
// The guards add each [Edit] to a [List], with the findings that explain it.
// Nothing is changed until [List.Verify] has checked every edit and [List.Apply]
// writes them. Under Audit, Apply leaves out all but those that are marked Always.
//
// Law 4, printing, is decided in [List.Judge].
package edit
