package plan

import "testing"

func TestTheWordsOfAGoName(t *testing.T) {
	for name, want := range map[string][2]string{
		"X":             {"x", "x"},
		"ID":            {"id", "id"},
		"UserID":        {"user_id", "userId"},
		"HTTPServer":    {"http_server", "httpServer"},
		"UserIDs":       {"user_ids", "userIds"},
		"URLsFound":     {"urls_found", "urlsFound"},
		"HTMLAsset":     {"html_asset", "htmlAsset"},
		"IPv6":          {"ipv6", "ipv6"},
		"PeerIPv4Net":   {"peer_ipv4_net", "peerIpv4Net"},
		"DBEvent":       {"db_event", "dbEvent"},
		"SHA256Sum":     {"sha256_sum", "sha256Sum"},
		"Base64URL":     {"base64_url", "base64Url"},
		"Line2":         {"line2", "line2"},
		"Max__age_":     {"max_age", "maxAge"},
		"MAX_AGE":       {"max_age", "maxAge"},
		"GrößeÄnderung": {"größe_änderung", "größeÄnderung"},
		"X名前ID":         {"x名前_id", "x名前Id"},
	} {
		if got := [2]string{Naming{Separator: "_"}.Key(name), Naming{}.Key(name)}; got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}
