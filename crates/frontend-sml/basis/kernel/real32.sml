(* internal: structure Real32Kernel
   overloads: real32 *)

structure Real32Kernel =
struct
  type real = real32
  val op + = _prim "f32.add" : real * real -> real
  val op - = _prim "f32.sub" : real * real -> real
  val op * = _prim "f32.mul" : real * real -> real
  val op / = _prim "f32.div" : real * real -> real
  val op < = _prim "f32.lt" : real * real -> bool
  val op <= = _prim "f32.le" : real * real -> bool
  val op > = _prim "f32.gt" : real * real -> bool
  val op >= = _prim "f32.ge" : real * real -> bool
  val == = _prim "f32.eq" : real * real -> bool
  val != = _prim "f32.ne" : real * real -> bool
  val copySign = _prim "f32.copysign" : real * real -> real
  val ~ = _prim "f32.neg" : real -> real
  val abs = _prim "f32.abs" : real -> real
  val sqrt = _prim "f32.sqrt" : real -> real
  val realFloor = _prim "f32.floor" : real -> real
  val realCeil = _prim "f32.ceil" : real -> real
  val realTrunc = _prim "f32.trunc" : real -> real
  val realRound = _prim "f32.nearest" : real -> real
  val toBits = _prim "i32.reinterpret_f32" : real -> word32
  val fromBits = _prim "f32.reinterpret_i32" : word32 -> real
  val fromInt32 = _prim "f32.convert_i32_s" : int32 -> real
  val fromInt64 = _prim "f32.convert_i64_s" : int64 -> real
end

_overload "real" Real32Kernel
