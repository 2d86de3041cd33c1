package desktop

import (
	"context"
	"errors"

	"github.com/godbus/dbus/v5"
)

// stayAwake asks both the portal and the power manager, since a desktop may heed only one. Both let go when the
// connection closes.
func stayAwake() (end func(), err error) {
	conn, err := connect(context.Background())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), busTimeout)
	defer cancel()
	const suspend, reason = uint32(4), "Claude is at work"
	power := conn.Object("org.freedesktop.PowerManagement", "/org/freedesktop/PowerManagement/Inhibit").
		CallWithContext(ctx, "org.freedesktop.PowerManagement.Inhibit.Inhibit", dbus.FlagNoAutoStart, appName, reason)
	portal := conn.Object(portalService, portalPath).
		CallWithContext(ctx, "org.freedesktop.portal.Inhibit.Inhibit", 0, "", suspend, map[string]any{"reason": reason})
	if end = func() { _ = conn.Close() }; power.Err != nil && portal.Err != nil {
		end()
		return nil, errors.Join(power.Err, portal.Err)
	}
	return end, nil
}
