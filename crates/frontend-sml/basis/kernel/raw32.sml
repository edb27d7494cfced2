(* internal: structure Raw32 *)

(* Unchecked arrays, vectors and index arithmetic over `int32`. *)
structure Raw32 =
struct
  val ++ = _prim "i32.add" : int32 * int32 -> int32
  val -- = _prim "i32.sub" : int32 * int32 -> int32

  fun freeze a = (_prim "array.freeze" : 'a array -> 'a vector) a
  fun thaw v = (_prim "vector.thaw" : 'a vector -> 'a array) v

  fun new n = (_prim "array.new" : int32 -> 'a array) n
  fun length a = (_prim "array.length" : 'a array -> int32) a
  fun get (a, i) = (_prim "array.get" : 'a array * int32 -> 'a) (a, i)
  fun set (a, i, x) = (_prim "array.set" : 'a array * int32 * 'a -> unit) (a, i, x)

  fun fill (a, start, count, x) =
    (_prim "array.fill" : 'a array * int32 * int32 * 'a -> unit) (a, start, count, x)

  fun copy (target, at, source, start, count) =
    (_prim "array.copy" : 'a array * int32 * 'a array * int32 * int32 -> unit)
      (target, at, source, start, count)

  fun size v = length (thaw v)
  fun sub (v, i) = get (thaw v, i)
end
