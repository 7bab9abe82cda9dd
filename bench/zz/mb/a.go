package main
import ("fmt";"time";"unsafe";"strings";"github.com/godwit-codec/godwit";"github.com/godwit-codec/godwit/msgpack";"github.com/tinylib/msgp/msgp")
type P=unsafe.Pointer
type step struct{lit [32]byte; length,offset,nextOffset int; next *step; inLead uint; checked uint64; op,lead byte}
var buf [1<<12]byte
var v [12]string
var steps [13]step
func c16(a P,i int,b P){*(*[16]byte)(unsafe.Add(a,i))=*(*[16]byte)(unsafe.Add(b,i))}
func c8(a P,i int,b P){*(*uint64)(unsafe.Add(a,i))=*(*uint64)(unsafe.Add(b,i))}
func c4(a P,i int,b P){*(*uint32)(unsafe.Add(a,i))=*(*uint32)(unsafe.Add(b,i))}
const body=0
//go:noinline
func A(s *step,at,p,limit P)P{ for ;s!=nil;s=s.next{ if uintptr(at)>uintptr(limit){return nil}
 c16(at,0,P(s)); at=unsafe.Add(at,s.length); if s.op!=1{return nil}; t:=*(*string)(unsafe.Add(p,s.offset)); n,f:=len(t),P(unsafe.StringData(t))
 if uint(n)>=s.inLead{return nil}; *(*byte)(at)=s.lead+byte(n); at=unsafe.Add(at,1)
 if n>16{c16(at,0,f);c16(at,n-16,f)}else if n>=8{c8(at,0,f);c8(at,n-8,f)}else if n>=4{c4(at,0,f);c4(at,n-4,f)}
 at=unsafe.Add(at,n)};return at}
//go:noinline
func B(s *step,at,p,limit P)P{ q:=unsafe.Add(p,s.offset); for s!=nil{ if uintptr(at)>uintptr(limit){return nil}
 next,nq:=s.next,unsafe.Add(p,s.nextOffset)
 c16(at,0,P(s)); at=unsafe.Add(at,s.length); if s.op!=1{return nil}; t:=*(*string)(q); n,f:=len(t),P(unsafe.StringData(t))
 if uint(n)>=s.inLead{return nil}; *(*byte)(at)=s.lead+byte(n); at=unsafe.Add(at,1)
 if n>16{c16(at,0,f);c16(at,n-16,f)}else if n>=8{c8(at,0,f);c8(at,n-8,f)}else if n>=4{c4(at,0,f);c4(at,n-4,f)}
 at=unsafe.Add(at,n);s,q=next,nq};return at}
//go:noinline
func C(s *step,at,p,limit P)P{ for ;s.op!=0;s=(*step)(unsafe.Add(P(s),unsafe.Sizeof(*s))){ if uintptr(at)>uintptr(limit){return nil}
 c16(at,0,P(s)); at=unsafe.Add(at,s.length); if s.op!=1{return nil}; t:=*(*string)(unsafe.Add(p,s.offset)); n,f:=len(t),P(unsafe.StringData(t))
 if uint(n)>=s.inLead{return nil}; *(*byte)(at)=s.lead+byte(n); at=unsafe.Add(at,1)
 if n>16{c16(at,0,f);c16(at,n-16,f)}else if n>=8{c8(at,0,f);c8(at,n-8,f)}else if n>=4{c4(at,0,f);c4(at,n-4,f)}
 at=unsafe.Add(at,n)};return at}
//go:noinline
func M(b []byte)[]byte{ for i:=range v{ b=append(b,0xa5,1,2,3,4,5); b=msgp.AppendString(b,v[i])};return b}
func t(s string,f func()){ b:=time.Hour; for range 60 {a:=time.Now(); for range 10000{f()}; b=min(b,time.Since(a))}; fmt.Printf("%s %.2f ns; ",s,float64(b)/12e4)}
func main(){ for i:=range v{v[i]=strings.Repeat("x",4+i*7%27); steps[i]=step{length:6,offset:16*i,nextOffset:16*(i+1)%192,inLead:32,op:1}; if i>0{steps[i-1].next=&steps[i]}}
for range 2{t("A",func(){A(&steps[0],P(&buf),P(&v),P(&buf[4000]))});t("B",func(){B(&steps[0],P(&buf),P(&v),P(&buf[4000]))});t("C",func(){C(&steps[0],P(&buf),P(&v),P(&buf[4000]))});t("M",func(){M(buf[:0])});more()}}
type S12 struct{Aaaaa,Baaaa,Caaaa,Daaaa,Eaaaa,Faaaa,Gaaaa,Haaaa,Iaaaa,Jaaaa,Kaaaa,Laaaa string}
type I12 struct{Aaaaa,Baaaa,Caaaa,Daaaa,Eaaaa,Faaaa,Gaaaa,Haaaa,Iaaaa,Jaaaa,Kaaaa,Laaaa int}
type B12 struct{Aaaaa,Baaaa,Caaaa,Daaaa,Eaaaa,Faaaa,Gaaaa,Haaaa,Iaaaa,Jaaaa,Kaaaa,Laaaa bool}
func g[T any](n string,v *T,o ...godwit.Option){c:=godwit.MustFor[T](msgpack.Format,o...);t(n,func(){c.Append(buf[:0],v)})}
func more(){ g("empty",&struct{}{}); g("s",(*S12)(P(&v))); g("omit",(*S12)(P(&v)),godwit.OmitEmpty()); g("i",&I12{}); g("b",&B12{}); l:=v[:]; g("list",&l);fmt.Println()}
