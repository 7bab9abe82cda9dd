package recipes

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"math/big"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
)

type sign1 struct {
	_           struct{} `cbor:",toarray"`
	Protected   []byte   // an encoded protectedHeader, which is signed as it came
	Unprotected struct {
		KeyID []byte `cbor:"4,keyasint,omitempty"`
	}
	Payload, Signature []byte
}

type protectedHeader struct {
	Algorithm int `cbor:"1,keyasint"`
}

const es256 = -7

var (
	asItself = func(m sign1) (sign1, error) { return m, nil }
	cose     = []godwit.Option{godwit.Extension(asItself, asItself, godwit.TagNumber(18)), godwit.Strict(), godwit.NilAsEmpty()}
)

// digest hashes the Sig_structure of section 4.4, with no external data.
func (m *sign1) digest() []byte {
	signed, _ := godwit.Marshal(cbor.Format, []any{"Signature1", m.Protected, []byte{}, m.Payload}, cose...) // these cannot fail
	sum := sha256.Sum256(signed)
	return sum[:]
}

// Sign returns a COSE_Sign1 of payload.
func Sign(key *ecdsa.PrivateKey, keyID, payload []byte) ([]byte, error) {
	if key.Curve != elliptic.P256() {
		return nil, errors.New("cose: the key is not on P-256")
	}
	m := sign1{Payload: payload}
	m.Protected, _ = cbor.Marshal(protectedHeader{es256}) // it cannot fail
	m.Unprotected.KeyID = keyID
	r, s, err := ecdsa.Sign(rand.Reader, key, m.digest())
	if err != nil {
		return nil, err
	}
	m.Signature = append(r.FillBytes(make([]byte, 32)), s.FillBytes(make([]byte, 32))...)
	return godwit.Marshal(cbor.Format, m, cose...)
}

// Verify returns the payload of a COSE_Sign1, if key has signed it.
func Verify(key *ecdsa.PublicKey, message []byte) ([]byte, error) {
	var m sign1
	var header protectedHeader
	if err := godwit.Unmarshal(cbor.Format, message, &m, cose...); err != nil {
		return nil, err
	}
	if err := godwit.Unmarshal(cbor.Format, m.Protected, &header, cose...); err != nil {
		return nil, err
	}
	if header.Algorithm != es256 || m.Payload == nil || len(m.Signature) != 64 ||
		!ecdsa.Verify(key, m.digest(), new(big.Int).SetBytes(m.Signature[:32]), new(big.Int).SetBytes(m.Signature[32:])) {
		return nil, errors.New("cose: the key has not signed the message with ES256")
	}
	return m.Payload, nil
}
