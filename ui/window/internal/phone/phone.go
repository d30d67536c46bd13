// Package phone is what only a phone's system needs. It knows nothing else of the program.
package phone
