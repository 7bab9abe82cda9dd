package main

func init() {
	for _, t := range []struct {
		format, title           string
		onMessages, onDocuments goal
		baselines               []library // for the documents
	}{
		{"msgpack", "MessagePack against msgp's generated code", goal{1.6, 1.4}, goal{1.6, 1.7}, nil},
		{"cbor", "CBOR against go-codec and fxamacker/cbor", goal{3.5, 3}, goal{4.5, 4.3}, nil},
		{"compact", "Compact against msgp's generated code", goal{2, 1.6}, goal{2.2, 2.2}, []library{gobPeer}},
		{"binc", "Binc against go-codec", goal{4, 3}, goal{4, 3.7}, nil},
		{"simple", "Simple against go-codec", goal{4, 2.7}, goal{3.9, 3.6}, nil},
	} {
		f := named(formats, t.format)
		r := race{name: f.name, title: t.title, ours: f.engine(), peers: f.peers}
		r.on("messages", messages, t.onMessages).register()
		onDocuments := r.on("documents", documents, t.onDocuments)
		onDocuments.baselines = t.baselines
		onDocuments.register()
		r.on("shapes", shapes, goal{}).register()
	}
}
