(* internal: structure DefaultInt
   when: default-int int64 *)

(* What the Basis needs to know about `int`; raw.sml says what each value does. *)
structure DefaultInt =
struct
  type t = int
  val fromInt32 = Bits.widenInt
  val toInt32 = Bits.narrowInt
  fun toInt32Checked (n : int) = if Bits.fitsInt32 n then toInt32 n else raise Overflow
  fun fromInt64 (n : int64) : int = n
  fun toInt64 (n : int) : int64 = n
  val toInt64Checked = toInt64
  val fromWord32 = _prim "i64.extend_i32_u" : word32 -> int
  fun fromWord64 w : int =
    if (_prim "i64.lt_s" : word64 * int64 -> bool) (w, 0) then raise Overflow
    else Bits.signed64 w

  val below = _prim "i64.lt_u" : int * int -> bool
  val atMost = _prim "i64.le_u" : int * int -> bool
  val plus = _prim "i64.add" : int * int -> int
  val minus = _prim "i64.sub" : int * int -> int
  val times = _prim "i64.mul" : int * int -> int
end
