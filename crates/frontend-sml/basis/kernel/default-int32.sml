(* internal: structure DefaultInt
   when: default-int int32 *)

(* What the Basis needs to know about `int`; raw.sml says what each value does. *)
structure DefaultInt =
struct
  type t = int
  fun fromInt32 (n : int32) : int = n
  fun toInt32 (n : int) : int32 = n
  val toInt32Checked = toInt32
  fun fromInt64 n : int = if Bits.fitsInt32 n then Bits.narrowInt n else raise Overflow
  val toInt64 = Bits.widenInt
  val toInt64Checked = toInt64
  fun fromWord32 w : int =
    if (_prim "i32.lt_s" : word32 * int32 -> bool) (w, 0) then raise Overflow
    else Bits.signed32 w
  fun fromWord64 w : int =
    if (_prim "i64.le_u" : word64 * word64 -> bool) (w, 0wx7FFFFFFF)
    then Bits.signed32 (Bits.narrowWord w)
    else raise Overflow

  val below = _prim "i32.lt_u" : int * int -> bool
  val atMost = _prim "i32.le_u" : int * int -> bool
  val plus = _prim "i32.add" : int * int -> int
  val minus = _prim "i32.sub" : int * int -> int
  val times = _prim "i32.mul" : int * int -> int
end
