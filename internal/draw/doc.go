// Package draw makes passwords, from random bytes or from a seed.
//
// What it makes of a seed is a stored format, described in docs/stored-formats.md.
// Any change to it changes users' passwords.
package draw
