(* internal: structure Bits *)

(* Moves between the machine's integer types. None is checked: a narrowing keeps the low bits. *)
structure Bits =
struct
  val signed32 = _prim "cast" : word32 -> int32
  val unsigned32 = _prim "cast" : int32 -> word32
  val signed64 = _prim "cast" : word64 -> int64
  val unsigned64 = _prim "cast" : int64 -> word64
  val widenInt = _prim "i64.extend_i32_s" : int32 -> int64
  val narrowInt = _prim "i32.wrap_i64" : int64 -> int32
  val widenWord = _prim "i64.extend_i32_u" : word32 -> word64
  val narrowWord = _prim "i32.wrap_i64" : word64 -> word32
  val charToWord = _prim "cast" : char -> word32
  val wordToChar = _prim "cast" : word32 -> char
  val byteToWord = _prim "cast" : word8 -> word32
  fun wordToByte w = (_prim "i32.and" : word32 * word32 -> word8) (w, 0wxFF)

  fun fitsInt32 n = widenInt (narrowInt n) = n

  (* How many bits a word needs. *)
  fun length w = Raw32.-- (64, narrowInt ((_prim "i64.clz" : word64 -> int64) w))

  fun magnitude n =
    if (_prim "i64.lt_s" : int64 * int64 -> bool) (n, 0)
    then (_prim "i64.sub" : int64 * int64 -> word64) (0, n)
    else unsigned64 n
end
