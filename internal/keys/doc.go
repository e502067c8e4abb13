// Package keys does the cryptography: it draws passwords, makes and checks bcrypt hashes, and
// reads what ties certificates and keys together. It knows nothing of resources.
//
// What it makes of a seed is a stored format, described in docs/contributing/stored-formats.md. Any change to
// that changes users' passwords.
package keys
