package look

import "fyne.io/fyne/v2"

// LoadFonts has Fyne read the usual fonts, and the system's list of others, beside the UI thread.
// That thread must measure no text until wait has returned.
func LoadFonts() (wait func()) {
	loaded := make(chan struct{})
	go func() {
		defer close(loaded)
		for _, bold := range []bool{false, true} {
			fyne.MeasureText("a", sizes[SizeBody], fyne.TextStyle{Bold: bold})
		}
	}()
	return func() { <-loaded }
}
