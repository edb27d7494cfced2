(* internal: structure CharKernel
   overloads: char *)

structure CharKernel =
struct
  type char = char
  val op < = _prim "i32.lt_u" : char * char -> bool
  val op <= = _prim "i32.le_u" : char * char -> bool
  val op > = _prim "i32.gt_u" : char * char -> bool
  val op >= = _prim "i32.ge_u" : char * char -> bool
end

_overload "char" CharKernel
