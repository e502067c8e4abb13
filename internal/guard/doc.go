// Package guard keeps what a resource is: its key, its existence, its external name,
// its region, and the fields that the profile or a rule names. It also protects the XR,
// and spots the risks that only a provider can remove.
//
// [Moved] binds keys and [WithoutMoves] helps to pair list items, before there is a diff.
// [Protect] needs none. Every other guard reads the diff. All add their decisions to an
// [edit.List].
package guard
