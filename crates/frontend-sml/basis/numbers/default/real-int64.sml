(* internal: structure DefaultIntReal
   when: default-int int64 *)

structure DefaultIntReal =
struct
  val toReal32 = Real32Kernel.fromInt64
  val toReal64 = Real64Kernel.fromInt64

  fun fromWhole r =
    if r >= ~9223372036854775808.0 andalso r < 9223372036854775808.0
    then (_prim "i64.trunc_sat_f64_s" : real64 -> int) r
    else raise (if Real64Kernel.== (r, r) then Overflow else Domain)
end
