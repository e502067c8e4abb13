// Package diff is the only code that pairs rendered values with live ones.
//
// [Compare] builds a tree for each resource. A [Node] has a rendered value, its live partner,
// whether it is secret, and the fields rule that governs it. A value that only one side has is a
// node too. All guards read the same trees and change no value in them, so they cannot disagree.
//
// Fields pair by name. The items of a list pair by what they are, and not by their position:
//
//	live               rendered                       partners
//	[{name: a}]        [{name: b}, {name: a}]         none, live[0]
//	[--port, 80]       [-v, --port, 81]               none, live[0], live[1]
//	[{user: ann}]      [{user: bob}]                  none: bob must not get ann's password
//	[a, b]             [c, d]                         live[0], live[1]: only the position is left
//
// That is law 1 of docs/secrets.md, and it is in pair.go. A value with no partner receives nothing.
package diff
