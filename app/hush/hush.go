// Package hush silences the standard logger before Fyne is initialised. Fyne complains of the C locale
// as it loads, which would otherwise head the output of every command run over ssh or from a script.
//
// It must import nothing more, since Go initialises first the packages whose imports are ready.
package hush

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
