(* internal: functor Machine64 *)

(* The 64-bit instructions, at any type that is held in 64 bits. *)
functor Machine64 (eqtype t) =
struct
  type t = t
  val zero = (_prim "cast" : int64 -> t) 0
  val one = (_prim "cast" : int64 -> t) 1
  val ones = (_prim "cast" : int64 -> t) ~1
  val add = _prim "i64.add" : t * t -> t
  val sub = _prim "i64.sub" : t * t -> t
  val mul = _prim "i64.mul" : t * t -> t
  val addOverflows = _prim "i64.add_overflows" : t * t -> bool
  val subOverflows = _prim "i64.sub_overflows" : t * t -> bool
  val mulOverflows = _prim "i64.mul_overflows" : t * t -> bool
  val divS = _prim "i64.div_s" : t * t -> t
  val divU = _prim "i64.div_u" : t * t -> t
  val remS = _prim "i64.rem_s" : t * t -> t
  val remU = _prim "i64.rem_u" : t * t -> t
  val andb = _prim "i64.and" : t * t -> t
  val orb = _prim "i64.or" : t * t -> t
  val xorb = _prim "i64.xor" : t * t -> t
  val ltS = _prim "i64.lt_s" : t * t -> bool
  val leS = _prim "i64.le_s" : t * t -> bool
  val ltU = _prim "i64.lt_u" : t * t -> bool
  val leU = _prim "i64.le_u" : t * t -> bool
  local
    val widen = _prim "i64.extend_i32_u" : word32 -> t
    val narrow = _prim "i32.wrap_i64" : t -> word32
  in
    fun shl (a, n) = (_prim "i64.shl" : t * t -> t) (a, widen n)
    fun shrS (a, n) = (_prim "i64.shr_s" : t * t -> t) (a, widen n)
    fun shrU (a, n) = (_prim "i64.shr_u" : t * t -> t) (a, widen n)
    fun ctz a = narrow ((_prim "i64.ctz" : t -> t) a)
    fun clz a = narrow ((_prim "i64.clz" : t -> t) a)
  end
  fun signMask a = shrS (a, 0w63)
end
