package main
import ("flag";"fmt";"math";"os";"path";"runtime/pprof";"strings";"time";"runtime";"slices"
 "github.com/tinylib/msgp/msgp"
 "github.com/godwit-codec/godwit"
 "github.com/godwit-codec/godwit/msgpack"
 m "github.com/godwit-codec/godwit/bench/workload/message")
var (n=flag.Int("n",16,""); dir=flag.String("d","e",""); w=flag.String("w","*",""); prof=flag.Bool("p",false,""); rounds=flag.Int("r",15,""); sum,cnt float64; sink any)
func tm(f func(int),k int)float64{a:=time.Now();for i:=range k{f(i&(*n-1))};return float64(time.Since(a))/float64(k)}
func run[T any,P interface{*T;msgp.Marshaler;msgp.Unmarshaler}](name string,b func(m.Dice)T){
 if !slices.ContainsFunc(strings.Split(*w,","),func(p string)bool{ok,_:=path.Match(p,name);return ok}){return}
 vs:=m.Values(b); c:=godwit.MustFor[T](msgpack.Format); var b1,b2 []byte; var d1,d2 [][]byte
 st:=godwit.MustFor[T](msgpack.Format,godwit.ValidateUTF8(),godwit.RejectDuplicateKeys()); rc:=godwit.MustFor[T](msgpack.Format,godwit.Recycle())
 for _,v:=range vs{x,_:=c.Marshal(v);y,_:=P(v).MarshalMsg(nil);d1,d2=append(d1,x),append(d2,y)}
 t1,t2:=new(T),new(T); ck:=func(e error){if e!=nil{panic(e)}}
 enc:=func(i int){b1,_=c.Append(b1[:0],vs[i])}; dec:=func(i int){v:=new(T);ck(c.Unmarshal(d1[i],v));sink=v}
 fs:=map[string][2]func(int){"e":{enc,func(i int){b2,_=P(vs[i]).MarshalMsg(b2[:0])}},
 "d":{dec,func(i int){v:=new(T);P(v).UnmarshalMsg(d2[i]);sink=v}},
 "se":{func(i int){b2,_=st.Append(b2[:0],vs[i])},enc},"sd":{func(i int){v:=new(T);ck(st.Unmarshal(d1[i],v));sink=v},dec},
 "r":{func(i int){ck(rc.Unmarshal(d1[i],t1))},func(i int){P(t2).UnmarshalMsg(d2[i])}}}[*dir]
 tm(fs[0],64);k:=int(1e6/tm(fs[0],256)); var as,rs []float64
 if *prof{tm(fs[0],k*1500);return}
 for range *rounds{a,b:=tm(fs[0],k),tm(fs[1],k);as,rs=append(as,a),append(rs,b/a)}
 slices.Sort(as);slices.Sort(rs);r:=rs[len(rs)/2];sum+=math.Log(r);cnt++
 fmt.Printf("%s %.0f %.2f | ",name,as[0],r)}
func main(){flag.Parse(); live:=make([]byte,64<<20); for range 3 {x:=make([]byte,40<<20);for i:=0;i<len(x);i+=4096{x[i]=1};sink=x};sink=nil;runtime.GC();defer runtime.KeepAlive(live)
 if *prof{f,_:=os.Create("/tmp/me/prof");pprof.StartCPUProfile(f);defer pprof.StopCPUProfile()}
 run("ack",m.NewAck);run("small",m.NewSmall);run("cache",m.NewCacheEntry);run("api",m.NewRepository);run("claims",m.NewClaims);run("log",m.NewLogRecord);run("order",m.NewOrder);run("span",m.NewSpan);run("http",m.NewEnvelope);run("raft",m.NewRaftAppend);run("batch",m.NewBatch);run("meta",m.NewMetadata)
 fmt.Printf("MEAN %s %.2f\n",*dir,math.Exp(sum/cnt))}
