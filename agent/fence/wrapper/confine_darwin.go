package wrapper

import "errors"

const closeOnExec = 0

// confine is for Linux. Here the order itself runs the command under Seatbelt.
func confine(Line, int, string) error { return errors.ErrUnsupported }
