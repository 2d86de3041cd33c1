package desktop

import (
	"context"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/ebitengine/purego/objc"
)

// send calls a method. One that is sent to nothing does nothing, so a class that is missing cannot crash the app.
func send(to objc.ID, selector string, args ...any) objc.ID {
	return to.Send(objc.RegisterName(selector), args...)
}

func class(name string) objc.ID { return objc.ID(objc.GetClass(name)) }

func nsString(text string) objc.ID { return send(class("NSString"), "stringWithUTF8String:", text) }

// center is nothing for a program that is not in a bundle. It is the older of the system's two: the newer throws
// an exception in that case, and needs a signed app.
var center = sync.OnceValue(func() objc.ID {
	delegate, err := objc.RegisterClass("TickmarkNotifications", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{{
		Cmd: objc.RegisterName("userNotificationCenter:didActivateNotification:"),
		Fn: func(_ objc.ID, _ objc.SEL, _, notification objc.ID) {
			click(int64(send(send(notification, "identifier"), "longLongValue")))
		},
	}})
	center := send(class("NSUserNotificationCenter"), "defaultUserNotificationCenter")
	if err == nil {
		send(center, "setDelegate:", send(objc.ID(delegate), "new"))
	}
	return center
})

func notify(ctx context.Context, title, body string, clicked func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer send(send(class("NSAutoreleasePool"), "new"), "drain")
	if center() == 0 {
		_, err := appleScript(ctx, "display notification (item 3 of argv) with title (item 1 of argv) subtitle (item 2 of argv)", title, body)
		return err
	}
	id, notification := time.Now().UnixNano(), send(send(class("NSUserNotification"), "new"), "autorelease")
	clicks.Store(id, clicked)
	send(notification, "setIdentifier:", nsString(strconv.FormatInt(id, 10)))
	send(notification, "setTitle:", nsString(title))
	send(notification, "setInformativeText:", nsString(body))
	send(center(), "deliverNotification:", notification)
	return nil
}
