// Package widgets holds the parts of Tickmark's window.
//
// A widget only presents. It is given a value with Set, which repaints nothing when the value is
// equal to the last, and it reports what the person does through callbacks. It keeps no state but
// typed text, folds and scroll positions, so a selection or a choice shows once it is Set. Fixed
// labels are in the language that was in use when the widget was made. Everything is for the UI
// thread only.
package widgets
