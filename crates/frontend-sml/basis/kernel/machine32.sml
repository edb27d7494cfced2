(* internal: functor Machine32 *)

(* The 32-bit instructions, at any type that is held in 32 bits. *)
functor Machine32 (eqtype t) =
struct
  type t = t
  val zero = (_prim "cast" : int32 -> t) 0
  val one = (_prim "cast" : int32 -> t) 1
  val ones = (_prim "cast" : int32 -> t) ~1
  val add = _prim "i32.add" : t * t -> t
  val sub = _prim "i32.sub" : t * t -> t
  val mul = _prim "i32.mul" : t * t -> t
  val addOverflows = _prim "i32.add_overflows" : t * t -> bool
  val subOverflows = _prim "i32.sub_overflows" : t * t -> bool
  val mulOverflows = _prim "i32.mul_overflows" : t * t -> bool
  val divS = _prim "i32.div_s" : t * t -> t
  val divU = _prim "i32.div_u" : t * t -> t
  val remS = _prim "i32.rem_s" : t * t -> t
  val remU = _prim "i32.rem_u" : t * t -> t
  val andb = _prim "i32.and" : t * t -> t
  val orb = _prim "i32.or" : t * t -> t
  val xorb = _prim "i32.xor" : t * t -> t
  val ltS = _prim "i32.lt_s" : t * t -> bool
  val leS = _prim "i32.le_s" : t * t -> bool
  val ltU = _prim "i32.lt_u" : t * t -> bool
  val leU = _prim "i32.le_u" : t * t -> bool
  val shl = _prim "i32.shl" : t * word32 -> t
  val shrS = _prim "i32.shr_s" : t * word32 -> t
  val shrU = _prim "i32.shr_u" : t * word32 -> t
  val ctz = _prim "i32.ctz" : t -> word32
  val clz = _prim "i32.clz" : t -> word32
  fun signMask a = shrS (a, 0w31)
end
