package desktop

import (
	"errors"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// ClipboardPicture returns the picture on the clipboard as a PNG, or nil if there is none. The clipboard libraries
// stop at what X11 hands over in one piece, which is less than a screenshot.
func ClipboardPicture() ([]byte, error) {
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	// The program that holds the clipboard may never answer.
	giveUp := time.AfterFunc(10*time.Second, conn.Close)
	defer func() {
		if giveUp.Stop() {
			conn.Close()
		}
	}()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return xproto.AtomNone
		}
		return reply.Atom
	}
	window, err := xproto.NewWindowId(conn)
	if err != nil {
		return nil, err
	}
	root, png, inPieces := xproto.Setup(conn).DefaultScreen(conn).Root, atom("image/png"), atom("INCR")
	xproto.CreateWindow(conn, 0, window, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	xproto.ConvertSelection(conn, window, atom("CLIPBOARD"), png, png, xproto.TimeCurrentTime)
	var picture []byte
	for pieces := false; ; {
		event, failure := conn.WaitForEvent()
		switch e := event.(type) {
		case nil:
			return nil, errors.Join(errNoClipboard, failure)
		case xproto.SelectionNotifyEvent:
			if e.Property == xproto.AtomNone {
				return nil, nil
			}
		case xproto.PropertyNotifyEvent:
			if !pieces || e.State != xproto.PropertyNewValue {
				continue
			}
		default:
			continue
		}
		// Deleting the property asks for the next piece.
		piece, err := xproto.GetProperty(conn, true, window, png, xproto.GetPropertyTypeAny, 0, 1<<28).Reply()
		switch {
		case err != nil:
			return nil, err
		case piece.Type == inPieces:
			pieces = true
		case !pieces || len(piece.Value) == 0:
			return append(picture, piece.Value...), nil
		default:
			picture = append(picture, piece.Value...)
		}
	}
}

var errNoClipboard = errors.New("the program that holds the clipboard did not hand it over")
