// Package guard keeps what a resource is: its key, its existence, its external name,
// its region, and the fields that the profile or a rule names. It also protects the XR,
// and spots the risks that only a provider can remove.
//
// [Moved] binds keys, before there is a diff. Every other guard reads the diff, and
// adds its decisions to an [edit.List].
package guard
