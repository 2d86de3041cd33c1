package proxy

import (
	"runtime"
	"testing"
)

// These addresses are only judged. Nothing is dialled.
func TestOnlyPublicAddressesAreReached(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no fence, and under Wine every address counts as nearby")
	}
	for _, address := range []string{
		"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "198.18.0.1", "224.0.0.1", "255.255.255.255",
		"[::1]", "[::]", "[fe80::1%eth0]", "[fd00::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]", "name",
	} {
		if check(address+":443") == nil {
			t.Errorf("%s would be reached", address)
		}
	}
	for _, address := range []string{"203.0.113.7", "[2001:db8::7]"} {
		if err := check(address + ":443"); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestThePersonIsOnlyAskedAboutSitesOnTheInternet(t *testing.T) {
	for site, asked := range map[string]bool{
		"example.com": true, "xn--bcher-kva.example": true, "203.0.113.7": true,
		"localhost": false, "a.localhost": false, "printer.local": false, "router": false, "127.1": false, "0x7f.1": false, "2130706433": false, "": false,
	} {
		if MaybePublic(site) != asked {
			t.Errorf("%q: want %t", site, asked)
		}
	}
}
