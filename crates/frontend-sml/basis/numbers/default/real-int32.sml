(* internal: structure DefaultIntReal
   when: default-int int32 *)

structure DefaultIntReal =
struct
  val toReal32 = Real32Kernel.fromInt32
  val toReal64 = Real64Kernel.fromInt32

  fun fromWhole r =
    if r >= ~2147483648.0 andalso r < 2147483648.0
    then (_prim "i32.trunc_sat_f64_s" : real64 -> int) r
    else raise (if Real64Kernel.== (r, r) then Overflow else Domain)
end
