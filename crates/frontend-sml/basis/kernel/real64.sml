(* internal: structure Real64Kernel
   overloads: real64 *)

structure Real64Kernel =
struct
  type real = real64
  val op + = _prim "f64.add" : real * real -> real
  val op - = _prim "f64.sub" : real * real -> real
  val op * = _prim "f64.mul" : real * real -> real
  val op / = _prim "f64.div" : real * real -> real
  val op < = _prim "f64.lt" : real * real -> bool
  val op <= = _prim "f64.le" : real * real -> bool
  val op > = _prim "f64.gt" : real * real -> bool
  val op >= = _prim "f64.ge" : real * real -> bool
  val == = _prim "f64.eq" : real * real -> bool
  val != = _prim "f64.ne" : real * real -> bool
  val copySign = _prim "f64.copysign" : real * real -> real
  val ~ = _prim "f64.neg" : real -> real
  val abs = _prim "f64.abs" : real -> real
  val sqrt = _prim "f64.sqrt" : real -> real
  val realFloor = _prim "f64.floor" : real -> real
  val realCeil = _prim "f64.ceil" : real -> real
  val realTrunc = _prim "f64.trunc" : real -> real
  val realRound = _prim "f64.nearest" : real -> real
  val toBits = _prim "i64.reinterpret_f64" : real -> word64
  val fromBits = _prim "f64.reinterpret_i64" : word64 -> real
  val fromInt32 = _prim "f64.convert_i32_s" : int32 -> real
  val fromInt64 = _prim "f64.convert_i64_s" : int64 -> real
end

_overload "real" Real64Kernel
